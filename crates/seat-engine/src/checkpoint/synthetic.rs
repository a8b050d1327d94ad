//! Seeded random weights of any shape, for checking and timing kernels without a download.

use std::ops::Range;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::Checkpoint;
use crate::Result;

/// A prime, so that no two nearby rows of a matrix are alike.
const POOL: usize = 65_537;

/// Cycles through a pool of numbers, which fills an 8B model far faster than a generator does.
pub struct Synthetic {
    pool: Vec<f32>,
    next: usize,
}

impl Default for Synthetic {
    fn default() -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        Self {
            pool: (0..POOL).map(|_| random.random_range(-1.0..1.0)).collect(),
            next: 0,
        }
    }
}

impl Synthetic {
    /// Numbers between `-scale` and `scale`.
    pub fn take(&mut self, count: usize, scale: f32) -> Vec<f32> {
        let mut values = Vec::with_capacity(count);
        while values.len() < count {
            let end = POOL.min(self.next + count - values.len());
            values.extend(self.pool[self.next..end].iter().map(|value| value * scale));
            self.next = end % POOL;
        }
        values
    }
}

impl Checkpoint for Synthetic {
    async fn rows(&mut self, _name: &str, shape: &[usize], rows: Range<usize>) -> Result<Vec<f32>> {
        let width: usize = shape[1..].iter().product();
        // This scale keeps a product's variance at that of its input.
        Ok(self.take(rows.len() * width, (3.0 / width as f32).sqrt()))
    }
}
