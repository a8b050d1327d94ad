//! Quantized weights times 16-bit activations, with the pairwise integer dot product.
//!
//! Wasm's dot product takes 16-bit operands, so activations can keep 16 bits at no cost. One scale
//! for each row is then enough, and the error is far below that of the weights.

use bytemuck::{Pod, Zeroable, cast};
use wide::{f32x4, i16x8, i32x4};

use super::largest_magnitude;
use super::tile::{Product, Sums, TILE};
use crate::kernels::packing::{nearest, reciprocal};
use crate::kernels::{BLOCK, Format};

const PAIRS: usize = BLOCK / 2;

/// One block of a panel, widened to 16 bits. Only one panel at a time exists in this form.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct WideBlock {
    /// For each pair of inputs, the low and the high half of the panel.
    pub pairs: [[i16x8; 2]; PAIRS],
    pub scales: Sums,
}

impl WideBlock {
    pub fn widen(&mut self, format: Format, words: &[u32]) {
        let vectors = words.as_chunks::<4>().0;
        let scales: i32x4 = cast(vectors[0]);
        self.scales = [upper_f16(scales << 16), upper_f16(scales)];
        let packed = vectors[1..].iter().map(|&vector| cast::<_, i16x8>(vector));
        if format == Format::Q8_0 {
            for (pair, bytes) in self.pairs.iter_mut().zip(packed) {
                *pair = [(bytes << 8) >> 8, bytes >> 8];
            }
        } else {
            for (pairs, nibbles) in self.pairs.as_chunks_mut().0.iter_mut().zip(packed) {
                *pairs = [
                    [(nibbles << 12) >> 12, (nibbles << 8) >> 12],
                    [(nibbles << 4) >> 12, nibbles >> 12],
                ];
            }
        }
    }

    /// The weights of one of the panel's outputs.
    pub fn weights(&self, output: usize) -> [f32; BLOCK] {
        let (half, lane) = (output / 4, output % 4);
        let scale = self.scales[half].to_array()[lane];
        std::array::from_fn(|input| {
            f32::from(self.pairs[input / 2][half].to_array()[2 * lane + input % 2]) * scale
        })
    }
}

/// The finite `f16` in each lane's upper half: its bits moved into place, its exponent rebiased.
fn upper_f16(words: i32x4) -> f32x4 {
    let bits: i32x4 = (words >> 3) & i32x4::splat(0x8fff_e000_u32 as i32);
    cast::<_, f32x4>(bits) * f32x4::splat(2f32.powi(112))
}

/// For each pair of inputs, a word from each of a tile's rows, so that one pointer serves them all.
pub type TileBlock = [[i32; TILE]; PAIRS];

pub struct QuantizedRows {
    blocks: Vec<TileBlock>,
    scales: Vec<f32>,
}

impl QuantizedRows {
    pub fn new(values: &[f32], inputs: usize) -> Self {
        let depth = inputs / BLOCK;
        let mut blocks = vec![TileBlock::zeroed(); (values.len() / inputs).div_ceil(TILE) * depth];
        let quantize = |(index, row): (usize, &[f32])| {
            let scale = largest_magnitude(row) / f32::from(i16::MAX);
            let inverse = reciprocal(scale);
            for (block, values) in blocks[index / TILE * depth..]
                .iter_mut()
                .zip(row.as_chunks::<BLOCK>().0)
            {
                let pairs: [i32; PAIRS] = cast(values.map(|value| nearest(value * inverse) as i16));
                block
                    .iter_mut()
                    .zip(pairs)
                    .for_each(|(words, pair)| words[index % TILE] = pair);
            }
            scale
        };
        let scales = values
            .chunks_exact(inputs)
            .enumerate()
            .map(quantize)
            .collect();
        Self { blocks, scales }
    }
}

pub struct QuantizedProduct<'a> {
    pub rows: &'a QuantizedRows,
    pub panel: &'a [WideBlock],
}

impl Product for QuantizedProduct<'_> {
    #[inline(never)]
    fn tile<const ROWS: usize>(&self, first_row: usize) -> [Sums; ROWS] {
        let inputs = &self.rows.blocks[first_row / TILE * self.panel.len()..];
        let mut sums = tile::<ROWS>(inputs, self.panel);
        let scales = &self.rows.scales[first_row..][..ROWS];
        for (sums, &scale) in sums.iter_mut().zip(scales) {
            *sums = [sums[0] * scale, sums[1] * scale];
        }
        sums
    }
}

#[inline(always)]
pub fn tile<const ROWS: usize>(inputs: &[TileBlock], panel: &[WideBlock]) -> [Sums; ROWS] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = super::avx2::Avx2::try_new() {
        return avx2.vectorize(super::avx2::QuantizedTile(avx2, inputs, panel));
    }
    narrow_tile(inputs, panel)
}

#[inline(always)]
pub fn narrow_tile<const ROWS: usize>(inputs: &[TileBlock], panel: &[WideBlock]) -> [Sums; ROWS] {
    let mut sums = [[f32x4::ZERO; 2]; ROWS];
    for (inputs, block) in inputs.iter().zip(panel) {
        // 32 products of 8 and 16 bits cannot overflow.
        let mut exact = [[i32x4::ZERO; 2]; ROWS];
        for (words, &[low, high]) in inputs.iter().zip(&block.pairs) {
            for row in 0..ROWS {
                let pair: i16x8 = cast(i32x4::splat(words[row]));
                exact[row][0] += pair.dot(low);
                exact[row][1] += pair.dot(high);
            }
        }
        for row in 0..ROWS {
            sums[row][0] += exact[row][0].round_float() * block.scales[0];
            sums[row][1] += exact[row][1].round_float() * block.scales[1];
        }
    }
    sums
}
