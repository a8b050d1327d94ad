//! The ops on Burn's CPU backend, in 128-bit SIMD. Outside a browser, products use AVX2 if they can.

mod activation;
mod attention;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod linear;
mod norm;
mod q16;
mod quantized;
#[cfg(target_arch = "wasm32")]
mod relaxed;
mod tile;

use burn::backend::tensor::{FloatTensor, IntTensor};
use burn::backend::{Flex, TensorMetadata};
use burn::tensor::DType;
use wide::f32x4;

use super::{AttentionShape, Finish, Kernels, NormKind, Shard};

impl Kernels for Flex {
    fn packed_linear(
        input: FloatTensor<Self>,
        weights: IntTensor<Self>,
        mut output: FloatTensor<Self>,
        shard: Shard,
        finish: Finish,
    ) -> FloatTensor<Self> {
        linear::multiply(
            floats(&input),
            words(&weights),
            floats_mut(&mut output),
            shard,
            finish,
        );
        output
    }

    fn packed_lookup(
        ids: IntTensor<Self>,
        weights: IntTensor<Self>,
        mut output: FloatTensor<Self>,
        shard: Shard,
    ) -> FloatTensor<Self> {
        linear::look_up(words(&ids), words(&weights), floats_mut(&mut output), shard);
        output
    }

    fn normalize_rows(
        mut input: FloatTensor<Self>,
        affine: FloatTensor<Self>,
        norm: NormKind,
    ) -> FloatTensor<Self> {
        norm::normalize(floats_mut(&mut input), floats(&affine), norm);
        input
    }

    fn store_keys_and_values(
        qkv: FloatTensor<Self>,
        rotation: FloatTensor<Self>,
        tiles: IntTensor<Self>,
        mut cache: FloatTensor<Self>,
        shape: AttentionShape,
    ) -> FloatTensor<Self> {
        tokens(&qkv, &rotation, &tiles, shape).store(floats_mut(&mut cache));
        cache
    }

    fn attend_to_cache(
        qkv: FloatTensor<Self>,
        rotation: FloatTensor<Self>,
        tiles: IntTensor<Self>,
        cache: FloatTensor<Self>,
        shape: AttentionShape,
    ) -> FloatTensor<Self> {
        let size = [qkv.shape()[0], shape.heads * shape.head_size];
        let mut output = FlexTensor::zeros(size.into(), DType::F32);
        tokens(&qkv, &rotation, &tiles, shape).attend(floats(&cache), floats_mut(&mut output));
        output
    }

    fn multiply_and_add(_: FloatTensor<Self>, _: usize) -> FloatTensor<Self> {
        unreachable!("only a GPU's peak is measured")
    }
}

type FlexTensor = FloatTensor<Flex>;

fn tokens<'a>(
    qkv: &'a FlexTensor,
    rotation: &'a FlexTensor,
    tiles: &'a FlexTensor,
    shape: AttentionShape,
) -> attention::Tokens<'a> {
    let tiles = bytemuck::cast_slice(words(tiles));
    attention::Tokens {
        qkv: floats(qkv),
        rotation: floats(rotation),
        tiles,
        shape,
    }
}

fn floats(tensor: &FlexTensor) -> &[f32] {
    tensor
        .as_slice()
        .expect("the engine's tensors are contiguous")
}

fn words(tensor: &FlexTensor) -> &[u32] {
    bytemuck::cast_slice(
        tensor
            .as_slice::<i32>()
            .expect("the engine's tensors are contiguous"),
    )
}

/// Copies first if another tensor shares the storage.
fn floats_mut(tensor: &mut FlexTensor) -> &mut [f32] {
    assert_eq!(
        floats(tensor).len(),
        tensor.storage::<f32>().len(),
        "outputs are not views"
    );
    tensor.storage_mut()
}

/// The values, whose count is a multiple of four, as vectors.
fn vectors(values: &[f32]) -> impl Iterator<Item = f32x4> {
    values
        .as_chunks()
        .0
        .iter()
        .map(|&four| f32x4::from_array(four))
}

fn sum(vectors: impl Iterator<Item = f32x4>) -> f32 {
    vectors
        .fold(f32x4::ZERO, |sum, vector| sum + vector)
        .reduce_add()
}

fn largest(vectors: impl Iterator<Item = f32x4>) -> f32 {
    vectors
        .fold(f32x4::splat(f32::MIN), f32x4::fast_max)
        .reduce_max()
}

pub(super) fn largest_magnitude(values: &[f32]) -> f32 {
    largest(vectors(values).map(f32x4::abs))
}
