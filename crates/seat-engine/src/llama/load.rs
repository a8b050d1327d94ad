//! From a checkpoint's tensors to the fused matrices of a layer.

use super::{Layer, Llama, LlamaConfig};
use crate::checkpoint::{Checkpoint, Loader, ROPE_FACTORS, slices};
use crate::kernels::{AttentionShape, PANEL};
use crate::layers::{KvCache, Matrix, MatrixBuilder, Norm};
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
        let attention = AttentionShape {
            f16_cache: !device.is_cpu && format != Format::F32,
            ..config.attention(slots.next_multiple_of(PANEL))
        };
        let embedding = vocabulary(loader, config, "model.embed_tokens.weight").await?;
        let mut layers = Vec::new();
        for index in 0..config.num_hidden_layers {
            layers.push(layer(loader, config, attention, index).await?);
        }
        let final_norm = norm(loader, config, "model.norm.weight").await?;
        let output = match config.tie_word_embeddings {
            true => None,
            false => Some(vocabulary(loader, config, "lm_head.weight").await?),
        };
        let exponent = |pair: usize| (2 * pair) as f32 / attention.head_size as f32;
        let pairs = attention.head_size / 2;
        let factors = match config.has_rope_factors {
            true => loader.vector(ROPE_FACTORS, pairs).await?,
            false => vec![1.0; pairs],
        };
        Ok(Self {
            device: device.clone(),
            vocabulary: config.vocab_size,
            tokens_per_pass: device
                .tokens_per_pass(2 * config.intermediate_size * config.hidden_size),
            attention,
            frequencies: (factors.iter().enumerate())
                .map(|(pair, factor)| config.rope_theta.powf(exponent(pair)).recip() / factor)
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
        Format::Q4_0 | Format::Q4Offset => Format::Q8_0,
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

async fn query_key_value<C: Checkpoint>(
    loader: &mut Loader<'_, C>,
    attention: AttentionShape,
    hidden: usize,
    name: impl Fn(&str) -> String,
) -> Result<Matrix> {
    let (size, keys) = (
        attention.head_size,
        attention.kv_heads * attention.head_size,
    );
    // The kernels rotate neighbours.
    let paired = |row: usize| row / size * size + row % size / 2 + row % 2 * size / 2;
    let parts = [("q", hidden, true), ("k", keys, true), ("v", keys, false)].map(
        |(part, rows, is_rotated)| {
            let name = name(&format!("self_attn.{part}_proj"));
            (
                loader.format_of(&name),
                name,
                rows,
                is_rotated && C::ROTATES_HALVES,
            )
        },
    );
    // Parts in one format share a buffer, and so a dispatch.
    let mut matrices = Vec::new();
    for alike in parts.chunk_by(|a, b| a.0 == b.0) {
        let rows = alike.iter().map(|(_, _, rows, _)| rows).sum();
        let mut builder = MatrixBuilder::new(loader.device, alike[0].0, [rows, hidden]);
        for (_, name, rows, is_shuffled) in alike {
            let source_row = |row| if *is_shuffled { paired(row) } else { row };
            (loader.append(&mut builder, name, [*rows, hidden], |_| 0.0, source_row)).await?;
        }
        matrices.push(builder.finish());
    }
    Ok((matrices.into_iter().reduce(Matrix::followed_by)).expect("there are parts"))
}

async fn gate_and_up(
    loader: &mut Loader<'_, impl Checkpoint>,
    shape @ [rows, width]: [usize; 2],
    name: impl Fn(&str) -> String,
) -> Result<Matrix> {
    let [gate, up] = ["mlp.gate_proj", "mlp.up_proj"].map(name);
    // They share panels, so two that differ are both given the finest of the packed formats.
    let format = Some(loader.format_of(&gate)).filter(|&format| format == loader.format_of(&up));
    let format = format.unwrap_or(Format::Q8Halves);
    let mut builder = MatrixBuilder::new(loader.device, format, [2 * rows, width]);
    for rows in slices(rows) {
        let gates = loader.slice(format, &gate, shape, rows.clone()).await?;
        let ups = loader.slice(format, &up, shape, rows.clone()).await?;
        for first in (0..rows.len()).step_by(4) {
            for slice in [&gates, &ups] {
                (first..first + 4).for_each(|row| builder.push(slice.row(row), 0.0));
            }
        }
    }
    Ok(builder.finish())
}
