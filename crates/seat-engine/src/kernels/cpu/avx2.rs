//! The register tiles in 256-bit vectors, for the command line on x86.
//!
//! They round exactly as the 128-bit tiles do, so shards agree on whichever nodes they run.

use std::arch::x86_64::{__m256, __m256i};

use bytemuck::{Zeroable, cast};
use pulp::NullaryFnOnce;
pub use pulp::x86::V3 as Avx2;
use wide::i16x8;

use super::quantized::{TileBlock, WideBlock};
use super::tile::{Sums, TILE};

/// A closure would not be inlined into the function that enables AVX2.
pub struct QuantizedTile<'a, const ROWS: usize, const PARTS: usize>(
    pub Avx2,
    pub &'a [TileBlock],
    pub &'a [WideBlock],
);

impl<const ROWS: usize, const PARTS: usize> NullaryFnOnce for QuantizedTile<'_, ROWS, PARTS> {
    type Output = [Sums; ROWS];

    #[inline(always)]
    fn call(self) -> Self::Output {
        let Self(avx2 @ Avx2 { avx, .. }, inputs, panel) = self;
        let mut sums = [__m256::zeroed(); ROWS];
        for (inputs, block) in inputs.iter().zip(panel) {
            for part in 0..PARTS {
                let exact = pair_sums::<ROWS>(avx2, block.part::<PARTS>(part, inputs));
                for row in 0..ROWS {
                    let scaled = avx._mm256_mul_ps(exact[row], cast(block.header[part]));
                    sums[row] = avx._mm256_add_ps(sums[row], scaled);
                }
            }
        }
        sums.map(cast)
    }
}

pub struct Q16Tile<'a, const ROWS: usize>(pub Avx2, pub &'a [[i32; TILE]], pub &'a [[i16x8; 2]]);

impl<const ROWS: usize> NullaryFnOnce for Q16Tile<'_, ROWS> {
    type Output = [Sums; ROWS];

    #[inline(always)]
    fn call(self) -> Self::Output {
        let Self(avx2, inputs, pairs) = self;
        pair_sums(avx2, inputs.iter().zip(pairs.iter().copied())).map(cast)
    }
}

#[inline(always)]
fn pair_sums<'a, const ROWS: usize>(
    Avx2 { avx, avx2, .. }: Avx2,
    pairs: impl Iterator<Item = (&'a [i32; TILE], [i16x8; 2])>,
) -> [__m256; ROWS] {
    let mut exact = [__m256i::zeroed(); ROWS];
    for (words, weights) in pairs {
        for row in 0..ROWS {
            let products = avx2._mm256_madd_epi16(avx._mm256_set1_epi32(words[row]), cast(weights));
            exact[row] = avx2._mm256_add_epi32(exact[row], products);
        }
    }
    let mut sums = [__m256::zeroed(); ROWS];
    for row in 0..ROWS {
        sums[row] = avx._mm256_cvtepi32_ps(exact[row]);
    }
    sums
}

pub struct FloatTile<'a, const ROWS: usize>(pub Avx2, pub [&'a [f32]; ROWS], pub &'a [[f32; 8]]);

impl<const ROWS: usize> NullaryFnOnce for FloatTile<'_, ROWS> {
    type Output = [Sums; ROWS];

    #[inline(always)]
    fn call(self) -> Self::Output {
        let Self(Avx2 { avx, .. }, rows, panel) = self;
        let rows = rows.map(|row| &row[..panel.len()]);
        let mut sums = [__m256::zeroed(); ROWS];
        for input in 0..panel.len() {
            for row in 0..ROWS {
                let products =
                    avx._mm256_mul_ps(avx._mm256_set1_ps(rows[row][input]), cast(panel[input]));
                sums[row] = avx._mm256_add_ps(sums[row], products);
            }
        }
        sums.map(cast)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::super::tile::{FloatProduct, Product};
    use super::super::{quantized, tile};
    use super::*;

    #[test]
    fn the_tiles_in_use_round_like_the_narrow_ones() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut floats = |count| Vec::from_iter((0..count).map(|_| random.random::<f32>() - 0.5));
        let (rows, weights, scales) = (floats(3 * 96), floats(96 * 8), floats(3 * 16));
        let product = FloatProduct {
            rows: &rows,
            stride: 96,
            panel: &weights,
        };
        let each_row = [0, 1, 2].map(|row| &rows[row * 96..][..96]);
        let narrow = tile::narrow_tile(each_row, weights.as_chunks().0);
        assert_eq!(product.tile::<3>(0), narrow);

        let mut inputs = [TileBlock::zeroed(); 3];
        (inputs.as_flattened_mut().as_flattened_mut()).fill_with(|| random.random());
        let block = |&scales: &[f32; 16]| WideBlock {
            pairs: cast([0; 256].map(|_| i16::from(random.random::<i8>()))),
            header: cast(scales),
        };
        let panel = Vec::from_iter(scales.as_chunks().0.iter().map(block));
        let narrow = quantized::narrow_tile::<4, 2>(&inputs, &panel);
        assert_eq!(quantized::tile::<4, 2>(&inputs, &panel), narrow);
    }
}
