//! What a person chooses about the engine.

use seat_core::EmbedderChoice;
use serde::{Deserialize, Serialize};

use crate::catalogue;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineChoice {
    pub device: DeviceChoice,
    /// The name of a language model in the catalogue, or of one from disk.
    pub model: String,
    pub quantization: Quantization,
    /// Follows the project.
    #[serde(default, skip_serializing_if = "EmbedderChoice::is_english")]
    pub embedder: EmbedderChoice,
}

impl Default for EngineChoice {
    fn default() -> Self {
        Self {
            device: DeviceChoice::default(),
            model: catalogue::DEFAULT_LANGUAGE_MODEL.to_owned(),
            quantization: Quantization::default(),
            embedder: EmbedderChoice::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeviceChoice {
    /// WebGPU on a hardware adapter that passes the kernel check, and otherwise the CPU.
    #[default]
    Auto,
    /// WebGPU on any adapter, even a software one. Jobs fail where there is none.
    Gpu,
    Cpu,
}

/// How the language model's weights are held. MiniLM always stays in `f32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantization {
    F32,
    #[default]
    Q8_0,
    Q4_0,
}
