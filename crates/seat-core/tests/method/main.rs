//! The paper's method, with the models' parts given by the tests.

mod examples;
mod fingerprints;
mod from_project;
mod plans;
mod prompts;
mod settings;
mod templates;
mod votes;

use std::collections::HashMap;

use seat_core::method::{Example, MarkedText, Prompt, Task, Templates};

fn names(names: &[&str]) -> Option<Vec<String>> {
    Some(names.iter().map(|&name| name.to_owned()).collect())
}

fn marked(id: &str, text: &str, values: &[&str]) -> MarkedText {
    MarkedText {
        sentiment: names(&["Neutral"]),
        emotions: names(&["fear", "pride"]),
        arguments: names(&[]),
        topics: names(&["Energy"]),
        values: names(values),
        ..MarkedText::unmarked(id, text)
    }
}

/// The first of three marked texts is the target.
fn task(setting: &str) -> Task {
    Task {
        setting: setting.parse().expect("a setting's name"),
        seed: 0,
        labels: ["Nature", "Wealth", "Tradition"].map(str::to_owned).into(),
        texts: vec![
            marked("target", "Spare the birds.", &["Nature"]),
            marked("near", "Cheap power first.", &["Wealth", "Tradition"]),
            marked("far", "No opinion.", &[]),
        ],
        targets: vec![0],
    }
}

/// The later a text, the farther it is from the first.
fn examples(task: &Task, target: usize) -> Vec<Example> {
    let embed = |index: usize| (index, vec![1.0, index as f32]);
    let embeddings: HashMap<_, _> = task.texts_to_embed().into_iter().map(embed).collect();
    task.examples(target, &embeddings)
}

fn prompt(task: &Task) -> Prompt {
    let prompt = task.prompt(&Templates::repeating(), 0, &examples(task, 0), |_| true);
    prompt.expect("everything fits")
}

fn ids(examples: &[Example]) -> Vec<&str> {
    examples.iter().map(|example| &*example.text_id).collect()
}
