use super::{sum, vectors};
use crate::kernels::NormKind;

pub fn normalize(rows: &mut [f32], affine: &[f32], norm: NormKind) {
    let (gains, shifts) = affine.split_at(affine.len() / 2);
    let width = gains.len() as f32;
    for row in rows.chunks_exact_mut(gains.len()) {
        let mean = if norm.centred {
            sum(vectors(row)) / width
        } else {
            0.0
        };
        let variance = sum(vectors(row).map(|x| (x - mean) * (x - mean))) / width;
        let scale = (variance + norm.epsilon).sqrt().recip();
        for ((value, gain), shift) in row.iter_mut().zip(gains).zip(shifts) {
            *value = (*value - mean) * scale * gain + shift;
        }
    }
}
