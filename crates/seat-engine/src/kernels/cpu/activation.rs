//! Activation functions, with the same formulas as `finish.wgsl`.

use bytemuck::cast;
use wide::{f32x4, i32x4};

use crate::kernels::block::ROUNDER;

pub fn silu(x: f32x4) -> f32x4 {
    x / (f32x4::ONE + exp(-x))
}

/// `x Φ(x)`, with formula 7.1.26 of Abramowitz and Stegun for the error function (within 1.5e-7).
pub fn gelu(x: f32x4) -> f32x4 {
    let z = x.abs() * std::f32::consts::FRAC_1_SQRT_2;
    let t = f32x4::ONE / (z * 0.327_591_1 + 1.0);
    let series = ((((t * 1.061_405_4 - 1.453_152) * t + 1.421_413_7) * t - 0.284_496_74) * t
        + 0.254_829_6)
        * t;
    let erf = f32x4::ONE - series * exp(-z * z);
    (x + x.abs() * erf) * 0.5
}

/// `eˣ` to five digits, with `x` held between −80 and 80. With `wide`'s, which also handles
/// infinities and subnormal results, attention takes a quarter longer.
pub fn exp(x: f32x4) -> f32x4 {
    // A polynomial for 2ˣ between −½ and ½, highest power first.
    const TERMS: [f32; 6] = [
        1.327_647e-3,
        9.675_541e-3,
        5.550_713e-2,
        0.240_221_2,
        0.693_146_96,
        1.0,
    ];
    let held = x.fast_max(f32x4::splat(-80.0)).fast_min(f32x4::splat(80.0));
    let power = held * std::f32::consts::LOG2_E;
    let whole = power + ROUNDER;
    let fraction = power - (whole - ROUNDER);
    let series = TERMS[1..]
        .iter()
        .fold(f32x4::splat(TERMS[0]), |sum, &term| sum * fraction + term);
    series * cast::<i32x4, f32x4>((cast::<_, i32x4>(whole) + 127) << 23)
}

#[test]
fn exp_is_accurate_over_its_range() {
    for x in (-8000..8000).map(|step| step as f32 / 100.0) {
        assert!(
            (exp(f32x4::splat(x)).to_array()[0] / x.exp() - 1.0).abs() < 1e-5,
            "{x}"
        );
    }
}
