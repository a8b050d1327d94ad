//! Scores, checked against scikit-learn, brute force and the study's data.

mod base_rate;
mod f1;
mod report;

use seat_core::method::{MarkedText, Setting, Task};

/// Texts with their values, each a letter from `a` to `d`. `None` was not labelled.
fn task<'a>(texts: impl IntoIterator<Item = (String, Option<&'a str>)>) -> Task {
    let marked = |(text, values): (String, Option<&str>)| MarkedText {
        values: values.map(letters),
        ..MarkedText::unmarked("", text)
    };
    Task {
        setting: Setting::default(),
        seed: 0,
        labels: letters("abcd"),
        texts: texts.into_iter().map(marked).collect(),
        targets: Vec::new(),
    }
}

fn letters(letters: &str) -> Vec<String> {
    letters.chars().map(String::from).collect()
}
