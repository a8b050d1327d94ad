//! The prediction that knows a person's habits and does not read the text.

use std::{collections::HashMap, hash::Hash};

use super::LabelSet;

/// How often one person gave each label, over the texts that they labelled.
pub struct BaseRate<Wording> {
    everywhere: Counts,
    by_wording: HashMap<Wording, Counts>,
}

impl<Wording: Eq + Hash> BaseRate<Wording> {
    /// Takes the number of labels, and each text's wording with the labels it was given.
    pub fn new(labels: usize, texts: impl IntoIterator<Item = (Wording, LabelSet)>) -> Self {
        let mut everywhere = Counts::new(labels);
        let mut by_wording = HashMap::new();
        for (wording, given) in texts {
            everywhere.add(&given);
            by_wording
                .entry(wording)
                .or_insert_with(|| Counts::new(labels))
                .add(&given);
        }
        Self {
            everywhere,
            by_wording,
        }
    }

    /// How many texts have another wording than this.
    pub fn texts_but(&self, wording: &Wording) -> usize {
        self.everywhere.texts - self.by_wording.get(wording).map_or(0, |own| own.texts)
    }

    /// (count + ½) / (n + 1) for each label, over the n texts with another wording than this.
    pub fn probabilities(&self, wording: &Wording) -> Vec<f64> {
        let own = self.by_wording.get(wording);
        let texts = self.texts_but(wording);
        (self.everywhere.by_label.iter().enumerate())
            .map(|(label, count)| count - own.map_or(0, |own| own.by_label[label]))
            .map(|count| (count as f64 + 0.5) / (texts as f64 + 1.0))
            .collect()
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
