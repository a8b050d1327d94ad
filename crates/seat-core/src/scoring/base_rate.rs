//! The prediction that knows a person's habits and does not read the text.

use std::collections::HashMap;

use super::{LabelSet, best_label_set};
use crate::method::MarkedText;

/// How often one person gave each value, over the texts on which they labelled values.
pub struct BaseRate {
    everywhere: Counts,
    by_wording: HashMap<String, Counts>,
}

impl BaseRate {
    pub fn new(labels: &[String], texts: &[MarkedText]) -> Self {
        let mut everywhere = Counts::new(labels.len());
        let mut by_wording = HashMap::new();
        for text in texts {
            let Some(values) = &text.values else { continue };
            let given = label_set(labels, values);
            everywhere.add(&given);
            by_wording
                .entry(text.wording())
                .or_insert_with(|| Counts::new(labels.len()))
                .add(&given);
        }
        Self {
            everywhere,
            by_wording,
        }
    }

    /// (count + ½) / (n + 1) for each label, over the n texts worded differently from `target`.
    pub fn probabilities(&self, target: &MarkedText) -> Vec<f64> {
        let own = self.by_wording.get(&target.wording());
        let texts = self.everywhere.texts - own.map_or(0, |own| own.texts);
        (self.everywhere.by_label.iter().enumerate())
            .map(|(label, count)| count - own.map_or(0, |own| own.by_label[label]))
            .map(|count| (count as f64 + 0.5) / (texts as f64 + 1.0))
            .collect()
    }

    pub fn predict(&self, target: &MarkedText) -> LabelSet {
        best_label_set(&self.probabilities(target))
    }
}

struct Counts {
    texts: usize,
    by_label: Vec<usize>,
}

impl Counts {
    fn new(labels: usize) -> Self {
        Self {
            texts: 0,
            by_label: vec![0; labels],
        }
    }

    fn add(&mut self, given: &LabelSet) {
        self.texts += 1;
        for &label in given {
            self.by_label[label] += 1;
        }
    }
}

/// Where `names` stand in `labels`.
pub(super) fn label_set(labels: &[String], names: &[String]) -> LabelSet {
    (0..labels.len())
        .filter(|&label| names.contains(&labels[label]))
        .collect()
}
