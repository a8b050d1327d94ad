//! How much memory a language model takes once it is loaded.

use serde::{Deserialize, Serialize};

use crate::Quantization;

/// Where WebAssembly's addresses end.
const WASM_BYTES: u64 = 1 << 32;
/// MiniLM, the tokenizers, and what loading and one pass need.
const WORKING_BYTES: u64 = 400_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Footprint {
    pub parameters: u64,
    /// Those that come in floating point, and are held as a person chooses.
    pub float_parameters: u64,
    /// Of the others, as the engine packs them: five and six bits become eight.
    pub packed_bytes: u64,
    /// Of the keys and values of the longest prompt and its replies, in `f32`.
    pub cache_bytes: u64,
}

impl Footprint {
    pub fn memory(self, quantization: Quantization, on_gpu: bool) -> u64 {
        let bytes_per_block = match quantization {
            Quantization::F32 => 128,
            Quantization::Q8_0 => 34,
            Quantization::Q4_0 => 18,
        };
        let floats = self.float_parameters / 32 * bytes_per_block;
        let has_f16_cache = on_gpu && quantization != Quantization::F32;
        let cache = self.cache_bytes / if has_f16_cache { 2 } else { 1 };
        floats + self.packed_bytes + cache + WORKING_BYTES
    }

    /// Why a browser cannot run it on the CPU, to follow the model's name.
    pub fn too_large_for_wasm(self, quantization: Quantization) -> Option<String> {
        let memory = self.memory(quantization, false);
        (memory > WASM_BYTES).then(|| {
            format!(
                "needs {} of memory, and a browser gives the CPU at most {}. It needs a graphics card.",
                size(memory),
                size(WASM_BYTES)
            )
        })
    }
}

/// "808 MB" or "4.9 GB"
pub fn size(bytes: u64) -> String {
    match bytes as f64 {
        bytes @ ..999_500.0 => format!("{:.0} kB", (bytes / 1e3).ceil()),
        bytes @ ..999_500_000.0 => format!("{:.0} MB", bytes / 1e6),
        bytes => format!("{:.1} GB", bytes / 1e9),
    }
}
