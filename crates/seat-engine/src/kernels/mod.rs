//! The engine's own ops, as a Burn backend extension with a WebGPU and a CPU implementation.
//!
//! All tensors are contiguous. An op that takes its `output` or `cache` updates and returns it.

mod attention_plan;
mod block;
mod cpu;
mod gpu;
mod packing;

use burn::backend::tensor::{FloatTensor, IntTensor};
use burn::backend::{Backend, backend_extension};

pub use attention_plan::{AttentionShape, Run, TILE_ROWS, Tile};
pub use block::Block;
pub use packing::{BLOCK, Format, Layout, PANEL, Row};

#[backend_extension(Cube, Flex)]
pub trait Kernels: Backend {
    /// `activation(input · weightsᵀ + bias)`, for `input` of shape `[rows, inputs]`.
    fn packed_linear(
        input: FloatTensor<Self>,
        weights: IntTensor<Self>,
        output: FloatTensor<Self>,
        shard: Shard,
        finish: Finish,
    ) -> FloatTensor<Self>;

    /// Adds the matrix row named by each id to `output`, passing over ids outside the shard.
    fn packed_lookup(
        ids: IntTensor<Self>,
        weights: IntTensor<Self>,
        output: FloatTensor<Self>,
        shard: Shard,
    ) -> FloatTensor<Self>;

    /// Normalises each row, then scales and shifts it by the two rows of `affine`.
    fn normalize_rows(
        input: FloatTensor<Self>,
        affine: FloatTensor<Self>,
        norm: NormKind,
    ) -> FloatTensor<Self>;

    /// Rotates the keys of `qkv` and stores them, with its values, in the slots that `tiles` name.
    /// `rotation` has a cosine and a sine for each token and pair of a head's features.
    fn store_keys_and_values(
        qkv: FloatTensor<Self>,
        rotation: FloatTensor<Self>,
        tiles: IntTensor<Self>,
        cache: FloatTensor<Self>,
        shape: AttentionShape,
    ) -> FloatTensor<Self>;

    /// Rotates the queries of `qkv` and attends to the cache: `[rows, heads × head size]`.
    fn attend_to_cache(
        qkv: FloatTensor<Self>,
        rotation: FloatTensor<Self>,
        tiles: IntTensor<Self>,
        cache: FloatTensor<Self>,
        shape: AttentionShape,
    ) -> FloatTensor<Self>;

    /// For finding a GPU's peak. Each `x` of one row begins `CHAINS` chains of `rounds` steps
    /// `y × x + x`, and becomes their sum.
    fn multiply_and_add(values: FloatTensor<Self>, rounds: usize) -> FloatTensor<Self>;
}

pub const CHAINS: usize = 8;

/// The rows of a matrix that lie in one buffer.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    pub layout: Layout,
    pub first_panel: usize,
    pub panels: usize,
    /// The CPU may round for speed: `f32` weights and their inputs to 16 bits, and the inputs of
    /// other weights to 8, as llama.cpp does.
    pub may_round: bool,
}

/// What a matmul does with its sums. The numbers are those in `finish.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Store = 0,
    /// Adds to what the output holds: a residual connection.
    Add = 1,
    Gelu = 2,
    /// `silu(gate) × up`, where each panel has four gates and then their four ups.
    SwiGlu = 3,
}

#[derive(Clone, Copy, Debug)]
pub struct NormKind {
    /// Layer norm subtracts the mean; RMS norm does not.
    pub centred: bool,
    pub epsilon: f32,
}
