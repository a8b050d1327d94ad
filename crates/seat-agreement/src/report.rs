//! What was measured.

use seat_core::{Layer, Level};
use serde::Serialize;

use crate::{Figure, Measure};

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub level: Level,
    pub counts_assisted: bool,
    /// The annotators who are language models.
    pub model_labelled: Vec<String>,
    /// In the order of [`Layer::ALL`].
    pub layers: Vec<LayerReport>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LayerReport {
    pub layer: Layer,
    /// Those with an answer that counts.
    pub annotators: Vec<String>,
    /// Those with two or more answers that count.
    pub texts: usize,
    /// On those texts.
    pub answers: usize,
    pub left_out: LeftOut,
    pub figures: Vec<(Measure, Figure)>,
    /// Those in use on the texts.
    pub labels: Vec<LabelReport>,
    /// Those who share a text, in order.
    pub pairs: Vec<Pair>,
}

impl LayerReport {
    /// None if the measure is not one for this layer.
    pub fn figure(&self, measure: Measure) -> Option<Figure> {
        let found = self.figures.iter().find(|&&(one, _)| one == measure);
        found.map(|&(_, figure)| figure)
    }
}

/// With [`LayerReport::answers`], these add up to the project's texts times the people compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct LeftOut {
    pub not_seen: usize,
    pub skipped: usize,
    pub conflicts: usize,
    /// Given with a suggestion on screen.
    pub assisted: usize,
    /// A category without any of its members, where fine labels are compared.
    pub too_coarse: usize,
    /// With a premise in other words than the text's.
    pub paraphrased: usize,
    /// The only answer on its text.
    pub unpaired: usize,
}

/// A label as a question of yes or no.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelReport {
    pub name: String,
    /// The share of the answers that have it.
    pub prevalence: f64,
    pub kappa: Figure,
    pub alpha: Figure,
}

/// Two people, on the texts that both answered. Their figures have no intervals.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// Places in [`LayerReport::annotators`], the lower first.
    pub people: [usize; 2],
    pub texts: usize,
    pub f1: Figure,
    /// Over the same categories as Fleiss' κ.
    pub cohen_kappa: Figure,
}
