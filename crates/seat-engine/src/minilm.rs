//! MiniLM, a small BERT encoder. Texts lie end to end in one pass, so none is padded.

use burn::tensor::Tensor;
use serde::Deserialize;

use crate::checkpoint::{Checkpoint, Loader, parse_config};
use crate::kernels::{AttentionShape, Run};
use crate::layers::{KvCache, Matrix, MatrixBuilder, Norm, Pass};
use crate::{Device, Format, Result};

#[derive(Deserialize)]
pub struct MiniLmConfig {
    pub vocab_size: usize,
    hidden_size: usize,
    intermediate_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    max_position_embeddings: usize,
    type_vocab_size: usize,
    layer_norm_eps: f32,
}

impl MiniLmConfig {
    pub fn parse(json: &[u8]) -> Result<Self> {
        let config: Self = parse_config(json, "bert")?;
        let heads = config.num_attention_heads;
        Pass::check_sizes(config.hidden_size, config.intermediate_size, heads, heads)?;
        Ok(config)
    }

    pub fn largest_matrix(&self) -> usize {
        self.hidden_size * self.intermediate_size
    }
}

pub struct MiniLm {
    device: Device,
    attention: AttentionShape,
    words: Matrix,
    positions: Matrix,
    token_types: Matrix,
    embedding_norm: Norm,
    layers: Vec<Layer>,
    /// Nothing is kept between passes, so all layers use the same one.
    cache: KvCache,
}

struct Layer {
    query_key_value: Matrix,
    attention_output: Matrix,
    attention_norm: Norm,
    up: Matrix,
    down: Matrix,
    output_norm: Norm,
}

impl Layer {
    fn forward(&self, hidden: Tensor<2>, pass: &Pass, cache: &mut KvCache) -> Tensor<2> {
        let attended = pass.attend(self.query_key_value.apply(&hidden), cache);
        let hidden = self
            .attention_norm
            .apply(self.attention_output.apply_and_add(&attended, hidden));
        let widened = self.up.apply_gelu(&hidden);
        self.output_norm
            .apply(self.down.apply_and_add(&widened, hidden))
    }
}

impl MiniLm {
    pub fn let_round(&mut self, may_round: bool) {
        for layer in &mut self.layers {
            let Layer {
                query_key_value,
                attention_output,
                up,
                down,
                ..
            } = layer;
            for matrix in [query_key_value, attention_output, up, down] {
                matrix.let_round(may_round);
            }
        }
    }

    /// The last hidden state of every token, text after text.
    pub fn forward(&mut self, texts: &[Vec<u32>]) -> Tensor<2> {
        let runs = texts.iter().scan(0, |end, tokens| {
            let start = std::mem::replace(end, *end + tokens.len());
            Some(Run {
                tokens,
                shared: 0,
                start,
                past: 0,
            })
        });
        let runs: Vec<Run> = runs.collect();
        let no_rotation = vec![0.0; self.attention.head_size / 2];
        let pass = Pass::new(&self.device, self.attention, &runs, &no_rotation);

        let positions: Vec<u32> = runs
            .iter()
            .flat_map(Run::positions)
            .map(|at| at as u32)
            .collect();
        let embedded = self.token_types.look_up(vec![0; positions.len()]);
        let embedded = self.positions.look_up_and_add(positions, embedded);
        let embedded = self.words.look_up_and_add(texts.concat(), embedded);
        let hidden = self.embedding_norm.apply(embedded);
        self.layers.iter().fold(hidden, |hidden, layer| {
            layer.forward(hidden, &pass, &mut self.cache)
        })
    }

    /// A pass takes up to `slots` tokens. The weights stay in `f32`, since the order of near
    /// neighbours turns on the fourth decimal of their cosines.
    pub async fn load(
        device: &Device,
        config: &MiniLmConfig,
        checkpoint: &mut impl Checkpoint,
        slots: usize,
    ) -> Result<Self> {
        let mut parts = Parts {
            loader: Loader {
                checkpoint,
                device,
                format: Format::F32,
            },
            config,
        };
        let heads = config.num_attention_heads;
        let head_size = config.hidden_size / heads;
        let attention = AttentionShape {
            heads,
            kv_heads: heads,
            head_size,
            slots,
            causal: false,
            f16_cache: false,
        };
        let mut layers = Vec::new();
        for index in 0..config.num_hidden_layers {
            layers.push(parts.layer(index).await?);
        }
        Ok(Self {
            device: device.clone(),
            attention,
            words: parts.table("word", config.vocab_size).await?,
            positions: parts
                .table("position", config.max_position_embeddings)
                .await?,
            token_types: parts.table("token_type", config.type_vocab_size).await?,
            embedding_norm: parts.norm("embeddings").await?,
            layers,
            cache: KvCache::new(device, attention),
        })
    }
}

struct Parts<'a, C> {
    loader: Loader<'a, C>,
    config: &'a MiniLmConfig,
}

impl<C: Checkpoint> Parts<'_, C> {
    async fn layer(&mut self, index: usize) -> Result<Layer> {
        let name = |part: &str| format!("encoder.layer.{index}.{part}");
        let (hidden, wide) = (self.config.hidden_size, self.config.intermediate_size);
        let qkv = ["query", "key", "value"].map(|part| name(&format!("attention.self.{part}")));
        Ok(Layer {
            query_key_value: self.linear(&qkv, [hidden, hidden]).await?,
            attention_output: self
                .linear(&[name("attention.output.dense")], [hidden, hidden])
                .await?,
            attention_norm: self.norm(&name("attention.output")).await?,
            up: self
                .linear(&[name("intermediate.dense")], [wide, hidden])
                .await?,
            down: self.linear(&[name("output.dense")], [hidden, wide]).await?,
            output_norm: self.norm(&name("output")).await?,
        })
    }

    /// Stacks linear layers of one shape, with their biases.
    async fn linear(&mut self, names: &[String], shape: [usize; 2]) -> Result<Matrix> {
        let mut builder = MatrixBuilder::new(
            self.loader.device,
            self.loader.format,
            [names.len() * shape[0], shape[1]],
        );
        for name in names {
            let bias = self
                .loader
                .vector(&format!("{name}.bias"), shape[0])
                .await?;
            let weight = format!("{name}.weight");
            self.loader
                .append(&mut builder, &weight, shape, |row| bias[row], |row| row)
                .await?;
        }
        Ok(builder.finish())
    }

    async fn table(&mut self, kind: &str, rows: usize) -> Result<Matrix> {
        let name = format!("embeddings.{kind}_embeddings.weight");
        self.loader
            .matrix(&name, [rows, self.config.hidden_size])
            .await
    }

    async fn norm(&mut self, owner: &str) -> Result<Norm> {
        let width = self.config.hidden_size;
        let gain = self
            .loader
            .vector(&format!("{owner}.LayerNorm.weight"), width)
            .await?;
        let shift = self
            .loader
            .vector(&format!("{owner}.LayerNorm.bias"), width)
            .await?;
        Ok(Norm::layer(
            self.loader.device,
            gain,
            shift,
            self.config.layer_norm_eps,
        ))
    }
}
