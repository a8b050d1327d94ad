//! Streams a checkpoint's tensors onto a device.

use std::ops::Range;

use super::Checkpoint;
use crate::kernels::{BLOCK, Block, Row};
use crate::layers::{Matrix, MatrixBuilder};
use crate::{Device, Format, Result};

pub struct Loader<'a, C> {
    pub checkpoint: &'a mut C,
    pub device: &'a Device,
    /// For tensors in floating point.
    pub format: Format,
}

/// The ranges of rows that are read at once. Each holds whole heads.
pub fn slices(rows: usize) -> impl Iterator<Item = Range<usize>> {
    const SLICE_ROWS: usize = 1024;
    (0..rows)
        .step_by(SLICE_ROWS)
        .map(move |first| first..rows.min(first + SLICE_ROWS))
}

/// Some rows of a matrix, with its width.
pub enum Slice {
    Floats(Vec<f32>, usize),
    Blocks(Vec<Block>, usize),
}

impl Slice {
    pub fn row(&self, index: usize) -> Row<'_> {
        match self {
            Self::Floats(weights, width) => Row::Floats(&weights[index * width..][..*width]),
            Self::Blocks(blocks, width) => {
                Row::Blocks(&blocks[index * width / BLOCK..][..width / BLOCK])
            }
        }
    }
}

impl<C: Checkpoint> Loader<'_, C> {
    pub async fn vector(&mut self, name: &str, length: usize) -> Result<Vec<f32>> {
        self.checkpoint.rows(name, &[length], 0..length).await
    }

    /// What a tensor will be held as.
    pub fn format_of(&self, name: &str) -> Format {
        self.checkpoint.format_of(name).unwrap_or(self.format)
    }

    /// A matrix without biases.
    pub async fn matrix(&mut self, name: &str, shape: [usize; 2]) -> Result<Matrix> {
        let mut builder = MatrixBuilder::new(self.device, self.format_of(name), shape);
        (self.append(&mut builder, name, shape, |_| 0.0, |row| row)).await?;
        Ok(builder.finish())
    }

    /// Adds a tensor's rows, in an order that `source_row` may shuffle within each head.
    pub async fn append(
        &mut self,
        builder: &mut MatrixBuilder,
        name: &str,
        shape: [usize; 2],
        bias: impl Fn(usize) -> f32,
        source_row: impl Fn(usize) -> usize,
    ) -> Result<()> {
        for rows in slices(shape[0]) {
            let slice = self
                .slice(builder.format(), name, shape, rows.clone())
                .await?;
            for row in rows.clone().map(&source_row) {
                builder.push(slice.row(row - rows.start), bias(row));
                // Uploads that pile up would hold a second copy of the model.
                if builder.is_between_shards() {
                    self.device.finish().await?;
                }
            }
        }
        Ok(())
    }

    /// For a matrix in `format`.
    pub async fn slice(
        &mut self,
        format: Format,
        name: &str,
        shape: [usize; 2],
        rows: Range<usize>,
    ) -> Result<Slice> {
        Ok(if self.checkpoint.format_of(name) == Some(format) {
            Slice::Blocks(self.checkpoint.blocks(name, &shape, rows).await?, shape[1])
        } else {
            Slice::Floats(self.checkpoint.rows(name, &shape, rows).await?, shape[1])
        })
    }
}
