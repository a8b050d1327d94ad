//! From a checkpoint's tensors to the fused matrices of a layer.

use super::{Layer, Llama, LlamaConfig};
use crate::checkpoint::{Checkpoint, Loader, slices};
use crate::kernels::{AttentionShape, PANEL};
use crate::layers::{KvCache, Matrix, Norm};
use crate::{Device, Format, Result};

impl Llama {
    /// The cache holds `slots` tokens.
    pub async fn load(
        device: &Device,
        config: &LlamaConfig,
        checkpoint: &mut impl Checkpoint,
        format: Format,
        slots: usize,
    ) -> Result<Self> {
        let loader = &mut Loader {
            checkpoint,
            device,
            format,
        };
        let attention = config.attention(slots.next_multiple_of(PANEL));
        let embedding = vocabulary(loader, config, "model.embed_tokens.weight").await?;
        let mut layers = Vec::new();
        for index in 0..config.num_hidden_layers {
            layers.push(layer(loader, config, attention, index).await?);
            // Uploads that pile up would hold a second copy of the model.
            device.finish().await?;
        }
        let final_norm = norm(loader, config, "model.norm.weight").await?;
        let output = match config.tie_word_embeddings {
            true => None,
            false => Some(vocabulary(loader, config, "lm_head.weight").await?),
        };
        let exponent = |pair: usize| (2 * pair) as f32 / attention.head_size as f32;
        let pairs = 0..attention.head_size / 2;
        Ok(Self {
            device: device.clone(),
            vocabulary: config.vocab_size,
            attention,
            frequencies: pairs
                .map(|pair| config.rope_theta.powf(exponent(pair)).recip())
                .collect(),
            embedding,
            layers,
            final_norm,
            output,
        })
    }
}

/// Four bits do the most harm in these matrices, so they get at least eight.
async fn vocabulary(
    loader: &mut Loader<'_, impl Checkpoint>,
    config: &LlamaConfig,
    name: &str,
) -> Result<Matrix> {
    let format = match loader.format {
        Format::Q4_0 => Format::Q8_0,
        other => other,
    };
    let mut loader = Loader {
        checkpoint: &mut *loader.checkpoint,
        device: loader.device,
        format,
    };
    loader
        .matrix(name, [config.vocab_size, config.hidden_size])
        .await
}

async fn layer(
    loader: &mut Loader<'_, impl Checkpoint>,
    config: &LlamaConfig,
    attention: AttentionShape,
    index: usize,
) -> Result<Layer> {
    let name = |part: &str| format!("model.layers.{index}.{part}.weight");
    let (hidden, intermediate) = (config.hidden_size, config.intermediate_size);
    Ok(Layer {
        attention_norm: norm(loader, config, &name("input_layernorm")).await?,
        query_key_value: query_key_value(loader, attention, hidden, name).await?,
        cache: KvCache::new(loader.device, attention),
        attention_output: loader
            .matrix(&name("self_attn.o_proj"), [hidden, hidden])
            .await?,
        feed_forward_norm: norm(loader, config, &name("post_attention_layernorm")).await?,
        gate_and_up: gate_and_up(loader, [intermediate, hidden], name).await?,
        down: loader
            .matrix(&name("mlp.down_proj"), [hidden, intermediate])
            .await?,
    })
}

async fn norm(
    loader: &mut Loader<'_, impl Checkpoint>,
    config: &LlamaConfig,
    name: &str,
) -> Result<Norm> {
    let gain = loader.vector(name, config.hidden_size).await?;
    Ok(Norm::rms(loader.device, gain, config.rms_norm_eps))
}

async fn query_key_value(
    loader: &mut Loader<'_, impl Checkpoint>,
    attention: AttentionShape,
    hidden: usize,
    name: impl Fn(&str) -> String,
) -> Result<Matrix> {
    let size = attention.head_size;
    // The checkpoint rotates a head's two halves together; the kernels rotate neighbours.
    let paired = |row: usize| row / size * size + row % size / 2 + row % 2 * size / 2;
    let (queries, keys) = ([hidden, hidden], [attention.kv_heads * size, hidden]);
    let mut builder = loader.builder([attention.qkv_width(), hidden]);
    loader
        .append(
            &mut builder,
            &name("self_attn.q_proj"),
            queries,
            |_| 0.0,
            paired,
        )
        .await?;
    loader
        .append(
            &mut builder,
            &name("self_attn.k_proj"),
            keys,
            |_| 0.0,
            paired,
        )
        .await?;
    loader
        .append(
            &mut builder,
            &name("self_attn.v_proj"),
            keys,
            |_| 0.0,
            |row| row,
        )
        .await?;
    Ok(builder.finish())
}

async fn gate_and_up(
    loader: &mut Loader<'_, impl Checkpoint>,
    shape @ [rows, width]: [usize; 2],
    name: impl Fn(&str) -> String,
) -> Result<Matrix> {
    let mut builder = loader.builder([2 * rows, width]);
    for slice in slices(rows) {
        let gates = loader
            .checkpoint
            .rows(&name("mlp.gate_proj"), &shape, slice.clone())
            .await?;
        let ups = loader
            .checkpoint
            .rows(&name("mlp.up_proj"), &shape, slice)
            .await?;
        for (gates, ups) in gates.chunks(4 * width).zip(ups.chunks(4 * width)) {
            gates
                .chunks(width)
                .chain(ups.chunks(width))
                .for_each(|row| builder.push(row, 0.0));
        }
    }
    Ok(builder.finish())
}
