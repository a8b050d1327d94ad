//! Whether a project's texts need the multilingual MiniLM.

use std::collections::HashSet;

use seat_core::Project;
use whichlang::{Lang, detect_language};

/// Enough to know a share to a few points.
const TEXTS_JUDGED: usize = 1000;
/// A word alone is a coin toss, so short answers are judged together, from this many bytes.
const LEAST_BYTES: usize = 32;
const MOST_BYTES: usize = 300;
/// Far above the share of English answers that are mistaken for something else.
const GOOD_SHARE: f64 = 0.15;

/// Whether to offer the multilingual MiniLM: nobody has chosen, and a good share of the texts
/// seems not to be English.
pub fn suggests_multilingual(project: &Project) -> bool {
    let stride = project.texts().len().div_ceil(TEXTS_JUDGED).max(1);
    // A fixed stride through a survey's rows could meet one question alone. Ids are random.
    let sample = (project.texts().iter()).filter(|(id, _)| id.0.is_multiple_of(stride as u64));
    project.chosen_embedder().is_none()
        && foreign_share(sample.map(|(_, text)| &*text.content)) >= GOOD_SHARE
}

/// A repeated answer counts once, so that a hundred times "No comment" cannot decide.
fn foreign_share<'a>(texts: impl Iterator<Item = &'a str>) -> f64 {
    let (mut seen, mut short) = (HashSet::new(), String::new());
    let (mut judged, mut foreign) = (0_u32, 0_u32);
    for mut words in texts.map(words_of).filter(|one| seen.insert(one.clone())) {
        if words.len() < LEAST_BYTES {
            short += &words;
            if short.len() < LEAST_BYTES {
                continue;
            }
            words = std::mem::take(&mut short);
        }
        judged += 1;
        foreign += u32::from(detect_language(&words) != Lang::Eng);
    }
    f64::from(foreign) / f64::from(judged.max(1))
}

/// Without numbers, addresses and mentions, which are in no language. Each ends in a space.
fn words_of(text: &str) -> String {
    let is_word = |word: &&str| {
        word.contains(char::is_alphabetic) && !word.contains('@') && !word.contains("://")
    };
    let words = text[..text.floor_char_boundary(MOST_BYTES)].split_whitespace();
    (words.filter(is_word).map(|word| word.to_lowercase() + " ")).collect()
}
