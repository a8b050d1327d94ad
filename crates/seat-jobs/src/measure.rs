//! Jobs that show what the engine computes and how fast, for tests and benchmarks.

use seat_engine::{LanguageModel, unwatched};
use seat_protocol::NextToken;
use web_time::Instant;

use crate::Result;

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
