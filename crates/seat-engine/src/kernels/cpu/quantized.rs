//! Quantized weights times 16-bit activations, with the pairwise integer dot product.
//!
//! Wasm's dot product takes 16-bit operands, so activations can keep 16 bits at no cost. One scale
//! for each row is then enough, and the error is far below that of the weights.

use bytemuck::{Pod, Zeroable, cast};
use wide::{f32x4, f32x8, i16x8, i32x4, i32x8};

use super::tile::{Product, Sums, TILE};
use super::{largest_magnitude, q16};
use crate::kernels::block::{ROUNDER, reciprocal};
use crate::kernels::{BLOCK, Block, Format, Layout};

const PAIRS: usize = BLOCK / 2;

/// One block of a panel, widened to 16 bits. Only one panel at a time exists in this form.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct WideBlock {
    /// For each pair of inputs, the low and the high half of the panel.
    pub pairs: [[i16x8; 2]; PAIRS],
    /// The scales, and then what the second vector of the header holds, if there is one.
    pub header: [Sums; 2],
}

impl WideBlock {
    pub fn widen(&mut self, format: Format, words: &[u32]) {
        let vectors = words.as_chunks::<4>().0;
        let (header, vectors) = vectors.split_at(format.header_vectors());
        for (wide, &vector) in self.header.iter_mut().zip(header) {
            *wide = header_numbers(vector);
        }
        let packed = vectors.iter().map(|&vector| cast::<_, i16x8>(vector));
        if format.bits() == 8 {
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

    /// Each pair of inputs in one of the block's `PARTS` parts, with its weights.
    #[inline(always)]
    pub fn part<'a, const PARTS: usize>(
        &'a self,
        part: usize,
        inputs: &'a TileBlock,
    ) -> impl Iterator<Item = (&'a [i32; TILE], [i16x8; 2])> {
        let pairs = part * PAIRS / PARTS..(part + 1) * PAIRS / PARTS;
        inputs[pairs.clone()]
            .iter()
            .zip(self.pairs[pairs].iter().copied())
    }

    /// The weights of one of the panel's outputs.
    pub fn weights(&self, format: Format, output: usize) -> [f32; BLOCK] {
        let (half, lane) = (output / 4, output % 4);
        let [scale, second] = self.header.map(|numbers| numbers[half].to_array()[lane]);
        let level =
            |input: usize| self.pairs[input / 2][half].to_array()[2 * lane + input % 2] as i8;
        let mut block = Block::new(scale, std::array::from_fn(level));
        if format.has_offsets() {
            block.offset = second;
        } else if format == Format::Q8Halves {
            block.scales[1] = second;
        }
        block.weights()
    }
}

#[inline(always)]
pub fn header_numbers(vector: [u32; 4]) -> Sums {
    let halves: i32x4 = cast(vector);
    [upper_f16(halves << 16), upper_f16(halves)]
}

/// The finite `f16` in each lane's upper half: its bits moved into place, its exponent rebiased.
fn upper_f16(words: i32x4) -> f32x4 {
    let bits: i32x4 = (words >> 3) & i32x4::splat(0x8fff_e000_u32 as i32);
    cast::<_, f32x4>(bits) * f32x4::splat(2f32.powi(112))
}

/// For each pair of inputs, a word from each of a tile's rows, so that one pointer serves them all.
pub type TileBlock = [[i32; TILE]; PAIRS];

pub struct QuantizedRows {
    pub blocks: Vec<TileBlock>,
    pub scales: Vec<f32>,
    /// Of the levels of each block and row, for weights with offsets.
    totals: Vec<[f32; TILE]>,
}

impl QuantizedRows {
    pub fn new(values: &[f32], Layout { format, inputs }: Layout) -> Self {
        let depth = inputs / BLOCK;
        let mut blocks = vec![TileBlock::zeroed(); (values.len() / inputs).div_ceil(TILE) * depth];
        let quantize = |(index, row): (usize, &[f32])| {
            let scale = match format {
                Format::F32 => q16::row_scale(row),
                _ => largest_magnitude(row) / f32::from(i16::MAX),
            };
            let inverse = reciprocal(scale);
            for (block, values) in blocks[index / TILE * depth..]
                .iter_mut()
                .zip(row.as_chunks::<BLOCK>().0)
            {
                let eights: [f32x8; BLOCK / 8] = cast(*values);
                let pairs: [i32; PAIRS] = cast(eights.map(|eight| {
                    let levels =
                        cast::<_, i32x8>(eight * inverse + ROUNDER) - ROUNDER.to_bits() as i32;
                    i16x8::from_i32x8_saturate(levels)
                }));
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
        let total = |block: &TileBlock| {
            let ones = i16x8::splat(1);
            let sum = block
                .iter()
                .fold(i32x4::ZERO, |sum, &words| sum + ones.dot(cast(words)));
            sum.round_float().to_array()
        };
        let totals = (blocks.iter().filter(|_| format.has_offsets()).map(total)).collect();
        Self {
            blocks,
            scales,
            totals,
        }
    }
}

pub struct QuantizedProduct<'a> {
    pub rows: &'a QuantizedRows,
    pub panel: &'a [WideBlock],
    pub format: Format,
}

impl Product for QuantizedProduct<'_> {
    #[inline(never)]
    fn tile<const ROWS: usize>(&self, first_row: usize) -> [Sums; ROWS] {
        let first_block = first_row / TILE * self.panel.len();
        let inputs = &self.rows.blocks[first_block..];
        let mut sums = match self.format {
            Format::Q8Halves => tile::<ROWS, 2>(inputs, self.panel),
            _ => tile::<ROWS, 1>(inputs, self.panel),
        };
        if self.format.has_offsets() {
            for (totals, block) in self.rows.totals[first_block..].iter().zip(self.panel) {
                let [low, high] = block.header[1];
                for (sums, &total) in sums.iter_mut().zip(totals) {
                    *sums = [sums[0] + low * total, sums[1] + high * total];
                }
            }
        }
        let scales = &self.rows.scales[first_row..][..ROWS];
        for (sums, &scale) in sums.iter_mut().zip(scales) {
            *sums = [sums[0] * scale, sums[1] * scale];
        }
        sums
    }
}

/// Each block has `PARTS` parts, with a scale each.
#[inline(always)]
pub fn tile<const ROWS: usize, const PARTS: usize>(
    inputs: &[TileBlock],
    panel: &[WideBlock],
) -> [Sums; ROWS] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = super::avx2::Avx2::try_new() {
        return avx2.vectorize(super::avx2::QuantizedTile::<ROWS, PARTS>(
            avx2, inputs, panel,
        ));
    }
    narrow_tile::<ROWS, PARTS>(inputs, panel)
}

#[inline(always)]
pub fn narrow_tile<const ROWS: usize, const PARTS: usize>(
    inputs: &[TileBlock],
    panel: &[WideBlock],
) -> [Sums; ROWS] {
    let mut sums = [[f32x4::ZERO; 2]; ROWS];
    for (inputs, block) in inputs.iter().zip(panel) {
        for part in 0..PARTS {
            // 32 products of 8 and 16 bits cannot overflow.
            let exact = pair_sums::<ROWS>(block.part::<PARTS>(part, inputs));
            for row in 0..ROWS {
                sums[row][0] += exact[row][0] * block.header[part][0];
                sums[row][1] += exact[row][1] * block.header[part][1];
            }
        }
    }
    sums
}

#[inline(always)]
pub fn pair_sums<'a, const ROWS: usize>(
    pairs: impl Iterator<Item = (&'a [i32; TILE], [i16x8; 2])>,
) -> [Sums; ROWS] {
    let mut exact = [[i32x4::ZERO; 2]; ROWS];
    for (words, [low, high]) in pairs {
        for row in 0..ROWS {
            let input: i16x8 = cast(i32x4::splat(words[row]));
            exact[row][0] += input.dot(low);
            exact[row][1] += input.dot(high);
        }
    }
    std::array::from_fn(|row| [exact[row][0].round_float(), exact[row][1].round_float()])
}
