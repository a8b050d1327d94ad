//! Seeded sampling with a temperature and a nucleus.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Copy, Debug)]
pub struct Sampling<'a> {
    /// Above zero.
    pub temperature: f32,
    pub top_p: f32,
    pub seed: u64,
    /// One for each sample. They are independent, so none depends on which others are drawn.
    pub streams: &'a [u32],
}

impl Sampling<'_> {
    pub(crate) fn random(&self, stream: u32) -> ChaCha8Rng {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(stream.into());
        random
    }

    /// Draws one of `allowed`, as if the model knew no other token.
    pub(crate) fn draw(&self, logits: &[f32], allowed: &[u32], random: &mut ChaCha8Rng) -> u32 {
        let logit = |token: u32| logits[token as usize];
        let peak = (allowed.iter().map(|&token| logit(token))).fold(f32::MIN, f32::max);
        // Sorting a whole vocabulary would take as long as a small model's pass. The tokens below
        // this weigh less together than an `f32` sum can register.
        let floor = peak + self.temperature * (f32::EPSILON / allowed.len() as f32).ln();
        let mut ranked = allowed.to_vec();
        ranked.retain(|&token| logit(token) >= floor);
        ranked.sort_by(|&a, &b| logit(b).total_cmp(&logit(a)));
        let cumulative = ranked.iter().scan(0.0, |sum, &token| {
            *sum += ((logit(token) - peak) / self.temperature).exp();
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
            streams: &[],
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
