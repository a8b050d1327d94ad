//! Numbers and people, in sentences.

use seat_core::{AnnotatorId, Project};

/// "1 text", "2 texts".
pub fn count_of(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn percent(share: impl Into<f64>) -> String {
    format!("{:.0}%", 100.0 * share.into())
}

/// With a true minus sign, at which no line breaks.
pub fn signed(number: f64, decimals: usize) -> String {
    format!("{number:+.decimals$}").replace('-', "−")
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
