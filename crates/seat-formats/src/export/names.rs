//! The names that exports give to columns, and that imports know them by.

use seat_core::Layer;

pub const ID: &str = "id";
pub const RESPONDENT: &str = "respondent";
pub const QUESTION: &str = "question";
pub const ANNOTATOR: &str = "annotator";
pub const TEXT: &str = "text";
/// The premises as in JSON Lines, since their words alone do not say where they stand.
pub const SPANS: &str = "argument_spans";
/// These three list layers.
pub const SKIPPED: &str = "skipped";
pub const CONFLICT: &str = "conflict";
pub const ASSISTED: &str = "suggestion_shown";
pub const UNSURE: &str = "unsure";
pub const NOTE: &str = "note";
pub const MODEL_LABELLED: &str = "model_labelled";
pub const METADATA: &str = "metadata";
/// In Label Studio, the premises that are no spans.
pub const SUMMARIES: &str = "summaries";

/// In place of an annotator's name.
pub const AGREED: &str = "(agreed)";
pub const FINAL: &str = "(final)";

const FIXED: [&str; 13] = [
    ID,
    RESPONDENT,
    QUESTION,
    ANNOTATOR,
    TEXT,
    SPANS,
    SKIPPED,
    CONFLICT,
    ASSISTED,
    UNSURE,
    NOTE,
    MODEL_LABELLED,
    METADATA,
];

pub fn label_column(layer: Layer, label: &str) -> String {
    format!("{layer}: {label}")
}

/// Says whether the category or any label under it was chosen.
pub fn category_column(layer: Layer, category: &str) -> String {
    format!("{layer} category: {category}")
}

/// Whether a column is one that exports write themselves, or starts like one.
pub fn is_reserved(name: &str) -> bool {
    let start = name.split(':').next().unwrap_or_default().to_lowercase();
    let start = start.trim().trim_end_matches(" category");
    FIXED.contains(&start) || Layer::ALL.iter().any(|layer| layer.key() == start)
}

pub fn metadata_column(key: &str) -> String {
    match is_reserved(key) {
        true => format!("{METADATA}: {key}"),
        false => key.to_owned(),
    }
}
