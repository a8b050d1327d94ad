//! Weights in floating point.

use half::{bf16, f16};

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Float {
    F32,
    F16,
    Bf16,
}

impl Float {
    pub fn bytes(self) -> usize {
        if self == Self::F32 { 4 } else { 2 }
    }

    pub fn decode(self, bytes: &[u8]) -> Vec<f32> {
        match self {
            Self::F32 => decode(bytes, f32::from_le_bytes),
            Self::F16 => decode(bytes, |pair| f16::from_le_bytes(pair).to_f32()),
            Self::Bf16 => decode(bytes, |pair| bf16::from_le_bytes(pair).to_f32()),
        }
    }
}

fn decode<const BYTES: usize>(bytes: &[u8], number: impl Fn([u8; BYTES]) -> f32) -> Vec<f32> {
    (bytes.as_chunks().0.iter().map(|&chunk| number(chunk))).collect()
}

/// Packing would turn infinities into ordinary numbers.
pub fn check_finite(name: &str, are_finite: impl Iterator<Item = bool>) -> Result<()> {
    // Unlike `all`, counting vectorises.
    match are_finite.filter(|is_finite| !is_finite).count() {
        0 => Ok(()),
        _ => Err(Error::Damaged(format!(
            "{name} holds something that is not a number"
        ))),
    }
}
