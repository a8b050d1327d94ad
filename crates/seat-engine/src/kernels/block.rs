//! Thirty-two weights of one output, as whole levels with their scales.

use super::cpu::largest_magnitude;
use super::{BLOCK, Format};

/// A weight is its level times the scale of its half of the block, plus the offset.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub levels: [i8; BLOCK],
    pub scales: [f32; 2],
    pub offset: f32,
}

impl Block {
    pub fn new(scale: f32, levels: [i8; BLOCK]) -> Self {
        Self {
            levels,
            scales: [scale; 2],
            offset: 0.0,
        }
    }

    /// `format` is not `F32`.
    pub fn quantize(format: Format, weights: &[f32; BLOCK]) -> Self {
        let symmetric = if format.bits() == 4 {
            four_bits
        } else {
            eight_bits
        };
        match format {
            Format::F32 | Format::Q8_0 | Format::Q4_0 => symmetric(weights),
            Format::Q8Offset | Format::Q4Offset => {
                let offset = weights.iter().sum::<f32>() / BLOCK as f32;
                Self {
                    offset,
                    ..symmetric(&weights.map(|weight| weight - offset))
                }
            }
            Format::Q8Halves => {
                let half =
                    |first| std::array::from_fn(|input| weights[first + input % (BLOCK / 2)]);
                let halves = [0, BLOCK / 2].map(|first| eight_bits(&half(first)));
                Self {
                    levels: std::array::from_fn(|input| halves[input / (BLOCK / 2)].levels[input]),
                    scales: halves.map(|half| half.scales[0]),
                    offset: 0.0,
                }
            }
        }
    }

    pub fn weights(&self) -> [f32; BLOCK] {
        std::array::from_fn(|input| {
            f32::from(self.levels[input]) * self.scales[input / (BLOCK / 2)] + self.offset
        })
    }
}

fn eight_bits(weights: &[f32; BLOCK]) -> Block {
    let scale = largest_magnitude(weights) / 127.0;
    let inverse = reciprocal(scale);
    Block::new(scale, weights.map(|weight| nearest(weight * inverse) as i8))
}

/// The weight of largest magnitude becomes −8, the level that has no positive twin.
fn four_bits(weights: &[f32; BLOCK]) -> Block {
    let largest = largest_magnitude(weights);
    let extreme = (weights.iter().find(|weight| weight.abs() == largest)).unwrap_or(&largest);
    let scale = extreme / -8.0;
    let inverse = reciprocal(scale);
    let level = |weight: f32| (((weight * inverse + 8.5) as i32).min(15) - 8) as i8;
    Block::new(scale, weights.map(level))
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
