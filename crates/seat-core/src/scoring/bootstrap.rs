//! How far a mean could have come out differently on other texts.

use serde::{Deserialize, Serialize};

const RESAMPLES: usize = 2_000;
/// Resamples beyond each end of a 95% interval.
const TAIL: usize = RESAMPLES / 40;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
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
    let mut means: Vec<f64> = (0..RESAMPLES)
        .map(|_| {
            let resample = (0..count).map(|_| values[random.u32(..count) as usize]);
            resample.sum::<f64>() / f64::from(count)
        })
        .collect();
    means.sort_by(f64::total_cmp);
    Some(Interval {
        low: means[TAIL],
        high: means[RESAMPLES - 1 - TAIL],
    })
}
