//! The Llama decoder.

mod config;
mod load;

use burn::tensor::Tensor;

pub use self::config::LlamaConfig;
use crate::device::read;
use crate::kernels::{AttentionShape, Run};
use crate::layers::{KvCache, Matrix, Norm, Pass};
use crate::{Device, Result, Watcher};

pub struct Llama {
    device: Device,
    vocabulary: usize,
    pub tokens_per_pass: usize,
    attention: AttentionShape,
    frequencies: Vec<f32>,
    embedding: Matrix,
    layers: Vec<Layer>,
    final_norm: Norm,
    /// Absent where the embedding serves as the output matrix too.
    output: Option<Matrix>,
}

struct Layer {
    attention_norm: Norm,
    query_key_value: Matrix,
    cache: KvCache,
    attention_output: Matrix,
    feed_forward_norm: Norm,
    gate_and_up: Matrix,
    down: Matrix,
}

impl Layer {
    fn attend(&mut self, hidden: &Tensor<2>, pass: &Pass) -> Tensor<2> {
        let qkv = self
            .query_key_value
            .apply(&self.attention_norm.apply(hidden.clone()));
        pass.attend(qkv, &mut self.cache)
    }

    fn finish(&self, hidden: Tensor<2>, attended: Tensor<2>) -> Tensor<2> {
        let hidden = self.attention_output.apply_and_add(&attended, hidden);
        let gated = self
            .gate_and_up
            .apply_swiglu(&self.feed_forward_norm.apply(hidden.clone()));
        self.down.apply_and_add(&gated, hidden)
    }
}

impl Llama {
    /// Reads the runs into the cache, and gives the logits that follow each one's last token.
    pub async fn next_logits(&mut self, runs: &[Run<'_>]) -> Result<Vec<Vec<f32>>> {
        let last_rows = runs.iter().scan(0, |end, run| {
            *end += run.tokens.len() as u32;
            Some(*end - 1)
        });
        let last = self.states(runs, last_rows.collect());
        let logits = read(self.output().apply(&last)).await?;
        let rows = logits.chunks_exact(logits.len() / runs.len());
        Ok(rows
            .map(|padded| padded[..self.vocabulary].to_vec())
            .collect())
    }

    /// Reads tokens that follow the first `past` slots, in even passes, and gives the next logits.
    pub async fn prefill(
        &mut self,
        past: usize,
        tokens: &[u32],
        mut watcher: impl Watcher,
    ) -> Result<Vec<f32>> {
        let size = tokens
            .len()
            .div_ceil(tokens.len().div_ceil(self.tokens_per_pass));
        let mut done = 0;
        while tokens.len() - done > size {
            self.read_into_cache(&[Run::after(past + done, &tokens[done..][..size])]);
            self.device.finish().await?;
            done += size;
            watcher(done as f64 / tokens.len() as f64).await?;
        }
        Ok(self
            .next_logits(&[Run::after(past + done, &tokens[done..])])
            .await?
            .remove(0))
    }

    /// Reads the runs into the cache, and gives the final state of some of their tokens, counted
    /// over all runs.
    pub fn states(&mut self, runs: &[Run], rows: Vec<u32>) -> Tensor<2> {
        let rows = self.device.words(rows);
        let [hidden, attended] = self
            .read_into_cache(runs)
            .map(|all| all.select(0, rows.clone()));
        let last = self.layers.last().expect("a model has layers");
        self.final_norm.apply(last.finish(hidden, attended))
    }

    /// Turns a final state into logits, with a row for each token.
    pub fn output(&self) -> &Matrix {
        self.output.as_ref().unwrap_or(&self.embedding)
    }

    /// Stops after the last layer's attention, as the rest of it serves only the tokens whose state
    /// is wanted. Gives that layer's input and what it attended to.
    fn read_into_cache(&mut self, runs: &[Run]) -> [Tensor<2>; 2] {
        let pass = Pass::new(&self.device, self.attention, runs, &self.frequencies);
        let hidden = self
            .embedding
            .look_up(runs.iter().flat_map(|run| run.tokens).copied().collect());
        let (last, others) = self.layers.split_last_mut().expect("a model has layers");
        let hidden = others.iter_mut().fold(hidden, |hidden, layer| {
            let attended = layer.attend(&hidden, &pass);
            layer.finish(hidden, attended)
        });
        let attended = last.attend(&hidden, &pass);
        [hidden, attended]
    }
}
