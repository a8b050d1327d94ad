//! How far annotators agree: Fleiss' κ, Krippendorff's α and pairwise F1, with intervals.
//!
//! A layer's answers become sets of numbers: labels, or the words in premises. Each coefficient is
//! a formula over a few sums across texts, so a bootstrap resample only weighs those sums anew.
//! [`frequencies`] sets side by side how often people give each label.

mod coefficients;
mod disputes;
mod export;
mod figure;
pub mod frequencies;
mod layer;
mod notes;
mod pairs;
mod ratings;
mod report;
mod sums;
mod tables;
mod words;

pub use disputes::Disputes;
pub use figure::{Estimate, Figure, Measure, Undefined};
pub use pairs::MOST_PAIRED;
pub use report::{LabelReport, LayerReport, LeftOut, Pair, Report};
use seat_core::{AnnotatorId, Layer, Level, Project};
use seat_learn::Work;
use serde::{Deserialize, Serialize};
pub use tables::{Section, Tables};

use crate::ratings::Ratings;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// Annotators who are not compared.
    pub without: Vec<AnnotatorId>,
    pub level: Level,
    /// Whether answers given with a suggestion on screen count.
    pub counts_assisted: bool,
}

/// Takes a step for each layer. The same project gives the same report, intervals included.
pub fn measure(project: &Project, options: &Options) -> Work<Report> {
    let ratings = Layer::ALL.map(|layer| Ratings::of(project, layer, options));
    let model_labelled: Vec<_> = (project.annotators().iter())
        .filter(|(id, person)| person.model_labelled && !options.without.contains(id))
        .map(|(_, person)| person.name.clone())
        .collect();
    let (level, counts_assisted) = (options.level, options.counts_assisted);
    Work::in_parts(
        ratings.len(),
        move |index| layer::measure(&ratings[index]),
        move |layers| Report {
            level,
            counts_assisted,
            model_labelled: model_labelled.clone(),
            layers,
        },
    )
}
