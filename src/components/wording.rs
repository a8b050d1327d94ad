//! Numbers and people, in sentences.

use seat_core::{AnnotatorId, Project};
pub use seat_formats::wording::{count_of, signed};

pub fn percent(share: impl Into<f64>) -> String {
    format!("{:.0}%", 100.0 * share.into())
}

pub fn name_of(project: &Project, person: AnnotatorId) -> String {
    (project.annotators().get(person)).map_or_else(String::new, |person| person.name.clone())
}

/// The demo's visitor is named "You".
fn is_you(name: &str) -> bool {
    name.eq_ignore_ascii_case("you")
}

/// Begins a sentence.
pub fn has(name: &str) -> String {
    if is_you(name) {
        "You have".to_owned()
    } else {
        format!("{name} has")
    }
}

/// Begins a sentence.
pub fn whose(name: &str) -> &'static str {
    if is_you(name) { "Your" } else { "Their" }
}
