//! GGUF's types of tensors.

use std::array::from_fn;

use half::f16;

use crate::checkpoint::Float;
use crate::kernels::{BLOCK, Block, Format};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Float(Float),
    Quantized(Quantized),
}

#[expect(non_camel_case_types, reason = "messages give GGUF's own names")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantized {
    Q4_0,
    Q4_1,
    Q4_K,
    Q5_0,
    Q5_1,
    Q5_K,
    Q6_K,
    Q8_0,
}

impl Encoding {
    /// Or else the name of a type that is not read.
    pub fn from_number(number: u32) -> Result<Self, String> {
        use Quantized::*;
        Ok(Self::Quantized(match number {
            0 => return Ok(Self::Float(Float::F32)),
            1 => return Ok(Self::Float(Float::F16)),
            30 => return Ok(Self::Float(Float::Bf16)),
            2 => Q4_0,
            3 => Q4_1,
            6 => Q5_0,
            7 => Q5_1,
            8 => Q8_0,
            12 => Q4_K,
            13 => Q5_K,
            14 => Q6_K,
            10 => return Err("Q2_K".into()),
            11 => return Err("Q3_K".into()),
            16..=23 | 29 => return Err("one of the IQ types".into()),
            other => return Err(format!("type {other}")),
        }))
    }

    /// The weights and the bytes of the smallest piece that can be read.
    pub fn piece(self) -> (usize, usize) {
        match self {
            Self::Float(float) => (1, float.bytes()),
            Self::Quantized(quantized) => quantized.piece(),
        }
    }
}

impl Quantized {
    /// The smallest of ours that holds its levels unchanged.
    pub fn format(self) -> Format {
        match self {
            Self::Q4_0 => Format::Q4_0,
            Self::Q4_1 | Self::Q4_K => Format::Q4Offset,
            Self::Q5_0 | Self::Q8_0 => Format::Q8_0,
            Self::Q5_1 | Self::Q5_K => Format::Q8Offset,
            Self::Q6_K => Format::Q8Halves,
        }
    }

    fn piece(self) -> (usize, usize) {
        match self {
            Self::Q4_0 => (32, 18),
            Self::Q4_1 => (32, 20),
            Self::Q5_0 => (32, 22),
            Self::Q5_1 => (32, 24),
            Self::Q8_0 => (32, 34),
            Self::Q4_K => (256, 144),
            Self::Q5_K => (256, 176),
            Self::Q6_K => (256, 210),
        }
    }

    pub fn blocks(self, bytes: &[u8]) -> Vec<Block> {
        let (weights, size) = self.piece();
        let mut blocks = Vec::with_capacity(bytes.len() / size * weights / BLOCK);
        for piece in bytes.chunks_exact(size) {
            blocks.extend((0..weights / BLOCK).map(|index| self.block(piece, index)));
        }
        blocks
    }

    fn block(self, piece: &[u8], index: usize) -> Block {
        let number = |at: usize| f16::from_le_bytes([piece[at], piece[at + 1]]).to_f32();
        match self {
            Self::Q8_0 => Block::new(number(0), from_fn(|input| piece[2 + input] as i8)),
            Self::Q4_0 => centred(8, number(0), small_levels(&piece[2..], &[0; 4])),
            Self::Q5_0 => centred(16, number(0), small_levels(&piece[6..], &piece[2..])),
            Self::Q4_1 => shifted(
                8,
                [number(0), number(2)],
                small_levels(&piece[4..], &[0; 4]),
            ),
            Self::Q5_1 => shifted(
                16,
                [number(0), number(2)],
                small_levels(&piece[8..], &piece[4..]),
            ),
            Self::Q4_K | Self::Q5_K => {
                let [scale, minimum] = six_bit_factors(&piece[4..16], index);
                let (middle, fifth_bits, nibbles) = match self {
                    Self::Q4_K => (8, &[0; BLOCK][..], &piece[16..]),
                    _ => (16, &piece[16..48], &piece[48..]),
                };
                let nibbles = &nibbles[index / 2 * BLOCK..][..BLOCK];
                let level = |input: usize| {
                    nibbles[input] >> (index % 2 * 4) & 15 | (fifth_bits[input] >> index & 1) << 4
                };
                shifted(
                    middle,
                    [number(0) * scale, -number(2) * minimum],
                    from_fn(level),
                )
            }
            Self::Q6_K => {
                let (half, quarter) = (index / 4, index % 4);
                let nibbles = &piece[(2 * half + quarter % 2) * BLOCK..][..BLOCK];
                let tops = &piece[128 + half * BLOCK..][..BLOCK];
                let level = |input: usize| {
                    nibbles[input] >> (quarter / 2 * 4) & 15
                        | (tops[input] >> (2 * quarter) & 3) << 4
                };
                let scale = |part| number(208) * f32::from(piece[192 + 2 * index + part] as i8);
                Block {
                    scales: from_fn(scale),
                    ..centred(32, 0.0, from_fn(level))
                }
            }
        }
    }
}

/// The low nibbles come first, and then the high ones.
fn small_levels(nibbles: &[u8], fifth_bits: &[u8]) -> [u8; BLOCK] {
    from_fn(|input| {
        nibbles[input % 16] >> (input / 16 * 4) & 15
            | (fifth_bits[input / 8] >> (input % 8) & 1) << 4
    })
}

/// A block's scale and minimum. The last four blocks keep their top bits in the first four's bytes.
fn six_bit_factors(bytes: &[u8], index: usize) -> [f32; 2] {
    let factors = match index {
        ..4 => [bytes[index] & 63, bytes[index + 4] & 63],
        _ => [
            bytes[index + 4] & 15 | bytes[index - 4] >> 6 << 4,
            bytes[index + 4] >> 4 | bytes[index] >> 6 << 4,
        ],
    };
    factors.map(f32::from)
}

/// The level `middle` stands for zero.
fn centred(middle: i8, scale: f32, levels: [u8; BLOCK]) -> Block {
    Block::new(scale, levels.map(|level| level as i8 - middle))
}

/// The level 0 stands for `lowest`.
fn shifted(middle: i8, [scale, lowest]: [f32; 2], levels: [u8; BLOCK]) -> Block {
    Block {
        offset: lowest + scale * f32::from(middle),
        ..centred(middle, scale, levels)
    }
}
