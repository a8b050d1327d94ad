//! The paper's method for one target.

use seat_core::method::{Prediction, SAMPLES, Task, Templates, TooLong};
use seat_engine::ListGrammar;

use crate::models::Models;
use crate::prompting::{Prompted, prompt, sampling, watcher};
use crate::reporter::Reporter;
use crate::{Host, Result};

/// Predicts the target that comes after the first `done`. Only an outer error ends the job.
pub async fn predict(
    task: &Task,
    done: usize,
    models: &mut Models,
    reporter: &Reporter<'_, impl Host>,
) -> Result<std::result::Result<Prediction, TooLong>> {
    let target = task.targets[done];
    let wording = (&Templates::repeating(), false);
    let Ok(Prompted {
        model,
        prompt,
        tokens,
    }) = prompt(task, target, wording, models, reporter).await?
    else {
        return Ok(Err(TooLong));
    };
    let grammar = ListGrammar::new(&task.labels, |piece| model.tokenizer().fragment(piece))?;
    let mut report = watcher(done, task.targets.len(), reporter);
    report(0.0).await?;
    let streams = Vec::from_iter(0..SAMPLES as u32);
    let sampling = sampling(task.seed_for(target), &streams);
    let samples = (model.sample_lists(&tokens, &grammar, sampling, report)).await?;
    Ok(Ok(task.prediction(target, prompt, samples)))
}
