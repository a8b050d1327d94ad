//! Weights in `f32` and activations, both rounded to 16 bits: twice as fast, and right to four digits.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

use super::quantized::{QuantizedRows, pair_sums};
use super::tile::{Product, Sums, TILE};
use super::{largest_magnitude, sum, vectors};
use crate::kernels::block::{ROUNDER, reciprocal};

/// Two rows no longer than √2³¹ have a dot product that fits 32 bits, so one scale serves a row.
fn scale(squares: f32, largest: f32) -> f32 {
    (squares.sqrt() / 46_000.0).max(largest / f32::from(i16::MAX))
}

pub fn row_scale(row: &[f32]) -> f32 {
    scale(
        sum(vectors(row).map(|four| four * four)),
        largest_magnitude(row),
    )
}

pub struct Q16Product<'a> {
    rows: &'a QuantizedRows,
    pairs: &'a [[i16x8; 2]],
    scales: Sums,
}

impl<'a> Q16Product<'a> {
    /// Rounds a panel into `pairs`.
    pub fn new(rows: &'a QuantizedRows, panel: &[[f32; 8]], pairs: &'a mut [[i16x8; 2]]) -> Self {
        let (mut squares, mut largest) = ([f32x4::ZERO; 2], [f32x4::ZERO; 2]);
        for &weights in panel {
            for (half, weights) in cast::<_, Sums>(weights).into_iter().enumerate() {
                squares[half] += weights * weights;
                largest[half] = largest[half].fast_max(weights.abs());
            }
        }
        let (squares, largest): ([f32; 8], [f32; 8]) = (cast(squares), cast(largest));
        let scales: [f32; 8] =
            std::array::from_fn(|output| scale(squares[output], largest[output]));
        let inverses: Sums = cast(scales.map(reciprocal));
        for (pair, &two) in pairs.iter_mut().zip(panel.as_chunks::<2>().0) {
            let [first, second]: [Sums; 2] = cast(two);
            for half in 0..2 {
                let levels =
                    |weights: Sums| cast::<_, i32x4>(weights[half] * inverses[half] + ROUNDER);
                pair[half] = cast(levels(first) & i32x4::splat(0xffff) | levels(second) << 16);
            }
        }
        Self {
            rows,
            pairs,
            scales: cast(scales),
        }
    }
}

impl Product for Q16Product<'_> {
    #[inline(never)]
    fn tile<const ROWS: usize>(&self, first_row: usize) -> [Sums; ROWS] {
        let inputs = &self.rows.blocks.as_flattened()[first_row / TILE * self.pairs.len()..];
        let mut sums = tile::<ROWS>(inputs, self.pairs);
        for (sums, &scale) in sums.iter_mut().zip(&self.rows.scales[first_row..]) {
            *sums = [0, 1].map(|half| sums[half] * self.scales[half] * scale);
        }
        sums
    }
}

#[inline(always)]
fn tile<const ROWS: usize>(inputs: &[[i32; TILE]], pairs: &[[i16x8; 2]]) -> [Sums; ROWS] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = super::avx2::Avx2::try_new() {
        return avx2.vectorize(super::avx2::Q16Tile::<ROWS>(avx2, inputs, pairs));
    }
    pair_sums(inputs.iter().zip(pairs.iter().copied()))
}
