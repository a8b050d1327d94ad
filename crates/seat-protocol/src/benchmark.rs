//! Measuring a device on generated weights.

use serde::{Deserialize, Serialize};

/// The model whose sizes the weights take. They are held as its file in the catalogue mostly is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    #[serde(rename = "135m")]
    SmolLm135M,
    #[serde(rename = "1b")]
    Llama1B,
    #[serde(rename = "8b")]
    Llama8B,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rates {
    pub prefill_tokens_per_s: f64,
    /// Of the layers' matmuls, over the whole prefill's time.
    pub prefill_gflops: f64,
    /// What a GPU reaches in `f32` with nothing but multiplying and adding.
    pub peak_gflops: Option<f64>,
    pub decode_tokens_per_s: f64,
    /// Over five samples that are decoded together.
    pub five_samples_tokens_per_s: f64,
}
