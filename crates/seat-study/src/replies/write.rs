//! Trials as lines of a file.

use seat_core::{
    Project,
    study::{Record, Trial},
};
use seat_formats::outward_id;

use super::line::{Line, Name, Whole};

/// Whole lines, which can be appended to a file. Give the record with the first trial that a run
/// or shard writes. A trial whose text or annotator has left the project gives no lines.
pub fn write_trial(project: &Project, trial: &Trial, record: Option<&Record>) -> Vec<u8> {
    let name = |id| Some(project.annotators().get(id)?.name.clone());
    let row = |text| Some(Whole(project.texts().index_of(text)? as u32));
    let (Some(annotator), Some(own_row)) = (name(trial.key.annotator), row(trial.key.text)) else {
        return Vec::new();
    };
    let line = |seed, reply| Line {
        setting: trial.key.setting.to_string(),
        annotator: Name(annotator.clone()),
        seed,
        row: Some(own_row),
        id: Some(Name(outward_id(project, trial.key.text))),
        reply,
        ..Line::default()
    };
    let replies = trial.replies.iter();
    let mut lines = Vec::from_iter(
        replies.map(|reply| line(Some(Whole(reply.seed)), Some(reply.text.clone()))),
    );
    if lines.is_empty() {
        lines.push(Line {
            too_long: Some(true.into()),
            ..line(None, None)
        });
    }
    if let Some(prompt) = quotable_prompt(project, trial) {
        lines[0].prompt = Some(prompt.to_owned());
        lines[0].examples = trial.examples.iter().copied().map(row).collect();
    }
    lines[0].record = record.map(|record| {
        let people = record.design.annotators.iter().copied().filter_map(name);
        record.clone().with_annotators(people.collect())
    });
    let json = |line| serde_json::to_string(line).expect("a line has only strings for keys") + "\n";
    String::from_iter(lines.iter().map(json)).into_bytes()
}

/// A whole file.
pub fn write_replies<'a>(
    project: &Project,
    trials: impl IntoIterator<Item = &'a Trial>,
    record: Option<&Record>,
) -> Vec<u8> {
    let mut file = Vec::new();
    for trial in trials {
        let record = record.filter(|_| file.is_empty());
        file.extend(write_trial(project, trial, record));
    }
    file
}

/// Nothing if the prompt quotes a text that has since been withdrawn.
pub(crate) fn quotable_prompt<'a>(project: &Project, trial: &'a Trial) -> Option<&'a str> {
    let is_whole = (trial.examples.iter()).all(|&text| project.texts().get(text).is_some());
    trial.prompt.as_deref().filter(|_| is_whole)
}
