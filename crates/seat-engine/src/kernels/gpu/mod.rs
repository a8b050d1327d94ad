//! The ops on Burn's wgpu backend, in WGSL that stays within WebGPU's default limits.

mod matmul_plan;
mod shader;

use burn::backend::TensorMetadata;
use burn::backend::tensor::{FloatTensor, IntTensor};
use burn::backend::wgpu::{CubeBackend, CubeTensor};

use self::matmul_plan::MatmulPlan;
use self::shader::Shader;
use super::{AttentionShape, Finish, Kernels, NormKind, PANEL, Shard, Tile};

/// Decoding splits its few tiles to come near this many.
const ATTENTION_WORKGROUPS: usize = 512;

/// Windows resets a GPU after two seconds in one submission, so a matmul with more multiplications
/// than this ends its own. Burn submits the rest 32 dispatches at a time.
const LONG_MATMUL: u64 = 1 << 31;

impl Kernels for CubeBackend {
    fn packed_linear(
        input: FloatTensor<Self>,
        weights: IntTensor<Self>,
        output: FloatTensor<Self>,
        shard: Shard,
        finish: Finish,
    ) -> FloatTensor<Self> {
        let output = writable(output);
        let [rows, width] = output.shape().dims();
        let MatmulPlan {
            shader,
            workgroups,
            team,
        } = MatmulPlan::new(rows, shard);
        let [quads, first_panel, panels] = shard_parameters(shard);
        let parameters = [
            quads,
            first_panel,
            panels,
            rows,
            width / 4,
            finish as usize,
            team,
        ];
        shader.launch(&workgroups, &[&input, &weights, &output], &parameters);
        if (rows * shard.layout.inputs) as u64 * (panels * PANEL) as u64 > LONG_MATMUL {
            // A lost device shows at the next read.
            let _ = output.client.flush();
        }
        output
    }

    fn packed_lookup(
        ids: IntTensor<Self>,
        weights: IntTensor<Self>,
        output: FloatTensor<Self>,
        shard: Shard,
    ) -> FloatTensor<Self> {
        let output = writable(output);
        let shader = Shader::Lookup {
            format: shard.layout.format,
        };
        shader.launch(
            &[ids.shape()[0]],
            &[&ids, &weights, &output],
            &shard_parameters(shard),
        );
        output
    }

    fn normalize_rows(
        input: FloatTensor<Self>,
        affine: FloatTensor<Self>,
        norm: NormKind,
    ) -> FloatTensor<Self> {
        let [rows, width] = input.shape().dims();
        let output = empty_beside(&input, [rows, width]);
        let parameters = [
            width / 4,
            norm.centred.into(),
            norm.epsilon.to_bits() as usize,
        ];
        Shader::Norm.launch(&[rows], &[&input, &affine, &output], &parameters);
        output
    }

    fn store_keys_and_values(
        qkv: FloatTensor<Self>,
        rotation: FloatTensor<Self>,
        tiles: IntTensor<Self>,
        cache: FloatTensor<Self>,
        shape: AttentionShape,
    ) -> FloatTensor<Self> {
        let cache = writable(cache);
        let workgroups = [count(&tiles), shape.kv_heads];
        let tensors = [&qkv, &rotation, &tiles, &cache];
        Shader::Store {
            f16_cache: shape.f16_cache,
        }
        .launch(&workgroups, &tensors, &attention_parameters(shape, 1));
        cache
    }

    fn attend_to_cache(
        qkv: FloatTensor<Self>,
        rotation: FloatTensor<Self>,
        tiles: IntTensor<Self>,
        cache: FloatTensor<Self>,
        shape: AttentionShape,
    ) -> FloatTensor<Self> {
        let (tokens, head_size) = (qkv.shape()[0], shape.head_size);
        let attend = |splits: usize, output: &CubeTensor| {
            Shader::Attend {
                f16_cache: shape.f16_cache,
                head_size,
            }
            .launch(
                &[count(&tiles), shape.kv_heads, splits],
                &[&qkv, &rotation, &tiles, &cache, output],
                &attention_parameters(shape, splits),
            );
        };
        let output = empty_beside(&qkv, [tokens, shape.heads * head_size]);
        let splits = (ATTENTION_WORKGROUPS / (count(&tiles) * shape.kv_heads)).min(16);
        if splits < 4 {
            attend(1, &output);
        } else {
            let heads = tokens * shape.heads;
            let parts = empty_beside(&qkv, [heads * splits, head_size + 4]);
            attend(splits, &parts);
            Shader::Merge.launch(&[heads], &[&parts, &output], &[head_size / 4, splits]);
        }
        output
    }

    fn multiply_and_add(values: FloatTensor<Self>, rounds: usize) -> FloatTensor<Self> {
        let values = writable(values);
        let workgroups = values.shape()[1] / 4 / Shader::Peak.threads();
        Shader::Peak.launch(&[workgroups], &[&values], &[rounds]);
        values
    }
}

fn shard_parameters(shard: Shard) -> [usize; 3] {
    [shard.layout.inputs / 4, shard.first_panel, shard.panels]
}

fn attention_parameters(shape: AttentionShape, splits: usize) -> [usize; 6] {
    [
        shape.heads,
        shape.kv_heads,
        shape.head_size,
        shape.slots,
        shape.causal.into(),
        splits,
    ]
}

fn count(tiles: &CubeTensor) -> usize {
    tiles.shape()[0] * size_of::<u32>() / size_of::<Tile>()
}

fn writable(tensor: CubeTensor) -> CubeTensor {
    if tensor.can_mut() {
        tensor
    } else {
        tensor.copy()
    }
}

fn empty_beside(other: &CubeTensor, shape: [usize; 2]) -> CubeTensor {
    let handle = other.client.empty(shape[0] * shape[1] * size_of::<f32>());
    let (client, device) = (other.client.clone(), other.device.clone());
    CubeTensor::new_contiguous(client, device, shape.into(), handle, other.dtype)
}
