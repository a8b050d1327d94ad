//! What a column holds, going by its name.

use seat_core::Layer;

use crate::Role;

/// Of two names for one role, a table's column with the earlier name has it.
pub(super) const NAMES: [(Role, &[&str]); 10] = [
    (Role::Text, &["text", "sentence", "tekst"]),
    (
        Role::Id,
        &["id", "textid", "argumentid", "responseid", "nr"],
    ),
    (
        Role::Annotator,
        &["annotator", "annotatorid", "coder", "rater"],
    ),
    (
        Role::Respondent,
        &["respondent", "respondentid", "participantid", "participant"],
    ),
    (Role::Question, &["question", "questionid"]),
    (Role::Layer(Layer::Sentiment), &["sentiment", "sentiments"]),
    (Role::Layer(Layer::Emotions), &["emotions", "emotion"]),
    (Role::Layer(Layer::Arguments), &["arguments", "argument"]),
    (Role::Layer(Layer::Topics), &["topics", "topic"]),
    (Role::Layer(Layer::Values), &["values", "value"]),
];

/// doccano's, of which a file may have several.
pub(super) const LABELS: [&str; 5] = ["label", "labels", "cats", "categories", "entities"];
/// Likely texts, if no column is named `text`.
pub(super) const ANSWERS: [&str; 6] = [
    "answer", "antwoord", "response", "comment", "content", "data",
];
/// Columns with these names are versions of one text, of which the first here is read.
pub(super) const LANGUAGES: [&str; 6] =
    ["english", "dutch", "german", "french", "spanish", "frisian"];

pub(crate) fn role_of(name: &str) -> Option<Role> {
    let key = key(name);
    (NAMES.iter())
        .find(|(_, names)| names.contains(&key.as_str()))
        .map(|&(role, _)| role)
}

/// `Text ID` and `text_id` are one name.
pub(crate) fn key(name: &str) -> String {
    (name.to_lowercase().chars())
        .filter(|character| character.is_alphanumeric())
        .collect()
}

/// The label in a column's name, with its layer if that stands in front, as in `values: Face`.
pub(super) fn label_in(name: &str) -> (Option<Layer>, &str) {
    match (name.split_once(':')).map(|(front, label)| (role_of(front), label.trim())) {
        Some((Some(Role::Layer(layer)), label)) if !label.is_empty() => (Some(layer), label),
        _ => (None, name),
    }
}

/// Each code with its label, from a name such as `Negative=0, Positive=1` or `0=Negative; 1=…`.
pub(super) fn legend(name: &str) -> Vec<(&str, &str)> {
    let entries = name.split([',', ';']).filter(|one| !one.trim().is_empty());
    let legend: Option<Vec<_>> = entries
        .map(|entry| {
            let (left, right) = entry.split_once('=')?;
            let (left, right) = (left.trim(), right.trim());
            [(right, left), (left, right)]
                .into_iter()
                .find(|(code, _)| code.parse::<i32>().is_ok())
        })
        .collect();
    legend.filter(|legend| legend.len() > 1).unwrap_or_default()
}
