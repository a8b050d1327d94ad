//! Where weights come from. A file format is one implementation of [`Checkpoint`].

mod safetensors;
mod synthetic;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

pub use self::safetensors::Safetensors;
pub use self::synthetic::Synthetic;
use crate::layers::{Matrix, MatrixBuilder};
use crate::{Device, Error, Format, Result};

/// Weights by their names in Hugging Face's checkpoints.
pub trait Checkpoint {
    /// Some rows of a tensor, which must have this shape. A vector's rows are single numbers.
    async fn rows(&mut self, name: &str, shape: &[usize], rows: Range<usize>) -> Result<Vec<f32>>;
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

/// Streams a checkpoint's tensors onto a device.
pub(crate) struct Loader<'a, C> {
    pub checkpoint: &'a mut C,
    pub device: &'a Device,
    pub format: Format,
}

/// The ranges of rows that are read at once. Each holds whole heads.
pub(crate) fn slices(rows: usize) -> impl Iterator<Item = Range<usize>> {
    const SLICE_ROWS: usize = 1024;
    (0..rows)
        .step_by(SLICE_ROWS)
        .map(move |first| first..rows.min(first + SLICE_ROWS))
}

impl<C: Checkpoint> Loader<'_, C> {
    pub async fn vector(&mut self, name: &str, length: usize) -> Result<Vec<f32>> {
        self.checkpoint.rows(name, &[length], 0..length).await
    }

    pub fn builder(&self, shape: [usize; 2]) -> MatrixBuilder {
        MatrixBuilder::new(self.device, self.format, shape)
    }

    /// A matrix without biases.
    pub async fn matrix(&mut self, name: &str, shape: [usize; 2]) -> Result<Matrix> {
        let mut builder = self.builder(shape);
        self.append(&mut builder, name, shape, |_| 0.0, |row| row)
            .await?;
        Ok(builder.finish())
    }

    /// Adds a tensor's rows, in an order that `source_row` may shuffle within each head.
    pub async fn append(
        &mut self,
        builder: &mut MatrixBuilder,
        name: &str,
        shape @ [rows, width]: [usize; 2],
        bias: impl Fn(usize) -> f32,
        source_row: impl Fn(usize) -> usize,
    ) -> Result<()> {
        for slice in slices(rows) {
            let weights = self.checkpoint.rows(name, &shape, slice.clone()).await?;
            for row in slice.clone().map(&source_row) {
                builder.push(&weights[(row - slice.start) * width..][..width], bias(row));
            }
        }
        Ok(())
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
