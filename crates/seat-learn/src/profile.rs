//! How often a person reads each label in texts, beside other people on the same texts.

use ndarray::Array1;
use seat_core::CellKey;

use crate::{Profile, Query, Tendency, labels::Labels, library::Library, space::mean};

pub fn profile(library: &Library, query: &Query) -> Profile {
    let project = &library.project;
    let labels = Labels::new(project.codebook(), query.layer, query.level);
    let shares = |annotator, text| {
        let key = CellKey {
            text,
            annotator,
            layer: query.layer,
        };
        let given = project
            .labels(key)
            .filter(|_| query.scores_assisted || !project.is_assisted(key))?;
        // A category given without its members says nothing of which were meant.
        let shares = labels.shares(&given);
        shares.exact().map(|_| Array1::from(shares.0))
    };
    let (texts, own): (Vec<_>, Vec<_>) = (library.touched_by(query.annotator))
        .filter_map(|text| Some((text, shares(query.annotator, text)?)))
        .unzip();
    let others = project
        .annotators()
        .ids()
        .filter(|&other| other != query.annotator);
    let others =
        mean(others.flat_map(|other| texts.iter().filter_map(move |&text| shares(other, text))));
    let own = mean(own);
    let tendency = |(index, &label): (usize, _)| Tendency {
        label,
        share: own.as_ref().map_or(0.0, |own| own[index].into()),
        others_share: others.as_ref().map(|others| others[index].into()),
    };
    Profile {
        texts: texts.len(),
        labels: labels.ids.iter().enumerate().map(tendency).collect(),
    }
}
