//! The real models against PyTorch's outputs, on the CPU and on WebGPU.

mod gguf;
mod gguf_case;
mod llama;
mod minilm;

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::LazyLock;

use futures::executor::block_on;
use seat_engine::checkpoint::Safetensors;
use seat_engine::{Adapter, Device};
use seat_protocol::catalogue::{Model, ModelFile};
use serde::de::DeserializeOwned;

static GPU: LazyLock<Device> = LazyLock::new(|| {
    block_on(async { Adapter::find().await?.open().await }).expect("a WebGPU adapter")
});

fn path(model: &Model, file: &ModelFile) -> PathBuf {
    let folder = std::env::var_os("SEAT_MODELS_DIR").expect("./dev test sets SEAT_MODELS_DIR");
    PathBuf::from(folder).join(model.path(file))
}

/// A model's config, tokenizer and weights.
fn files(model: &Model) -> (Vec<u8>, Vec<u8>, Safetensors<File>) {
    let read = |file: &Option<ModelFile>| {
        fs::read(path(model, file.as_ref().expect("no GGUF")))
            .expect("./dev test downloads the models")
    };
    let weights = File::open(path(model, &model.weights)).expect("./dev test downloads the models");
    let weights = block_on(Safetensors::open(weights, model.weights.bytes)).expect("a whole file");
    (read(&model.config), read(&model.tokenizer), weights)
}

fn cases<T: DeserializeOwned>(lines: &str) -> Vec<T> {
    lines
        .lines()
        .map(|line| serde_json::from_str(line).expect("a valid fixture"))
        .collect()
}
