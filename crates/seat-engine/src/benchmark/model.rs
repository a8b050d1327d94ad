//! A whole model's prefill and decoding.

use std::ops::Range;

use super::median_seconds;
use crate::checkpoint::{Checkpoint, Synthetic};
use crate::kernels::Run;
use crate::llama::Llama;
use crate::{Device, Error, Format, LlamaConfig, Result, Watcher, self_check};

/// The shares of the whole that are done once the weights are made, checked, and timed on prompts.
const MADE: f64 = 0.4;
const CHECKED: f64 = 0.5;
const PREFILLED: f64 = 0.9;

pub struct ModelRates {
    pub prefill_tokens_per_s: f64,
    /// Counting the layers' matmuls alone.
    pub prefill_flops: f64,
    pub decode_tokens_per_s: f64,
    /// Over five samples that are decoded together.
    pub five_samples_tokens_per_s: f64,
}

/// Times a prefill of `tokens`, at least two, and decoding after it.
pub async fn model(
    device: &Device,
    (config, format): (&LlamaConfig, Format),
    tokens: usize,
    mut watcher: impl Watcher,
) -> Result<ModelRates> {
    self_check::against_cpu(
        device,
        Format::SPECIAL.into_iter().filter(|&it| it == format),
    )
    .await?;
    let vocabulary = (config.vocab_size * config.hidden_size) as f64;
    let checkpoint = &mut Watched {
        weights: Synthetic::default(),
        made: 0.0,
        total: config.layer_weights() + 2.0 * vocabulary,
        watcher: &mut watcher,
    };
    let mut llama = Llama::load(device, config, checkpoint, format, tokens + 5).await?;
    let prompt: Vec<u32> = (0..tokens)
        .map(|index| (index * 7919 % config.vocab_size) as u32)
        .collect();

    // Prefill and decoding use different kernels, which must agree on the last token.
    let prefilled = (llama.prefill(0, &prompt, async |_| watcher(MADE).await)).await?;
    let decoded = (llama.next_logits(&[Run::after(tokens - 1, &prompt[tokens - 1..])])).await?;
    if !self_check::agree(&prefilled, &decoded[0]) {
        return Err(Error::WrongAnswers);
    }

    let prefill = median_seconds(async || {
        watcher(CHECKED).await?;
        let logits = llama.prefill(0, &prompt, async |_| watcher(CHECKED).await);
        logits.await.map(drop)
    })
    .await?;
    watcher(PREFILLED).await?;
    let branch = |index| Run {
        tokens: &[1],
        shared: tokens,
        start: tokens + index,
        past: 0,
    };
    let branches = [0, 1, 2, 3, 4].map(branch);
    let one = median_seconds(async || llama.next_logits(&branches[..1]).await.map(drop)).await?;
    let five = median_seconds(async || llama.next_logits(&branches).await.map(drop)).await?;

    Ok(ModelRates {
        prefill_tokens_per_s: tokens as f64 / prefill,
        prefill_flops: 2.0 * config.prefill_weights() * tokens as f64 / prefill,
        decode_tokens_per_s: 1.0 / one,
        five_samples_tokens_per_s: 5.0 / five,
    })
}

/// Making an 8B model takes most of a minute, which should be seen and can be cancelled.
struct Watched<'a, W> {
    weights: Synthetic,
    made: f64,
    total: f64,
    watcher: &'a mut W,
}

impl<W: Watcher> Checkpoint for Watched<'_, W> {
    async fn rows(&mut self, name: &str, shape: &[usize], rows: Range<usize>) -> Result<Vec<f32>> {
        (self.watcher)(MADE * self.made / self.total).await?;
        let weights = self.weights.rows(name, shape, rows).await?;
        self.made += weights.len() as f64;
        Ok(weights)
    }
}
