//! Seeded sampling with a temperature and a nucleus.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    /// Above zero.
    pub temperature: f32,
    pub top_p: f32,
    pub seed: u64,
}

impl Sampling {
    /// Each sample has a stream of its own, so it does not depend on how many others there are.
    pub(crate) fn random(&self, sample: usize) -> ChaCha8Rng {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(sample as u64);
        random
    }

    /// Draws one of `allowed`, as if the model knew no other token.
    pub(crate) fn draw(&self, logits: &[f32], allowed: &[u32], random: &mut ChaCha8Rng) -> u32 {
        let mut ranked = allowed.to_vec();
        ranked.sort_by(|&a, &b| logits[b as usize].total_cmp(&logits[a as usize]));
        let peak = logits[ranked[0] as usize];
        let cumulative = ranked.iter().scan(0.0, |sum, &token| {
            *sum += ((logits[token as usize] - peak) / self.temperature).exp();
            Some(*sum)
        });
        let cumulative: Vec<f32> = cumulative.collect();
        let reaching =
            |mass: f32| cumulative[..ranked.len() - 1].partition_point(|&sum| sum < mass);
        let nucleus = cumulative[reaching(self.top_p * cumulative[ranked.len() - 1])];
        ranked[reaching(random.random::<f32>() * nucleus)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares(temperature: f32, top_p: f32, allowed: &[u32]) -> [f32; 4] {
        let sampling = Sampling {
            temperature,
            top_p,
            seed: 1,
        };
        let logits = [0.15, 0.5, 0.05, 0.3].map(f32::ln);
        let mut random = sampling.random(0);
        let mut shares = [0.0; 4];
        for _ in 0..20_000 {
            shares[sampling.draw(&logits, allowed, &mut random) as usize] += 1.0 / 20_000.0;
        }
        shares
    }

    #[test]
    fn draws_follow_the_tempered_nucleus_of_the_allowed_tokens() {
        for (found, weights) in [
            (shares(1.0, 1.0, &[0, 1, 2, 3]), [0.15, 0.5, 0.05, 0.3]),
            (shares(1.0, 0.9, &[0, 1, 2, 3]), [0.15, 0.5, 0.0, 0.3]),
            (
                shares(0.5, 1.0, &[0, 1, 2, 3]),
                [0.0225, 0.25, 0.0025, 0.09],
            ),
            (shares(1.0, 0.9, &[0, 2]), [0.15, 0.0, 0.05, 0.0]),
        ] {
            let total: f32 = weights.iter().sum();
            for (share, weight) in found.iter().zip(weights) {
                assert!(
                    (share - weight / total).abs() < 0.012,
                    "{found:?} against {weights:?}"
                );
                assert_eq!(*share == 0.0, weight == 0.0);
            }
        }
    }
}
