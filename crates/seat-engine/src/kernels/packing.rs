//! How a weight matrix is packed. The CPU and the GPU read the same bytes.
//!
//! A matrix is a sequence of *panels* of 8 outputs. A panel is a sequence of *blocks* of 32 inputs,
//! followed by its 8 biases in `f32`. Everything is in 16-byte vectors of four words, where word `c`
//! serves output `c` (the *low* half of the panel) and output `c + 4` (the *high* half):
//!
//! | Format | A block |
//! |---|---|
//! | `F32`  | For each input, a vector of the low half and a vector of the high half |
//! | `Q8_0` | A vector of `f16` scales, then one for each 2 inputs: bytes low₀ high₀ low₁ high₁ |
//! | `Q4_0` | A vector of `f16` scales, then one for each 4 inputs: nibbles low₀ high₀ low₂ high₂ low₁ high₁ low₃ high₃ |
//!
//! So two shifts yield four outputs of one input on a GPU, and four outputs of two neighbouring
//! inputs, ready for a pairwise dot product, on a CPU. The numbers are those of GGUF's types.

use half::f16;

pub const PANEL: usize = 8;
pub const BLOCK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    F32,
    Q8_0,
    Q4_0,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::F32, Self::Q8_0, Self::Q4_0];

    pub(crate) const fn bits(self) -> usize {
        match self {
            Self::F32 => 32,
            Self::Q8_0 => 8,
            Self::Q4_0 => 4,
        }
    }

    pub(crate) const fn block_words(self) -> usize {
        let scale_words = if matches!(self, Self::F32) { 0 } else { 4 };
        scale_words + PANEL * BLOCK * self.bits() / 32
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub format: Format,
    /// A multiple of `BLOCK`.
    pub inputs: usize,
}

impl Layout {
    pub fn panel_words(self) -> usize {
        self.inputs / BLOCK * self.format.block_words() + PANEL
    }

    /// Quantizes one output's weights into its place in a panel that started as zeros.
    pub fn pack(self, panel: &mut [u32], output: usize, weights: &[f32], bias: f32) {
        let (blocks, biases) = panel.split_at_mut(self.panel_words() - PANEL);
        biases[output] = bias.to_bits();
        let blocks = blocks.chunks_exact_mut(self.format.block_words());
        for (block, weights) in blocks.zip(weights.as_chunks::<BLOCK>().0) {
            match self.format {
                Format::F32 => {
                    for (words, weight) in block.as_chunks_mut::<PANEL>().0.iter_mut().zip(weights)
                    {
                        words[output] = weight.to_bits();
                    }
                }
                Format::Q8_0 => place::<8>(block, output, quantize_q8(weights)),
                Format::Q4_0 => place::<4>(block, output, quantize_q4(weights)),
            }
        }
    }
}

type Quantized = (f32, [i32; BLOCK]);

fn place<const BITS: usize>(block: &mut [u32], output: usize, (scale, levels): Quantized) {
    let (word, half) = (output % 4, output / 4);
    let vectors = block.as_chunks_mut::<4>().0;
    vectors[0][word] |= u32::from(f16::from_f32(scale).to_bits()) << (16 * half);
    for (vector, levels) in vectors[1..].iter_mut().zip(levels.chunks_exact(16 / BITS)) {
        let fields = levels
            .iter()
            .enumerate()
            .fold(0, |fields, (input, &level)| {
                fields | (level as u32 & ((1 << BITS) - 1)) << (16 * (input % 2) + 8 * (input / 2))
            });
        vector[word] |= fields << (BITS * half);
    }
}

fn quantize_q8(weights: &[f32; BLOCK]) -> Quantized {
    let scale = super::cpu::largest_magnitude(weights) / 127.0;
    let inverse = reciprocal(scale);
    (scale, weights.map(|weight| nearest(weight * inverse)))
}

/// The weight of largest magnitude becomes −8, the level that has no positive twin.
fn quantize_q4(weights: &[f32; BLOCK]) -> Quantized {
    let largest = super::cpu::largest_magnitude(weights);
    let extreme = weights
        .iter()
        .find(|weight| weight.abs() == largest)
        .unwrap_or(&largest);
    let scale = extreme / -8.0;
    let inverse = reciprocal(scale);
    (
        scale,
        weights.map(|weight| ((weight * inverse + 8.5) as i32).min(15) - 8),
    )
}

/// Zero for a scale too small to invert, whose block is all zeros for every purpose.
pub(super) fn reciprocal(scale: f32) -> f32 {
    if scale.is_normal() { 1.0 / scale } else { 0.0 }
}

/// Adding this to a value below 2²² leaves its nearest integer in the lowest bits of the sum.
pub(super) const ROUNDER: f32 = 12_582_912.0;

/// Unlike `round`, this vectorises on every target.
pub(super) fn nearest(value: f32) -> i32 {
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}
