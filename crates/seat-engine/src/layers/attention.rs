//! Grouped-query attention with rotary positions, over a cache that sequences can share.

use burn::backend::Dispatch;
use burn::tensor::{Int, Tensor};

use crate::kernels::{AttentionShape, BLOCK, Kernels, Run, TILE_ROWS};
use crate::{Device, Error, Result};

/// One layer's keys and values.
pub struct KvCache {
    /// Absent only while a kernel owns it, which lets the kernel write in place.
    tensor: Option<Tensor<1>>,
}

impl KvCache {
    pub fn new(device: &Device, shape: AttentionShape) -> Self {
        Self {
            tensor: Some(Tensor::zeros([shape.cache_len()], &device.burn)),
        }
    }
}

/// What all layers need to know about the tokens of one forward pass. It is uploaded once.
pub struct Pass {
    shape: AttentionShape,
    tiles: Tensor<1, Int>,
    rotation: Tensor<2>,
}

impl Pass {
    /// `frequencies` gives radians for each position and pair of features. Zeros rotate nothing.
    pub fn new(device: &Device, shape: AttentionShape, runs: &[Run], frequencies: &[f32]) -> Self {
        let rotation: Vec<f32> = (runs.iter().flat_map(Run::positions))
            .flat_map(|position| frequencies.iter().map(move |step| position as f32 * step))
            .flat_map(|angle| [angle.cos(), angle.sin()])
            .collect();
        let size = [rotation.len() / shape.head_size, shape.head_size];
        let tiles = device.words(bytemuck::cast_slice(&shape.tiles(runs)).to_vec());
        Self {
            shape,
            tiles,
            rotation: device.floats(rotation, size),
        }
    }

    /// `qkv` has each token's queries, keys and values. Returns `[tokens, heads × head size]`.
    pub fn attend(&self, qkv: Tensor<2>, cache: &mut KvCache) -> Tensor<2> {
        assert_eq!(
            qkv.dims(),
            [self.rotation.dims()[0], self.shape.qkv_width()]
        );
        let qkv = qkv.into_dispatch();
        let rotation = self.rotation.clone().into_dispatch();
        let tiles = self.tiles.clone().into_dispatch();
        let stored = Dispatch::store_keys_and_values(
            qkv.clone(),
            rotation.clone(),
            tiles.clone(),
            cache
                .tensor
                .take()
                .expect("the cache was put back")
                .into_dispatch(),
            self.shape,
        );
        cache.tensor = Some(Tensor::from_dispatch(stored.clone()));
        Tensor::from_dispatch(Dispatch::attend_to_cache(
            qkv, rotation, tiles, stored, self.shape,
        ))
    }

    /// Refuses a transformer whose sizes the kernels cannot take.
    pub fn check_sizes(
        hidden: usize,
        intermediate: usize,
        heads: usize,
        kv_heads: usize,
    ) -> Result<()> {
        let divides = |part: usize, whole: usize| whole > 0 && whole.is_multiple_of(part);
        let supported = divides(BLOCK, intermediate)
            && divides(heads, hidden)
            && matches!(hidden / heads, 32 | 64 | 128)
            && divides(kv_heads, heads)
            && heads / kv_heads <= TILE_ROWS;
        supported.then_some(()).ok_or_else(|| {
            Error::Unsupported(format!(
                "it has widths {hidden} and {intermediate}, with {heads} and {kv_heads} heads"
            ))
        })
    }
}
