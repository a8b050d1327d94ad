//! Jobs that show what the engine computes and how fast, for tests and benchmarks.

use seat_engine::{
    Device, Format, LanguageModel, LlamaConfig, Stop, Watcher, benchmark, unwatched,
};
use seat_protocol::{NextToken, Rates, Shape};
use web_time::Instant;

use crate::Result;
use crate::prompting::sampling;

/// Speed does not depend on which tokens are read.
const FILLER: &str = " Let the village own the turbines, so that the profit stays here.";

pub async fn next_token(
    model: &mut LanguageModel,
    prompt: &str,
    candidates: &[u32],
) -> Result<NextToken> {
    let prompt_tokens = model.tokenizer().template(prompt)?;
    let all = model.next_token(&prompt_tokens, unwatched).await?;
    let log_probability = |&token: &u32| all.get(token as usize).copied().unwrap_or(f32::MIN);
    Ok(NextToken {
        prompt_tokens,
        log_probabilities: candidates.iter().map(log_probability).collect(),
    })
}

/// Seconds from tokens to log-probabilities on the host, with nothing cached.
pub async fn time_prefill(model: &mut LanguageModel, tokens: usize) -> Result<f64> {
    let prompt: Vec<u32> = model
        .tokenizer()
        .fragment(FILLER)?
        .into_iter()
        .cycle()
        .take(tokens)
        .collect();
    model.forget();
    let start = Instant::now();
    model.next_token(&prompt, unwatched).await?;
    Ok(start.elapsed().as_secs_f64())
}

/// Seconds for five samples as a study draws them, with the prompt already read.
pub async fn time_samples(model: &mut LanguageModel, prompt: &str, tokens: usize) -> Result<f64> {
    let prompt = model.tokenizer().sequence(prompt, None)?;
    model.next_token(&prompt, unwatched).await?;
    let (start, five) = (Instant::now(), sampling(0, &[0, 1, 2, 3, 4]));
    (model.sample_texts(&prompt, Stop::After(tokens), five, unwatched)).await?;
    Ok(start.elapsed().as_secs_f64())
}

/// The device's speed on generated weights, in `format` or else in that of the shape's model.
pub async fn rates(
    device: &Device,
    shape: Shape,
    format: Option<Format>,
    tokens: usize,
    watcher: impl Watcher,
) -> Result<Rates> {
    let (config, usual) = match shape {
        Shape::SmolLm135M => (LlamaConfig::SMOLLM2_135M, Format::Q8_0),
        Shape::Llama1B => (LlamaConfig::LLAMA_1B, Format::Q4Offset),
        Shape::Llama8B => (LlamaConfig::LLAMA_8B, Format::Q4Offset),
    };
    let weights = (&config, format.unwrap_or(usual));
    let model = benchmark::model(device, weights, tokens.clamp(2, 4096), watcher).await?;
    Ok(Rates {
        prefill_tokens_per_s: model.prefill_tokens_per_s,
        prefill_gflops: model.prefill_flops / 1e9,
        peak_gflops: (benchmark::peak_flops(device).await?).map(|flops| flops / 1e9),
        decode_tokens_per_s: model.decode_tokens_per_s,
        five_samples_tokens_per_s: model.five_samples_tokens_per_s,
    })
}
