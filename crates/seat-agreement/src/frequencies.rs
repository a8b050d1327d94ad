//! How often each label occurs in the answers of each source, and in each group of texts.

mod output;

use std::collections::{BTreeSet, HashMap};

use seat_core::{
    AnnotatorId, CellKey, LabelId, Layer, Level, Project, TextId,
    browsing::{Column, Groups},
};
use serde::{Deserialize, Serialize};

pub use output::{Bars, Presentation};

/// Whose answers are counted. No count is ever made of more than one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// Everyone who is not a model. A text counts once, shared between those who labelled it.
    People,
    Coder(AnnotatorId),
    Agreed,
    /// By Lens, for this person.
    Predicted(AnnotatorId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counting {
    pub layer: Layer,
    pub level: Level,
    /// Without it, the sources are set side by side.
    pub by: Option<Column>,
    /// Whose groups are set side by side. By default it is the first.
    pub source: Option<Source>,
    /// Whether answers given with a suggestion on screen count.
    pub counts_assisted: bool,
    /// For the layer.
    pub predicted: Predicted,
}

/// The labels that Lens chose, in a form that is small enough to send.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Predicted {
    pub labels: Vec<LabelId>,
    pub texts: Vec<TextId>,
    /// For each person and text, the places of its labels, if it was predicted.
    pub people: Vec<(AnnotatorId, Vec<Option<Vec<usize>>>)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Count {
    /// Those whose layer was labelled, "none applies" included.
    pub texts: usize,
    /// Whole numbers, but for [`Source::People`].
    labels: HashMap<LabelId, f64>,
}

impl Count {
    pub fn of(&self, label: LabelId) -> f64 {
        self.labels.get(&label).copied().unwrap_or_default()
    }

    pub fn share(&self, label: LabelId) -> Option<f64> {
        (self.texts > 0).then(|| self.of(label) / self.texts as f64)
    }

    fn add(&mut self, answers: &[Vec<LabelId>]) {
        self.texts += usize::from(!answers.is_empty());
        for &label in answers.iter().flatten() {
            *self.labels.entry(label).or_default() += 1.0 / answers.len() as f64;
        }
    }
}

#[derive(Clone, Debug)]
pub struct Series {
    pub source: Source,
    pub overall: Count,
    /// One for each of [`Frequencies::groups`].
    pub groups: Vec<Count>,
}

#[derive(Clone, Debug)]
pub struct Frequencies {
    /// In the codebook's order. At the fine level, with any category that was given as it is.
    pub labels: Vec<LabelId>,
    pub groups: Vec<String>,
    /// Only those that labelled something.
    pub series: Vec<Series>,
    /// Answers that were left out because a suggestion was on screen.
    pub assisted: usize,
}

impl Frequencies {
    pub fn of(project: &Project, counting: &Counting) -> Self {
        let Counting { layer, level, .. } = *counting;
        let groups = (counting.by.as_ref()).and_then(|column| column.groups(project));
        let Groups { values, of_text } = groups.unwrap_or_default();
        let mut tallies = HashMap::new();
        let mut add = |source, place: usize, answers: &[Vec<LabelId>]| {
            let series = tallies.entry(source).or_insert_with(|| Series {
                source,
                overall: Count::default(),
                groups: vec![Count::default(); values.len()],
            });
            series.overall.add(answers);
            if let Some(&group) = of_text.get(place) {
                series.groups[group].add(answers);
            }
        };

        let (mut assisted, mut people) = (0, BTreeSet::new());
        for (place, text) in project.texts().ids().enumerate() {
            let mut answers = Vec::new();
            for annotator in project.readers_of(text) {
                let key = CellKey {
                    text,
                    annotator,
                    layer,
                };
                let Some(labels) = project.labels_at(key, level) else {
                    continue;
                };
                if !counting.counts_assisted && project.is_assisted(key) {
                    assisted += 1;
                    continue;
                }
                add(
                    Source::Coder(annotator),
                    place,
                    std::slice::from_ref(&labels),
                );
                if (project.annotators().get(annotator)).is_some_and(|one| !one.model_labelled) {
                    people.insert(annotator);
                    answers.push(labels);
                }
            }
            add(Source::People, place, &answers);
            let agreed = project.labels_at(CellKey::agreed(text, layer), level);
            add(Source::Agreed, place, agreed.as_slice());
        }

        let (codebook, predicted) = (project.codebook(), &counting.predicted);
        let at_level = |&label: &LabelId| {
            let label = codebook.successor(label)?;
            Some(match level {
                Level::Categories => codebook.category_of(label),
                Level::Fine => label,
            })
        };
        let present = Vec::from_iter(predicted.labels.iter().map(at_level));
        for (person, guesses) in &predicted.people {
            for (&text, chosen) in predicted.texts.iter().zip(guesses) {
                if let (Some(place), Some(chosen)) = (project.texts().index_of(text), chosen) {
                    let labels = chosen.iter().filter_map(|&label| *present.get(label)?);
                    let labels = Vec::from_iter(BTreeSet::from_iter(labels));
                    add(Source::Predicted(*person), place, &[labels]);
                }
            }
        }

        let coders = project.annotators().ids();
        let sources = ((people.len() > 1).then_some(Source::People).into_iter())
            .chain(coders.clone().map(Source::Coder))
            .chain([Source::Agreed])
            .chain(coders.map(Source::Predicted));
        let mut series = Vec::from_iter(sources.filter_map(|source| tallies.remove(&source)));
        series.retain(|one| one.overall.texts > 0);
        let offered = codebook.offered(layer, level);
        let mut labels = Vec::from_iter(codebook.outline(layer).into_iter().map(|(id, ..)| id));
        labels.retain(|&label| {
            offered.iter().any(|&(id, _)| id == label)
                || series.iter().any(|one| one.overall.of(label) > 0.0)
        });
        Self {
            labels,
            groups: values,
            series,
            assisted,
        }
    }
}
