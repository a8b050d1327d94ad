//! What a prediction and a study's trial share: the prompt, and how replies are drawn.

use seat_core::method::{Prompt, TEMPERATURE, TOP_P, Task, Templates, TooLong};
use seat_engine::{LanguageModel, Sampling, Watcher};
use seat_protocol::Stage;

use crate::models::Models;
use crate::reporter::Reporter;
use crate::{Host, Result};

/// About this share of the time goes to the prompt, and the rest to the replies.
const PREFILL_SHARE: f64 = 0.9;

pub struct Prompted<'a> {
    pub model: &'a mut LanguageModel,
    pub prompt: Prompt,
    pub tokens: Vec<u32>,
}

/// Finds the target's examples, and words as many as the model can read. Only an outer error ends
/// the job.
pub async fn prompt<'a>(
    task: &Task,
    target: usize,
    (templates, as_chat): (&Templates, bool),
    models: &'a mut Models,
    reporter: &Reporter<'_, impl Host>,
) -> Result<std::result::Result<Prompted<'a>, TooLong>> {
    let indexes = task.texts_to_embed();
    let texts: Vec<&str> = (indexes.iter())
        .map(|&index| task.texts[index].text.as_str())
        .collect();
    let embeddings = models.embed(&texts, reporter).await?;
    let examples = task.examples(target, &indexes.into_iter().zip(embeddings).collect());

    let model = models.language_model(reporter).await?;
    let tokenize = |text: &str| match as_chat {
        true => model.chat_turn(text),
        false => model.tokenizer().sequence(text, None),
    };
    // A text that cannot be tokenized counts as fitting, so that the error below names the cause.
    let too_long =
        |text: &str| tokenize(text).is_ok_and(|tokens| tokens.len() > model.prompt_limit());
    let Ok(prompt) = task.prompt(templates, target, &examples, |text| !too_long(text)) else {
        return Ok(Err(TooLong));
    };
    let tokens = tokenize(&prompt.text)?;
    Ok(Ok(Prompted {
        model,
        prompt,
        tokens,
    }))
}

pub fn sampling(seed: u64, streams: &[u32]) -> Sampling<'_> {
    Sampling {
        temperature: TEMPERATURE,
        top_p: TOP_P,
        seed,
        streams,
    }
}

/// Reports on the prompt that comes after the first `done`.
pub fn watcher(done: usize, total: usize, reporter: &Reporter<'_, impl Host>) -> impl Watcher {
    async move |fraction: f64| {
        let done = done as f64 + PREFILL_SHARE * fraction;
        (reporter.progress(&Stage::Predicting, done, total as f64)).await
    }
}
