//! The paper's method for one target.

use seat_core::method::{Prediction, SAMPLES, Task, TooLong};
use seat_engine::{ListGrammar, Sampling};
use seat_protocol::Stage;

use crate::models::Models;
use crate::reporter::Reporter;
use crate::{Host, Result};

/// The defaults of the paper's checkpoint.
const TEMPERATURE: f32 = 0.6;
const TOP_P: f32 = 0.9;

/// About this share of a prediction's time goes to the prompt, and the rest to the samples.
const PREFILL_SHARE: f64 = 0.9;

/// Predicts the target that comes after the first `done`. Only an outer error ends the job.
pub async fn predict(
    task: &Task,
    done: usize,
    models: &mut Models,
    reporter: &Reporter<'_, impl Host>,
) -> Result<std::result::Result<Prediction, TooLong>> {
    let target = task.targets[done];
    let indexes = task.texts_to_embed();
    let texts: Vec<&str> = indexes
        .iter()
        .map(|&index| task.texts[index].text.as_str())
        .collect();
    let embeddings = models.embed(&texts, reporter).await?;
    let examples = task.examples(target, &indexes.into_iter().zip(embeddings).collect());

    let model = models.language_model(reporter).await?;
    let tokenize = |text: &str| model.tokenizer().sequence(text, None);
    // A text that cannot be tokenized counts as fitting, so that the error below names the cause.
    let too_long =
        |text: &str| tokenize(text).is_ok_and(|tokens| tokens.len() > model.prompt_limit());
    let Ok(prompt) = task.prompt(target, &examples, |text| !too_long(text)) else {
        return Ok(Err(TooLong));
    };
    let tokens = tokenize(&prompt.text)?;
    let grammar = ListGrammar::new(&task.labels, |piece| model.tokenizer().fragment(piece))?;

    let report = async |fraction: f64| {
        let done = done as f64 + PREFILL_SHARE * fraction;
        reporter
            .progress(&Stage::Predicting, done, task.targets.len() as f64)
            .await
    };
    report(0.0).await?;
    let sampling = Sampling {
        temperature: TEMPERATURE,
        top_p: TOP_P,
        seed: task.seed_for(target),
    };
    let samples = model
        .sample_lists(&tokens, &grammar, sampling, SAMPLES, report)
        .await?;
    Ok(Ok(task.prediction(target, prompt, samples)))
}
