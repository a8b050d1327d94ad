//! One set of resamples of the texts serves every score of a study. So a text is drawn with
//! everyone's answers and every setting's replies, and means and differences stay paired.

use std::collections::{BTreeMap, BTreeSet};

use seat_core::scoring::{Interval, Outcome, Scores};

use crate::{BOOTSTRAP_RESAMPLES, Estimate, FEWEST_TEXTS};

/// How often each text, given by its row, is drawn in each resample.
pub struct Resamples(BTreeMap<usize, Vec<u8>>);

/// A score, and what it comes to in each resample: NaN where that has none of its texts.
#[derive(Clone)]
pub struct Sampled {
    value: f64,
    draws: Vec<f64>,
    /// For a mean of scores, the most that any has.
    texts: usize,
}

impl Resamples {
    pub fn new(rows: BTreeSet<usize>) -> Self {
        let mut counts = vec![vec![0_u8; BOOTSTRAP_RESAMPLES]; rows.len()];
        let mut random = fastrand::Rng::with_seed(0);
        // Drawing `usize` would give one interval in the browser and another in a shell.
        let texts = rows.len() as u32;
        for draw in 0..BOOTSTRAP_RESAMPLES * rows.len() {
            counts[random.u32(..texts) as usize][draw / rows.len()] += 1;
        }
        Self(rows.into_iter().zip(counts).collect())
    }

    pub fn texts(&self) -> usize {
        self.0.len()
    }

    /// Of a number for each of some rows.
    pub fn mean(&self, values: &[(usize, f64)]) -> Option<Sampled> {
        let (mut sums, mut texts) = (vec![0.0; BOOTSTRAP_RESAMPLES], Totals::default());
        for (row, value) in values {
            let counts = &self.0[row];
            texts.add(counts);
            (sums.iter_mut().zip(counts))
                .for_each(|(sum, &count)| *sum += value * f64::from(count));
        }
        (sums.iter_mut().zip(texts.0)).for_each(|(sum, texts)| *sum /= f64::from(texts));
        (!values.is_empty()).then(|| Sampled {
            value: values.iter().map(|(_, value)| value).sum::<f64>() / values.len() as f64,
            draws: sums,
            texts: values.len(),
        })
    }

    /// Text, micro and macro F1, as [`Scores::of`] would give them for each resample.
    pub fn scores(&self, rows: &[usize], outcomes: &[Outcome]) -> Option<[Sampled; 3]> {
        let scores = Scores::of(outcomes)?;
        let each = rows.iter().copied().zip(outcomes.iter().map(Outcome::f1));
        let text = self.mean(&Vec::from_iter(each))?;

        let mut by_label = BTreeMap::<usize, Vec<(&[u8], bool)>>::new();
        for (row, Outcome { truth, predicted }) in rows.iter().zip(outcomes) {
            for label in truth.union(predicted) {
                let is_hit = truth.contains(label) && predicted.contains(label);
                (by_label.entry(*label).or_default()).push((&self.0[row], is_hit));
            }
        }
        // For each resample: twice the hits and the mentions; the sum of labels' F1 and their count.
        let mut pooled = vec![(0.0, 0.0); BOOTSTRAP_RESAMPLES];
        let mut averaged = pooled.clone();
        for texts in by_label.values() {
            let (mut hits, mut errors) = (Totals::default(), Totals::default());
            for &(counts, is_hit) in texts {
                if is_hit { &mut hits } else { &mut errors }.add(counts);
            }
            for (resample, (hits, errors)) in hits.0.into_iter().zip(errors.0).enumerate() {
                let (twice, mentions) = (f64::from(2 * hits), f64::from(2 * hits + errors));
                if mentions > 0.0 {
                    pooled[resample].0 += twice;
                    pooled[resample].1 += mentions;
                    averaged[resample].0 += twice / mentions;
                    averaged[resample].1 += 1.0;
                }
            }
        }
        // With no label in a resample, its text F1 is 1, or NaN if it has no text either.
        let sampled = |value, ratios: Vec<(f64, f64)>| Sampled {
            value,
            draws: (ratios.into_iter().zip(&text.draws))
                .map(|((above, below), &text)| if below > 0.0 { above / below } else { text })
                .collect(),
            texts: text.texts,
        };
        let micro = sampled(scores.micro_f1, pooled);
        let macro_ = sampled(scores.macro_f1, averaged);
        Some([text, micro, macro_])
    }
}

impl Sampled {
    /// Each counts alike, however many texts it has.
    pub fn mean<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let parts = Vec::from_iter(parts);
        let mean = |number: &dyn Fn(&Self) -> f64| {
            let numbers = (parts.iter().map(|part| number(part))).filter(|one| !one.is_nan());
            numbers.clone().sum::<f64>() / numbers.count() as f64
        };
        Some(Self {
            texts: parts.iter().map(|part| part.texts).max()?,
            value: mean(&|part| part.value),
            draws: (0..BOOTSTRAP_RESAMPLES)
                .map(|resample| mean(&|part| part.draws[resample]))
                .collect(),
        })
    }

    pub fn estimate(&self) -> Estimate {
        let draws = self.draws.iter().copied().filter(|one| !one.is_nan());
        let interval =
            (self.texts >= FEWEST_TEXTS).then(|| Interval::of_resamples(draws.collect()));
        Estimate {
            value: self.value,
            interval,
        }
    }
}

/// A count for each resample.
struct Totals(Vec<u32>);

impl Default for Totals {
    fn default() -> Self {
        Self(vec![0; BOOTSTRAP_RESAMPLES])
    }
}

impl Totals {
    fn add(&mut self, counts: &[u8]) {
        (self.0.iter_mut().zip(counts)).for_each(|(total, &count)| *total += u32::from(count));
    }
}
