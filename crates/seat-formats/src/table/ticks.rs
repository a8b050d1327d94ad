//! Sheets with a column for each label, in which 1 or a cross says that it applies.

use std::ops::Range;

use seat_core::{Codebook, Layer};

use super::{Table, names::label_in};
use crate::{Note, Role};

/// Whether the cell ticks its label, unless it says something else altogether.
pub(super) fn is_ticked(cell: &str) -> Option<bool> {
    const YES: [&str; 7] = ["x", "true", "waar", "yes", "ja", "✓", "✔"];
    const NO: [&str; 4] = ["false", "onwaar", "no", "nee"];
    let is_among = |words: &[&str]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
    match cell {
        "0" | "1" => Some(cell == "1"),
        _ if is_among(&YES) || is_among(&NO) => Some(is_among(&YES)),
        _ => match cell.replace(',', ".").parse() {
            Ok(number @ (0.0 | 1.0_f64)) => Some(number == 1.0),
            _ => None,
        },
    }
}

/// Gives a role to such columns, among those that have none yet.
pub(super) fn guess(
    table: &Table,
    codebook: &Codebook,
    roles: &mut [Option<Role>],
) -> Option<Note> {
    let known = known_layers(table, codebook, roles);
    let is_candidate = |column: usize| {
        known[column].is_some()
            || (roles[column].is_none()
                && !table.header[column].trim().is_empty()
                && table.values(column).all(|cell| is_ticked(cell).is_some()))
    };
    let candidates = Vec::from_iter((0..roles.len()).filter(|&column| is_candidate(column)));
    let may_be_topics = table.questions.is_none()
        && known.iter().all(Option::is_none)
        && !roles.iter().flatten().any(|role| role.holds_labels());
    let has_annotator = roles.contains(&Some(Role::Annotator));
    let mut topics = Vec::new();
    for run in candidates.chunk_by(|one, next| one + 1 == *next) {
        let run = run[0]..run[0] + run.len();
        let is_explicit = |column: usize| label_in(&table.header[column]).0.is_some();
        let has_prefixes = run.clone().any(is_explicit);
        let mut layer = run.clone().find_map(|column| known[column]);
        if may_be_topics && looks_ticked_by_hand(table, run.clone(), has_annotator) {
            layer = Some(Layer::Topics);
            topics.extend(run.clone().map(|column| table.name(column)));
        }
        // An unknown name is a label of the same layer as its neighbours.
        for column in run.filter(|&column| !has_prefixes || known[column].is_some()) {
            layer = known[column].or(layer);
            roles[column] = layer.map(Role::Tick);
        }
    }
    (!topics.is_empty()).then_some(Note::GuessedTopics(topics))
}

/// The layer of each column that a label heads. A survey may ask for anger and fear on a scale, so
/// bare names count only if there are several, and nearly all their cells are ticks.
fn known_layers(table: &Table, codebook: &Codebook, roles: &[Option<Role>]) -> Vec<Option<Layer>> {
    let free = || (0..roles.len()).filter(|&column| roles[column].is_none());
    let mut known = vec![None; roles.len()];
    let mut bare = Layer::ALL.map(|layer| {
        let is_named = |&column: &usize| codebook.find(layer, &table.header[column]).is_some();
        (layer, Vec::from_iter(free().filter(is_named)))
    });
    // A name in two layers goes to the one with more columns.
    bare.sort_by_key(|(_, columns)| columns.len());
    for (layer, columns) in bare.into_iter().filter(|(_, columns)| columns.len() > 1) {
        let cells = Vec::from_iter(columns.iter().flat_map(|&column| table.sample(column)));
        if 10 * cells.iter().filter_map(|cell| is_ticked(cell)).count() >= 8 * cells.len() {
            columns
                .iter()
                .for_each(|&column| known[column] = Some(layer));
        }
    }
    let has_prefixes = free().any(|column| label_in(&table.header[column]).0.is_some());
    for column in free().filter(|_| has_prefixes) {
        let layer = label_in(&table.header[column]).0;
        known[column] = layer.filter(|&layer| layer != Layer::Arguments);
    }
    known
}

/// A survey's own yes-or-no columns are few, or have a cell in every row and one word for a name.
fn looks_ticked_by_hand(table: &Table, run: Range<usize>, has_annotator: bool) -> bool {
    let cells = || run.clone().flat_map(|column| table.values(column));
    let has_gaps = cells().count() < run.len() * table.rows.len();
    let has_phrases = run.clone().any(|column| table.name(column).contains(' '));
    cells().any(|cell| is_ticked(cell) == Some(true))
        && cells().all(|cell| cell.len() == 1 || !cell.contains(char::is_alphabetic))
        && match has_annotator {
            true => run.len() > 1,
            false => run.len() > 2 && (has_gaps || has_phrases),
        }
}
