//! One trial of a study.

use seat_core::PromptHash;
use seat_core::study::{Decoding, KnownReplies, Plan, Reply, Trial, TrialKey};
use seat_engine::{ListGrammar, Sampling, Stop, Watcher};

use crate::models::Models;
use crate::prompting::{Prompted, prompt, sampling, watcher};
use crate::reporter::Reporter;
use crate::{Error, Host, Result};

/// Runs the trial that comes after the first `done`.
pub async fn try_next(
    (plan, trials, known): (&Plan, &[TrialKey], &KnownReplies),
    done: usize,
    models: &mut Models,
    reporter: &Reporter<'_, impl Host>,
) -> Result<Trial> {
    let (key, design, on_gpu) = (trials[done], plan.design(), models.on_gpu);
    let task = plan.task(key).ok_or(Error::Unplanned)?;
    let wording = (&design.templates, design.decoding.chat_template);
    let Ok(mut prompted) = prompt(&task, task.targets[0], wording, models, reporter).await? else {
        return Ok(Trial::too_long(key));
    };
    let mut report = watcher(done, trials.len(), reporter);
    report(0.0).await?;

    let hash = PromptHash::of(&prompted.prompt.text);
    let drawn = &reporter.entry.drawn;
    let recall = |&seed: &u32| {
        known
            .get(hash, seed)
            .or(drawn.borrow().get(hash, seed))
            .cloned()
    };
    let mut replies: Vec<Reply> = design.seeds.iter().filter_map(recall).collect();
    let mut seeds = design.seeds.clone();
    seeds.retain(|&seed| replies.iter().all(|reply| reply.seed != seed));
    if !seeds.is_empty() {
        // A GPU rounds differently in passes of another size, so what ran before must not matter.
        if on_gpu {
            prompted.model.forget();
        }
        let sampling = sampling(hash.0, &seeds);
        let texts = draw(&mut prompted, plan, sampling, report).await?;
        replies.extend((seeds.iter().zip(texts)).map(|(&seed, text)| Reply { seed, text }));
    }
    replies.sort_by_key(|reply| reply.seed);

    let examples = prompted.prompt.examples.iter();
    let trial = Trial {
        key,
        examples: (examples.filter_map(|example| example.text_id.parse().ok())).collect(),
        prompt: Some(prompted.prompt.text),
        replies,
    };
    drawn.borrow_mut().add(&trial);
    Ok(trial)
}

async fn draw(
    Prompted { model, tokens, .. }: &mut Prompted<'_>,
    plan: &Plan,
    sampling: Sampling<'_>,
    report: impl Watcher,
) -> Result<Vec<String>> {
    let Decoding {
        chat_template,
        constrained,
    } = plan.design().decoding;
    if !constrained {
        return Ok((model.sample_texts(tokens, Stop::AtClosedList, sampling, report)).await?);
    }
    let grammar = ListGrammar::new(plan.labels(), |piece| {
        // An assistant's turn begins without a space.
        let is_first = chat_template && piece.starts_with(" [");
        (model.tokenizer()).fragment(if is_first { &piece[1..] } else { piece })
    })?;
    let lists = (model.sample_lists(tokens, &grammar, sampling, report)).await?;
    let written = |list: Vec<usize>| {
        let quoted = |label: usize| serde_json::Value::from(&*plan.labels()[label]).to_string();
        format!(
            "[{}]",
            Vec::from_iter(list.into_iter().map(quoted)).join(", ")
        )
    };
    Ok(lists.into_iter().map(written).collect())
}
