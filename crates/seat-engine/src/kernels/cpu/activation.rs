//! Activation functions, with the same formulas as `finish.wgsl`.

use wide::f32x4;

pub fn silu(x: f32x4) -> f32x4 {
    x / (f32x4::ONE + (-x).fast_min(f32x4::splat(80.0)).exp())
}

/// `x Φ(x)`, with formula 7.1.26 of Abramowitz and Stegun for the error function (within 1.5e-7).
pub fn gelu(x: f32x4) -> f32x4 {
    let z = x.abs() * std::f32::consts::FRAC_1_SQRT_2;
    let t = f32x4::ONE / (z * 0.327_591_1 + 1.0);
    let series = ((((t * 1.061_405_4 - 1.453_152) * t + 1.421_413_7) * t - 0.284_496_74) * t
        + 0.254_829_6)
        * t;
    let erf = f32x4::ONE - series * (-z * z).exp();
    (x + x.abs() * erf) * 0.5
}
