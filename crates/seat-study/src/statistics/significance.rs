//! The paired test, and its correction for many comparisons.

use crate::SIGN_FLIPS;

/// With no more texts that differ, trying every choice of signs is no more work than drawing them.
const MOST_ENUMERATED: usize = SIGN_FLIPS.ilog2() as usize;
/// Sums that differ by less are equal but for rounding.
const ROUNDING: f64 = 1e-9;

/// The two-sided p that each text's difference is as likely to have either sign: the share of
/// choices of signs whose sum is as far from zero as the one seen, which counts among them.
pub fn sign_flip(differences: &[f64]) -> f64 {
    let differences = Vec::from_iter(differences.iter().copied().filter(|d| d.abs() > ROUNDING));
    let seen = differences.iter().sum::<f64>().abs();
    let sums = if differences.len() <= MOST_ENUMERATED {
        signed_sums(&differences)
    } else {
        let mut random = fastrand::Rng::with_seed(0);
        let mut sums = vec![0.0; SIGN_FLIPS];
        // One random byte chooses the signs of eight texts.
        for eight in differences.chunks(8) {
            let choices = signed_sums(eight);
            for sums in sums.chunks_mut(8) {
                for (sum, byte) in sums.iter_mut().zip(random.u64(..).to_le_bytes()) {
                    *sum += choices[usize::from(byte) & (choices.len() - 1)];
                }
            }
        }
        sums.push(seen);
        sums
    };
    let as_far = sums.iter().filter(|sum| sum.abs() >= seen - ROUNDING);
    as_far.count() as f64 / sums.len() as f64
}

/// For every choice of signs.
fn signed_sums(values: &[f64]) -> Vec<f64> {
    values.iter().fold(vec![0.0], |sums, value| {
        (sums.iter().flat_map(|sum| [sum + value, sum - value])).collect()
    })
}

/// Corrects a family's p by Holm's step-down method.
pub fn holm<'a>(family: impl IntoIterator<Item = &'a mut f64>) {
    let mut family = Vec::from_iter(family);
    family.sort_by(|a, b| a.total_cmp(b));
    let mut highest = 0.0_f64;
    for (remaining, p) in (1..=family.len()).rev().zip(family) {
        highest = highest.max(*p * remaining as f64).min(1.0);
        *p = highest;
    }
}
