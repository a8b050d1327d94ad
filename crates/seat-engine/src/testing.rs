//! What the unit tests share.

use std::sync::LazyLock;

use futures::executor::block_on;
use proptest::test_runner::{Config, RngSeed};

use crate::{Adapter, Device};

/// The CPU, and whichever WebGPU adapter the machine has. `./dev test` installs a software one.
pub static DEVICES: LazyLock<[(&str, Device); 2]> = LazyLock::new(|| {
    let gpu = block_on(async { Adapter::find().await?.open().await });
    [("CPU", Device::cpu()), ("WebGPU", gpu.unwrap())]
});

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

#[track_caller]
pub fn assert_close(found: &[f32], expected: &[f32], tolerance: f32, context: &str) {
    assert_eq!(found.len(), expected.len(), "{context}");
    for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!(
            (found - expected).abs() <= tolerance,
            "{context}: {found} is not {expected} at {index}"
        );
    }
}
