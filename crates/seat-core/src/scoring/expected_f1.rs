//! Chooses a label set from probabilities.

use super::LabelSet;

/// A chance too small to show in a sum of chances.
const NEGLIGIBLE: f64 = 1e-17;
/// Stands for this many texts in which a size came up exactly as often as expected.
const SIZE_SMOOTHING: f64 = 2.0;

/// The set with the highest expected F1, exactly, for labels that apply independently.
///
/// It is always the k likeliest labels for some k, which may be 0. A fixed threshold does far
/// worse when every label is rare. Ties go to the smaller set and the earlier label.
pub fn best_label_set(probabilities: &[f64]) -> LabelSet {
    SetSizes::default().best_label_set(probabilities)
}

/// How much more often a person gives 0, 1, 2… labels than independent labels would. Many always
/// give one or two, and some often give none.
#[derive(Clone, Debug, Default)]
pub struct SetSizes(Vec<f64>);

impl SetSizes {
    /// Takes, for each text, the labels' probabilities and how many labels it was given.
    pub fn new(texts: impl IntoIterator<Item = (Vec<f64>, usize)>) -> Self {
        let mut counts: Vec<(f64, f64)> = Vec::new();
        for (probabilities, size) in texts {
            counts.resize(probabilities.len() + 1, (SIZE_SMOOTHING, SIZE_SMOOTHING));
            counts[size].0 += 1.0;
            let chances = (probabilities.iter())
                .fold(vec![1.0], |chances, &one| with_another_label(&chances, one));
            for ((_, expected), chance) in counts.iter_mut().zip(chances) {
                *expected += chance;
            }
        }
        Self(
            counts
                .iter()
                .map(|(seen, expected)| seen / expected)
                .collect(),
        )
    }

    pub fn weight(&self, size: usize) -> f64 {
        self.0.get(size).copied().unwrap_or(1.0)
    }

    /// As [`best_label_set`], with the chance of each true set multiplied by its size's weight.
    pub fn best_label_set(&self, probabilities: &[f64]) -> LabelSet {
        let mut order: Vec<usize> = (0..probabilities.len()).collect();
        order.sort_by(|&a, &b| probabilities[b].total_cmp(&probabilities[a]));
        let sorted: Vec<f64> = order.iter().map(|&label| probabilities[label]).collect();

        // The chances of each number of misses, for every size of the set from the largest down.
        let mut misses = vec![vec![1.0]];
        for &probability in sorted.iter().rev() {
            misses.push(with_another_label(&misses[misses.len() - 1], probability));
        }

        let (mut best_size, mut best_f1) = (0, misses[sorted.len()][0] * self.weight(0));
        let mut hits = vec![1.0];
        for (size, &probability) in (1..).zip(&sorted) {
            hits = with_another_label(&hits, probability);
            let f1 = self.expected_f1(size, &hits, &misses[sorted.len() - size]);
            if f1 > best_f1 {
                (best_size, best_f1) = (size, f1);
            }
        }
        order.into_iter().take(best_size).collect()
    }

    /// Σ P(hits) · P(misses) · weight(hits + misses) · 2 hits / (chosen + hits + misses)
    fn expected_f1(
        &self,
        chosen: usize,
        chances_of_hits: &[f64],
        chances_of_misses: &[f64],
    ) -> f64 {
        let mut expected = 0.0;
        for (hits, hits_chance) in chances_of_hits.iter().enumerate() {
            for (misses, misses_chance) in chances_of_misses.iter().enumerate() {
                let f1 = 2.0 * hits as f64 / (chosen + hits + misses) as f64;
                expected += hits_chance * misses_chance * self.weight(hits + misses) * f1;
            }
        }
        expected
    }
}

/// From the chances that exactly 0, 1, 2… labels apply to the same with one label more.
fn with_another_label(chances: &[f64], probability: f64) -> Vec<f64> {
    let mut next = vec![0.0; chances.len() + 1];
    for (count, chance) in chances.iter().enumerate() {
        next[count] += chance * (1.0 - probability);
        next[count + 1] += chance * probability;
    }
    // Dropping the impossible counts keeps a codebook of hundreds of labels quick.
    while next.last().is_some_and(|&chance| chance < NEGLIGIBLE) {
        next.pop();
    }
    next
}
