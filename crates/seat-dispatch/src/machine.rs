//! How many workers a machine can bear.

use seat_protocol::{Quantization, catalogue::CATALOGUE};

use crate::Assignment;

/// More would mostly wait for the memory bus, and for the front end.
const MOST_IN_A_BROWSER: usize = 8;
const MOST_IN_A_SHELL: usize = 16;
/// Only Chromium tells.
const ASSUMED_GIGABYTES: f64 = 4.0;
const BYTES_IN_A_SHELL: u64 = 6_000_000_000;
/// A worker's code, its buffers and its cache of keys and values.
const BYTES_BESIDE_WEIGHTS: u64 = 200_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Machine {
    /// The main one included.
    pub workers: usize,
    /// For all of them together. The main worker runs even if it needs more.
    pub bytes: u64,
}

impl Machine {
    /// From `hardwareConcurrency` and `deviceMemory`. A quarter of the cores and half the memory
    /// stay free for the page and for other programs.
    pub fn of_browser(cores: usize, gigabytes: Option<f64>) -> Self {
        Self {
            workers: (cores - cores / 4).min(MOST_IN_A_BROWSER),
            bytes: (gigabytes.unwrap_or(ASSUMED_GIGABYTES) * f64::from(1 << 29)) as u64,
        }
    }

    pub fn of_shell(cores: usize) -> Self {
        Self {
            workers: cores.min(MOST_IN_A_SHELL),
            bytes: BYTES_IN_A_SHELL,
        }
    }
}

/// A generous estimate of what a worker's two models take, at their peak while loading.
#[derive(Clone, Copy, Default)]
pub(crate) struct Memory {
    pub embedder: u64,
    pub language_model: u64,
}

impl Memory {
    pub fn of(assignment: &Assignment) -> Self {
        let engine = &assignment.engine;
        // Files of 16-bit weights double when they are held in `f32`.
        let halves = match engine.quantization {
            Quantization::F32 => 5,
            Quantization::Q8_0 | Quantization::Q4_0 => 3,
        };
        Self {
            embedder: CATALOGUE.embedder(engine.embedder).bytes() * 3 / 2,
            language_model: assignment.language_model_bytes * halves / 2,
        }
    }

    /// A wasm worker never gives memory back.
    pub fn grown_to(self, other: Self) -> Self {
        Self {
            embedder: self.embedder.max(other.embedder),
            language_model: self.language_model.max(other.language_model),
        }
    }

    pub fn bytes(self) -> u64 {
        BYTES_BESIDE_WEIGHTS + self.embedder + self.language_model
    }
}
