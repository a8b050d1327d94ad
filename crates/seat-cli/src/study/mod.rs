//! `seat study`

mod arguments;
mod journal;

use std::collections::HashMap;

use anyhow::{Context, Result};
use seat_core::study::{KnownReplies, Plan, Record, Trial, TrialKey};
use seat_protocol::{Event, Job};

pub use self::arguments::Study;
use self::journal::Journal;
use crate::{engine::Engine, inputs, progress::Progress, tables::print};

/// Between SmolLM2 360M and a quantized Llama 1B.
const SMALL_MODEL_BYTES: u64 = 750_000_000;

pub fn run(arguments: &Study) -> Result<()> {
    let project = inputs::read(&arguments.inputs)?.project;
    let people = inputs::people(&project, &arguments.annotators)?;
    let plan = Plan::new(&project, arguments.design(people)?)?;
    let mut engine = Engine::new(&arguments.model, &project)?;
    let model = (engine.language_model.as_ref())
        .context("A study prompts a language model, so it cannot run with --model none.")?;
    let record = Record::new(&plan, model.model.record(&engine.choice));
    if model.model.bytes() < SMALL_MODEL_BYTES && !record.design.decoding.constrained {
        eprintln!(
            "note: so small a model seldom answers with a short list by itself. --constrained --templates repeating helps it, and is faster."
        );
    }
    for dimension in plan.unmarked_dimensions() {
        eprintln!("warning: nobody marked {dimension:?}, so no prompt can show that layer.");
    }
    let mut trials = plan.shard(arguments.shard);
    let Some(path) = arguments.output.as_ref().filter(|_| !arguments.dry_run) else {
        eprintln!("{}", describe(&plan, &trials));
        return print(plan.design().templates.to_string().trim_end());
    };

    let unwritable = || format!("{} cannot be written", path.display());
    let (mut journal, earlier) = Journal::open(path, &project, &record).with_context(unwritable)?;
    let mut known = KnownReplies::default();
    earlier.iter().for_each(|trial| known.add(trial));
    let earlier: HashMap<TrialKey, Trial> =
        (earlier.into_iter().map(|one| (one.key, one))).collect();
    let is_whole = |trial: &Trial| [0, record.design.seeds.len()].contains(&trial.replies.len());
    let planned = trials.len();
    trials.retain(|key| !earlier.get(key).is_some_and(is_whole));
    if trials.len() < planned {
        let done = planned - trials.len();
        eprintln!(
            "note: {} already holds {done} of {planned} prompts.",
            path.display()
        );
    }
    if trials.is_empty() {
        return Ok(());
    }

    engine.download_if_missing()?;
    let mut progress = Progress::start(&describe(&plan, &trials), trials.len());
    let mut too_long = 0;
    let plan = Box::new(plan);
    engine.run(
        Job::Study {
            plan,
            trials,
            known,
        },
        |event| {
            if let Event::Tried { mut trial, .. } = event {
                too_long += usize::from(trial.replies.is_empty());
                if let Some(part) = earlier.get(&trial.key) {
                    trial.replies.retain(|reply| !part.replies.contains(reply));
                }
                journal.add(&trial).with_context(unwritable)?;
                progress.advance(1);
            }
            Ok(())
        },
    )?;
    if too_long > 0 {
        eprintln!("note: prompts left out because their text is too long: {too_long}");
    }
    Ok(())
}

fn describe(plan: &Plan, trials: &[TrialKey]) -> String {
    format!(
        "Prompts to run: {}, with about {:.0} thousand tokens. Replies to each: {}",
        trials.len(),
        (plan.workload(trials).prompt_tokens / 1000.0).ceil(),
        plan.design().seeds.len()
    )
}
