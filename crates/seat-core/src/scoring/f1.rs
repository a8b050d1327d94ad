//! The three F1 scores.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// Indexes into a list of labels.
pub type LabelSet = BTreeSet<usize>;

/// A person's labels on one text, and those predicted for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub truth: LabelSet,
    pub predicted: LabelSet,
}

impl Outcome {
    /// 1 when both sets are empty: "none applies" was predicted rightly.
    pub fn f1(&self) -> f64 {
        self.tally().f1()
    }

    fn tally(&self) -> Tally {
        Tally {
            hits: self.truth.intersection(&self.predicted).count(),
            mentions: self.truth.len() + self.predicted.len(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// The mean of each text's F1. The paper calls it "average micro F1".
    pub text_f1: f64,
    /// F1 of all decisions, pooled.
    pub micro_f1: f64,
    /// The mean of each label's F1, over the labels that were given or predicted at all.
    pub macro_f1: f64,
}

impl Scores {
    /// `None` when there is nothing to score.
    pub fn of(outcomes: &[Outcome]) -> Option<Self> {
        let mut pooled = Tally::default();
        let mut by_label = BTreeMap::<usize, Tally>::new();
        for outcome in outcomes {
            pooled.add(outcome.tally());
            for label in outcome.truth.union(&outcome.predicted) {
                let hits =
                    usize::from(outcome.truth.contains(label) && outcome.predicted.contains(label));
                let mentions = 1 + hits;
                by_label
                    .entry(*label)
                    .or_default()
                    .add(Tally { hits, mentions });
            }
        }
        Some(Self {
            text_f1: mean(outcomes.iter().map(Outcome::f1))?,
            micro_f1: pooled.f1(),
            macro_f1: mean(by_label.values().map(Tally::f1)).unwrap_or(1.0),
        })
    }

    pub(super) fn mean(all: impl ExactSizeIterator<Item = Self> + Clone) -> Option<Self> {
        Some(Self {
            text_f1: mean(all.clone().map(|scores| scores.text_f1))?,
            micro_f1: mean(all.clone().map(|scores| scores.micro_f1))?,
            macro_f1: mean(all.map(|scores| scores.macro_f1))?,
        })
    }
}

/// F1 = 2 · hits / mentions, where a hit is mentioned twice: by the person and by the prediction.
#[derive(Default)]
struct Tally {
    hits: usize,
    mentions: usize,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.hits += other.hits;
        self.mentions += other.mentions;
    }

    fn f1(&self) -> f64 {
        match self.mentions {
            0 => 1.0,
            mentions => 2.0 * self.hits as f64 / mentions as f64,
        }
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> Option<f64> {
    let count = values.len();
    (count > 0).then(|| values.sum::<f64>() / count as f64)
}
