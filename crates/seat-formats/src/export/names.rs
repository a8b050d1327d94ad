//! The names that exports give to columns, and that imports know them by.

use seat_core::Layer;

use crate::table::names::role_of;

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
/// In Label Studio, the premises that are no spans.
pub const SUMMARIES: &str = "summaries";

/// In place of an annotator's name.
pub const AGREED: &str = "(agreed)";
pub const FINAL: &str = "(final)";

/// Goes before the name of metadata that would be taken for something else.
pub const METADATA_PREFIX: &str = "metadata.";
const CATEGORY: &str = " category";

pub fn label_column(layer: Layer, label: &str) -> String {
    format!("{layer}: {label}")
}

/// Says whether the category or any label under it was chosen.
pub fn category_column(layer: Layer, category: &str) -> String {
    format!("{layer}{CATEGORY}: {category}")
}

pub fn is_category_column(name: &str) -> bool {
    let layer = name
        .split_once(':')
        .and_then(|(start, _)| start.strip_suffix(CATEGORY));
    layer.and_then(role_of).is_some()
}

/// Whether a column of this name would not be read as metadata, under this very name.
pub fn is_reserved(name: &str) -> bool {
    let own = [
        SPANS,
        SKIPPED,
        CONFLICT,
        ASSISTED,
        UNSURE,
        NOTE,
        MODEL_LABELLED,
    ];
    own.iter().any(|own| own.eq_ignore_ascii_case(name))
        || name.split(':').next().and_then(role_of).is_some()
        || is_category_column(name)
        || name.starts_with(METADATA_PREFIX)
}

pub fn metadata_column(key: &str) -> String {
    match is_reserved(key) {
        true => format!("{METADATA_PREFIX}{key}"),
        false => key.to_owned(),
    }
}
