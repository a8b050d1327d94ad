//! A person's habits from counting alone, which is where a fit starts.

use ndarray::{Array1, Array2, Axis};

use crate::{
    fit::sigmoid,
    priors::{HABIT_DEVIATION, HABIT_DEVIATION_WEIGHT, Prior},
};

const ROUNDS: usize = 10;

pub struct Habits {
    /// The log-odds of the average label.
    pub readiness: f32,
    /// Each label's log-odds, less `readiness`.
    pub offsets: Array1<f32>,
    /// Of the offsets. Some people keep to a few labels and others use all, so it is estimated.
    pub variance: f32,
}

impl Habits {
    /// Expectation maximisation, with a normal approximation for each label.
    pub fn count(answers: &Array2<f32>, readiness: Prior) -> Self {
        let (texts, labels) = (answers.nrows() as f32, answers.ncols() as f32);
        let counts = answers.sum_axis(Axis(0));
        let (mut mean, mut variance) = (readiness.mean, HABIT_DEVIATION.powi(2));
        let mut log_odds = counts.mapv(|count| {
            let rate = (count + sigmoid(mean)) / (texts + 1.0);
            (rate / (1.0 - rate)).ln()
        });
        for _ in 0..ROUNDS {
            let rates = log_odds.mapv(sigmoid);
            let doubts =
                rates.mapv(|rate| (texts * rate * (1.0 - rate) + variance.recip()).recip());
            log_odds += &(&doubts * (&counts - texts * rates - (&log_odds - mean) / variance));
            let precision = readiness.deviation.powi(-2);
            mean = (log_odds.sum() / variance + readiness.mean * precision)
                / (labels / variance + precision);
            let squares = log_odds.mapv(|one| (one - mean).powi(2)).sum() + doubts.sum();
            variance = (HABIT_DEVIATION_WEIGHT * HABIT_DEVIATION.powi(2) + squares)
                / (HABIT_DEVIATION_WEIGHT + labels);
        }
        Self {
            readiness: mean,
            offsets: log_odds - mean,
            variance,
        }
    }
}
