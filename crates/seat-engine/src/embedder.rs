//! Texts to unit vectors: MiniLM with mean pooling.

use crate::batches::batches;
use crate::checkpoint::Checkpoint;
use crate::device::read;
use crate::minilm::{MiniLm, MiniLmConfig};
use crate::{Device, Result, Tokenizer, Watcher};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Enough to rank neighbours whose cosines nearly tie.
    Full,
    /// Four digits, at twice the speed on the CPU.
    Quick,
}

pub struct Embedder {
    model: MiniLm,
    tokenizer: Tokenizer,
    token_limit: usize,
    tokens_per_pass: usize,
}

impl Embedder {
    /// Texts are cut at `token_limit`, whatever `tokenizer` says.
    pub async fn load(
        device: &Device,
        config: &[u8],
        tokenizer: &[u8],
        checkpoint: &mut impl Checkpoint,
        token_limit: usize,
    ) -> Result<Self> {
        let config = MiniLmConfig::parse(config)?;
        let tokenizer = Tokenizer::parse(tokenizer, config.vocab_size)?;
        let tokens_per_pass = device
            .tokens_per_pass(config.largest_matrix())
            .max(token_limit);
        let model = MiniLm::load(device, &config, checkpoint, tokens_per_pass).await?;
        Ok(Self {
            model,
            tokenizer,
            token_limit,
            tokens_per_pass,
        })
    }

    pub fn tokens(&self, text: &str) -> Result<Vec<u32>> {
        self.tokenizer.sequence(text, Some(self.token_limit))
    }

    pub async fn embed(
        &mut self,
        texts: &[&str],
        precision: Precision,
        mut watcher: impl Watcher,
    ) -> Result<Vec<Vec<f32>>> {
        let tokens: Vec<Vec<u32>> = texts
            .iter()
            .map(|text| self.tokens(text))
            .collect::<Result<_>>()?;
        self.model.let_round(precision == Precision::Quick);
        let mut embeddings = Vec::with_capacity(texts.len());
        for batch in batches(&tokens, self.tokens_per_pass) {
            let hidden = self.model.forward(batch);
            let width = hidden.dims()[1];
            let hidden = read(hidden).await?;
            let mut rows = hidden.chunks_exact(width);
            embeddings.extend(
                batch
                    .iter()
                    .map(|text| pool(rows.by_ref().take(text.len()), width)),
            );
            watcher(embeddings.len() as f64 / tokens.len() as f64).await?;
        }
        Ok(embeddings)
    }
}

/// The direction of the rows' mean.
fn pool<'a>(rows: impl Iterator<Item = &'a [f32]>, width: usize) -> Vec<f32> {
    let mut sum = vec![0.0; width];
    for row in rows {
        sum.iter_mut()
            .zip(row)
            .for_each(|(sum, value)| *sum += value);
    }
    let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt();
    sum.iter().map(|value| value / length).collect()
}
