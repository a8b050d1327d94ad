//! Where weights come from. A file format is one implementation of [`Checkpoint`].

mod float;
mod gguf;
mod loader;
mod safetensors;
mod synthetic;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

use self::float::{Float, check_finite};
pub use self::gguf::Gguf;
pub(crate) use self::gguf::{ROPE_FACTORS, Vocabulary};
pub(crate) use self::loader::{Loader, slices};
pub use self::safetensors::Safetensors;
pub use self::synthetic::Synthetic;
use crate::kernels::Block;
use crate::{Error, Format, Result};

/// Weights by their names in Hugging Face's checkpoints.
pub trait Checkpoint {
    /// Whether positions rotate a head's two halves together, or else its neighbouring features.
    const ROTATES_HALVES: bool = true;

    /// Some rows of a tensor, which must have this shape. A vector's rows are single numbers.
    async fn rows(&mut self, name: &str, shape: &[usize], rows: Range<usize>) -> Result<Vec<f32>>;

    /// The format that holds a tensor as it is, if it comes quantized.
    fn format_of(&self, _name: &str) -> Option<Format> {
        None
    }

    /// Some rows of a tensor that has a format.
    async fn blocks(
        &mut self,
        name: &str,
        _shape: &[usize],
        _rows: Range<usize>,
    ) -> Result<Vec<Block>> {
        unreachable!("{name} is in floating point")
    }
}

/// A file that is read in pieces, as it may be larger than wasm's memory.
pub trait ByteSource {
    async fn read_at(&mut self, offset: u64, length: usize) -> Result<Vec<u8>>;
}

impl ByteSource for File {
    async fn read_at(&mut self, offset: u64, length: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        let read = self
            .seek(SeekFrom::Start(offset))
            .and_then(|_| self.read_exact(&mut bytes));
        read.map(|()| bytes)
            .map_err(|error| Error::Unreadable(error.to_string()))
    }
}

impl ByteSource for &[u8] {
    async fn read_at(&mut self, offset: u64, length: usize) -> Result<Vec<u8>> {
        Ok(self[offset as usize..][..length].to_vec())
    }
}

pub(crate) fn parse_config<T: serde::de::DeserializeOwned>(
    json: &[u8],
    architecture: &str,
) -> Result<T> {
    let damaged = |error| Error::Damaged(format!("config.json: {error}"));
    let config: serde_json::Value = serde_json::from_slice(json).map_err(damaged)?;
    let found = &config["model_type"];
    if found != architecture {
        return Err(Error::Unsupported(format!(
            "its type is {found}, not \"{architecture}\""
        )));
    }
    serde_json::from_value(config).map_err(damaged)
}
