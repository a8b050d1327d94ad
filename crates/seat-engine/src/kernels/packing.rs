//! How a weight matrix is packed. The CPU and the GPU read the same bytes.
//!
//! A matrix is a sequence of *panels* of 8 outputs. A panel is a sequence of *blocks* of 32 inputs,
//! followed by its 8 biases in `f32`. Everything is in 16-byte vectors of four words, where word `c`
//! serves output `c` (the *low* half of the panel) and output `c + 4` (the *high* half):
//!
//! | Bits | A block |
//! |---|---|
//! | 32 | For each input, a vector of the low half and a vector of the high half |
//! | 8 | A header, then a vector for each 2 inputs: bytes low₀ high₀ low₁ high₁ |
//! | 4 | A header, then a vector for each 4 inputs: nibbles low₀ high₀ low₂ high₂ low₁ high₁ low₃ high₃ |
//!
//! The header is a vector of `f16` scales, and in some formats a second one: of offsets, or of the
//! scales of the last 16 inputs.
//!
//! So two shifts yield four outputs of one input on a GPU, and four outputs of two neighbouring
//! inputs, ready for a pairwise dot product, on a CPU.

use half::f16;

use super::Block;

pub const PANEL: usize = 8;
pub const BLOCK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    F32,
    /// With the numbers of GGUF's type of this name.
    Q8_0,
    /// Likewise.
    Q4_0,
    Q8Offset,
    Q4Offset,
    /// With a scale for each 16 inputs.
    Q8Halves,
}

impl Format {
    /// What weights in floating point are held as. The others serve files that come quantized.
    pub(crate) const COMMON: [Self; 3] = [Self::F32, Self::Q8_0, Self::Q4_0];
    pub(crate) const SPECIAL: [Self; 3] = [Self::Q8Offset, Self::Q4Offset, Self::Q8Halves];

    pub(crate) const fn bits(self) -> usize {
        match self {
            Self::F32 => 32,
            Self::Q8_0 | Self::Q8Offset | Self::Q8Halves => 8,
            Self::Q4_0 | Self::Q4Offset => 4,
        }
    }

    pub(crate) const fn has_offsets(self) -> bool {
        matches!(self, Self::Q8Offset | Self::Q4Offset)
    }

    /// How many scales a block has.
    #[cfg(target_arch = "wasm32")]
    pub(crate) const fn parts(self) -> usize {
        if matches!(self, Self::Q8Halves) { 2 } else { 1 }
    }

    pub(crate) const fn header_vectors(self) -> usize {
        match self {
            Self::F32 => 0,
            Self::Q8_0 | Self::Q4_0 => 1,
            Self::Q8Offset | Self::Q4Offset | Self::Q8Halves => 2,
        }
    }

    pub(crate) const fn block_words(self) -> usize {
        4 * self.header_vectors() + PANEL * BLOCK * self.bits() / 32
    }
}

/// One output's weights.
#[derive(Clone, Copy)]
pub enum Row<'a> {
    Floats(&'a [f32]),
    /// They fit the matrix's format, and are kept as they are.
    Blocks(&'a [Block]),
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

    /// Puts one output's weights in their place in a panel that started as zeros.
    pub fn pack(self, panel: &mut [u32], output: usize, row: Row, bias: f32) {
        let format = self.format;
        let (places, biases) = panel.split_at_mut(self.panel_words() - PANEL);
        biases[output] = bias.to_bits();
        let places = places.chunks_exact_mut(format.block_words());
        match row {
            Row::Blocks(blocks) => {
                (places.zip(blocks)).for_each(|(words, block)| place(format, words, output, block));
            }
            Row::Floats(weights) => {
                for (words, weights) in places.zip(weights.as_chunks::<BLOCK>().0) {
                    if format == Format::F32 {
                        for (words, weight) in words.chunks_exact_mut(PANEL).zip(weights) {
                            words[output] = weight.to_bits();
                        }
                    } else {
                        place(format, words, output, &Block::quantize(format, weights));
                    }
                }
            }
        }
    }
}

fn place(format: Format, words: &mut [u32], output: usize, block: &Block) {
    let (header, vectors) = (words.as_chunks_mut::<4>().0).split_at_mut(format.header_vectors());
    let second = if format.has_offsets() {
        block.offset
    } else {
        block.scales[1]
    };
    for (vector, number) in header.iter_mut().zip([block.scales[0], second]) {
        vector[output % 4] |= u32::from(f16::from_f32(number).to_bits()) << (16 * (output / 4));
    }
    match format.bits() {
        4 => place_levels::<4>(vectors, output, &block.levels),
        _ => place_levels::<8>(vectors, output, &block.levels),
    }
}

fn place_levels<const BITS: usize>(vectors: &mut [[u32; 4]], output: usize, levels: &[i8; BLOCK]) {
    for (vector, levels) in vectors.iter_mut().zip(levels.chunks_exact(16 / BITS)) {
        let fields = (levels.iter().enumerate()).fold(0, |fields, (input, &level)| {
            fields | (level as u32 & ((1 << BITS) - 1)) << (16 * (input % 2) + 8 * (input / 2))
        });
        vector[output % 4] |= fields << (BITS * (output / 4));
    }
}
