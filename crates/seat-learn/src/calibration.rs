//! Whether labels apply as often as their probabilities say.

use seat_core::scoring::LabelSet;
use serde::{Deserialize, Serialize};

use crate::Guess;

const BINS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// The mean squared error of the probabilities, over texts and labels. Lower is better.
    pub brier: f64,
    /// A reliability plot's points: each tenth of the scale that holds any prediction.
    pub bins: Vec<Bin>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bin {
    pub predicted: f64,
    pub observed: f64,
    pub count: usize,
}

impl Calibration {
    pub(crate) fn of(truths: &[LabelSet], guesses: &[Guess]) -> Self {
        let decisions = truths.iter().zip(guesses).flat_map(|(truth, guess)| {
            (0..)
                .zip(&guess.probabilities)
                .map(|(label, &probability)| Bin {
                    predicted: probability.into(),
                    observed: truth.contains(&label).into(),
                    count: 1,
                })
        });
        let errors = decisions
            .clone()
            .map(|one| ((one.predicted - one.observed).powi(2), 1));
        Self {
            brier: weighted_mean(errors),
            bins: gather(decisions),
        }
    }

    /// Over several people's decisions together.
    pub fn pooled(all: &[&Self]) -> Self {
        let decisions = |one: &Self| one.bins.iter().map(|bin| bin.count).sum();
        Self {
            brier: weighted_mean(all.iter().map(|one| (one.brier, decisions(one)))),
            bins: gather(all.iter().flat_map(|one| one.bins.iter().copied())),
        }
    }
}

fn gather(parts: impl Iterator<Item = Bin>) -> Vec<Bin> {
    let mut sums = [(0.0, 0.0, 0); BINS];
    for part in parts {
        let (predicted, observed, count) =
            &mut sums[((part.predicted * BINS as f64) as usize).min(BINS - 1)];
        *predicted += part.predicted * part.count as f64;
        *observed += part.observed * part.count as f64;
        *count += part.count;
    }
    let average = |(predicted, observed, count): (f64, f64, usize)| Bin {
        predicted: predicted / count as f64,
        observed: observed / count as f64,
        count,
    };
    sums.into_iter()
        .filter(|&(.., count)| count > 0)
        .map(average)
        .collect()
}

fn weighted_mean(values: impl Iterator<Item = (f64, usize)>) -> f64 {
    let add = |(sum, total): (f64, usize), (value, count): (f64, usize)| {
        (sum + value * count as f64, total + count)
    };
    let (sum, total) = values.fold((0.0, 0), add);
    sum / total as f64
}
