//! How far a mean could have come out differently on other texts.

use serde::{Deserialize, Serialize};

const RESAMPLES: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// The middle 95% of what a figure came to in resamples, of which there is at least one.
    pub fn of_resamples(mut figures: Vec<f64>) -> Self {
        let (tail, last) = (figures.len() / 40, figures.len() - 1);
        let mut ranked = |rank| *figures.select_nth_unstable_by(rank, f64::total_cmp).1;
        Self {
            low: ranked(tail),
            high: ranked(last - tail),
        }
    }
}

/// The 95% percentile bootstrap interval of the mean, or `None` of no values.
///
/// Given each text's difference between two methods, this is the paired bootstrap.
pub fn mean_interval(values: &[f64], seed: u64) -> Option<Interval> {
    // Drawing `usize` would give one interval in the browser and another in a shell.
    let count = u32::try_from(values.len())
        .ok()
        .filter(|&count| count > 0)?;
    let mut random = fastrand::Rng::with_seed(seed);
    let means: Vec<f64> = (0..RESAMPLES)
        .map(|_| {
            let resample = (0..count).map(|_| values[random.u32(..count) as usize]);
            resample.sum::<f64>() / f64::from(count)
        })
        .collect();
    Some(Interval::of_resamples(means))
}
