//! MiniLM and Llama on Burn: weights, tokenizers, kernels and sampling.
//!
//! The models are written once, over the ops in `kernels`, which have a WebGPU and a CPU
//! implementation. This crate knows nothing of values or annotators.

// Everything runs on one thread, so the futures need no `Send` bound.
#![allow(async_fn_in_trait)]

mod batches;
pub mod benchmark;
mod chat;
pub mod checkpoint;
mod decoding;
mod device;
mod embedder;
mod error;
mod kernels;
mod language_model;
mod layers;
mod llama;
mod minilm;
mod self_check;
#[cfg(test)]
mod testing;
mod tokenizer;

pub use decoding::{ListGrammar, Sampling, Stop};
pub use device::{Adapter, Device};
pub use embedder::{Embedder, Precision};
pub use error::{Error, Result};
pub use kernels::Format;
pub use language_model::LanguageModel;
pub use llama::LlamaConfig;
pub use tokenizer::Tokenizer;

/// Hears, between chunks of long work, which fraction is done. An error stops the work.
pub trait Watcher: AsyncFnMut(f64) -> Result<()> {}
impl<F: AsyncFnMut(f64) -> Result<()>> Watcher for F {}

/// The watcher for work that nobody follows.
pub async fn unwatched(_done: f64) -> Result<()> {
    Ok(())
}
