//! Which texts to ask about next: those that stand for many texts unlike any labelled so far.
//!
//! Asking where the model is least sure does worse than asking at random, since it picks oddities.

use ndarray::{Array1, Axis};
use seat_core::{CellKey, Project, Status, TextId};

use crate::{Query, case::Case, learner::Learner, library::Library};

/// The choice is made among at most this many texts, which bounds its time and memory.
const POOL: usize = 300;

/// The texts to choose among, which MiniLM has to read. Ids are random, so the lowest are a fair
/// sample, and one that answering a text hardly changes.
pub fn candidates(project: &Project, query: &Query) -> impl Iterator<Item = TextId> {
    let mut texts: Vec<TextId> = project.texts().ids().collect();
    texts.sort_unstable();
    let (annotator, layer) = (query.annotator, query.layer);
    let is_open = move |&text: &TextId| {
        project.status(CellKey {
            text,
            annotator,
            layer,
        }) == Status::NotSeen
    };
    texts.into_iter().filter(is_open).take(POOL)
}

pub fn most_informative(
    library: &Library,
    learner: &Learner,
    query: &Query,
    count: usize,
) -> Vec<TextId> {
    let (pool, cases): (Vec<TextId>, Vec<Case>) = candidates(&library.project, query)
        .filter_map(|text| Some((text, Case::unmarked(library, library.identity(text)?))))
        .filter(|(_, case)| case.minilm.is_some())
        .unzip();
    let features = learner.designer.design(&cases, learner.inputs).features;
    let likeness = features.dot(&features.t());
    let with_labelled = features.dot(&learner.design().features.t());
    let mut covered: Array1<f32> =
        with_labelled.fold_axis(Axis(1), 0.0, |most, one| one.max(*most));

    let mut open: Vec<usize> = (0..pool.len()).collect();
    let mut chosen = Vec::new();
    while chosen.len() < count {
        let gain = |&text: &usize| {
            (&likeness.row(text) - &covered).fold(0.0, |sum, gain| sum + gain.max(0.0))
        };
        let Some((place, _)) = open
            .iter()
            .map(gain)
            .enumerate()
            .max_by(|a, b| a.1.total_cmp(&b.1))
        else {
            break;
        };
        let best = open.remove(place);
        covered.zip_mut_with(&likeness.row(best), |most, one| *most = one.max(*most));
        chosen.push(pool[best]);
    }
    chosen
}
