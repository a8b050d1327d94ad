//! Guesses what each column holds, from its format, its name and its cells.

use std::collections::HashSet;

use seat_core::{Codebook, Layer};

use super::{
    Table,
    cells::is_state,
    identifying::{has_identifying_name, is_address, is_identifying},
    names::{ANSWERS, LABELS, LANGUAGES, NAMES, key, legend},
    ticks,
};
use crate::{
    Note, Role,
    predictions::{LENS_COLUMNS, METHOD, PROBABILITY_PREFIX, predicted_column},
};

pub(super) struct Guess {
    pub role: Role,
    pub is_identifying: bool,
}

/// The notes hold only as long as the guesses do.
pub(super) fn guess(table: &Table, codebook: &Codebook) -> (Vec<Guess>, Vec<Note>) {
    let keys = Vec::from_iter(table.header.iter().map(|name| key(name)));
    let mut roles = Vec::from_iter((0..keys.len()).map(|column| hint(table, column)));
    by_name(table, &keys, codebook, &mut roles);
    let mut notes = Vec::from_iter(ticks::guess(table, codebook, &mut roles));
    notes.extend(overrule_names(table, &mut roles));
    notes.extend(find_texts(table, &keys, &mut roles));
    let has_several_texts = roles
        .iter()
        .filter(|&&role| role == Some(Role::Text))
        .count()
        > 1;
    let guesses = roles.into_iter().enumerate().map(|(column, role)| {
        let role = role.filter(|role| !(has_several_texts && role.holds_labels()));
        let is_empty = table.values(column).all(|cell| cell == "[]");
        let is_identifying = !is_empty
            && match role {
                None => {
                    is_identifying(&table.header[column], table.values(column))
                        || table.question(column).is_some_and(has_identifying_name)
                }
                Some(Role::Id | Role::Respondent) => table.values(column).any(is_address),
                Some(_) => false,
            };
        let role = match role {
            Some(role) if !is_identifying => role,
            _ if is_identifying || is_empty => Role::LeftOut,
            _ => Role::Metadata,
        };
        Guess {
            role,
            is_identifying,
        }
    });
    (guesses.collect(), notes)
}

/// A survey also has boxes for an age or a name, which are no texts.
fn hint(table: &Table, column: usize) -> Option<Role> {
    let is_text = || {
        let cells = table.sample(column);
        let is_worded = |cell: &&&str| cell.contains(char::is_alphabetic) && !is_address(cell);
        2 * cells.iter().filter(is_worded).count() > cells.len() && !asks_identity(table, column)
    };
    (table.hints.get(&column).copied()).filter(|&role| role != Role::Text || is_text())
}

/// "How should we address this?" is told from "Your address" by the length of the answers.
fn asks_identity(table: &Table, column: usize) -> bool {
    let cells = table.sample(column);
    let names = [Some(table.header[column].as_str()), table.question(column)];
    names.into_iter().flatten().any(has_identifying_name)
        && cells.iter().map(|cell| count_words(cell)).sum::<usize>() < 5 * cells.len()
}

fn by_name(table: &Table, keys: &[String], codebook: &Codebook, roles: &mut [Option<Role>]) {
    for (role, names) in NAMES {
        let is_free = |name: &&str, column: usize| keys[column] == *name && roles[column].is_none();
        let column = (names.iter()).find_map(|name| (0..keys.len()).find(|&at| is_free(name, at)));
        if let Some(column) = column.filter(|_| !roles.contains(&Some(role))) {
            roles[column] = Some(role);
        }
    }
    let has_predictions = has_predictions(table);
    let has_layers = roles
        .iter()
        .flatten()
        .any(|role| matches!(role, Role::Layer(_)));
    let is_value_eval = keys.iter().any(|key| key == "argumentid");
    for (column, role) in roles.iter_mut().enumerate() {
        let (name, key) = (table.header[column].trim(), keys[column].as_str());
        let legend = legend(name);
        let knows = |layer| (legend.iter()).any(|(_, label)| codebook.find(layer, label).is_some());
        *role = role.or(if has_predictions && is_of_a_prediction(name) {
            Some(Role::LeftOut)
        } else if is_value_eval && key == "premise" {
            Some(Role::Text)
        } else if LABELS.contains(&key) && (!has_layers || table.values(column).all(is_list)) {
            Some(Role::AnyLayer)
        } else {
            Layer::ALL
                .into_iter()
                .find(|&one| knows(one))
                .map(Role::Layer)
        });
    }
}

fn is_list(cell: &str) -> bool {
    cell.starts_with('[')
}

/// Beside a layer's columns of 0 and 1, a column of its names is someone's scratch pad.
fn overrule_names(table: &Table, roles: &mut [Option<Role>]) -> Option<Note> {
    let mut overruled = Vec::new();
    for column in 0..roles.len() {
        if let Some(Role::Layer(layer)) = roles[column]
            && (0..roles.len())
                .any(|at| roles[at] == Some(Role::Tick(layer)) && table.values(at).next().is_some())
            && !table.values(column).all(is_state)
        {
            roles[column] = Some(Role::LeftOut);
            overruled.push(table.name(column));
        }
    }
    (!overruled.is_empty()).then_some(Note::Overruled(overruled))
}

fn find_texts(table: &Table, keys: &[String], roles: &mut [Option<Role>]) -> Option<Note> {
    if roles.contains(&Some(Role::Text)) {
        return None;
    }
    let free = || (0..keys.len()).filter(|&column| roles[column].is_none());
    let version = (LANGUAGES.iter())
        .find_map(|name| free().find(|&at| keys[at] == *name && is_prose(table, at)));
    let is_answer = |column: usize| {
        ANSWERS.contains(&keys[column].as_str())
            && table
                .values(column)
                .any(|cell| cell.contains(char::is_alphabetic))
    };
    let mut texts = match version {
        Some(column) => vec![column],
        None if keys.len() == 1 => Vec::from_iter(free()),
        None => Vec::from_iter(free().filter(|&column| {
            is_answer(column) || (is_prose(table, column) && !asks_identity(table, column))
        })),
    };
    let is_labelled = roles.iter().flatten().any(|role| role.holds_labels());
    if is_labelled && table.questions.is_none() {
        // Labels are for one text: the best filled.
        let length = |&column: &usize| table.values(column).map(str::len).sum::<usize>();
        let longest = texts.into_iter().max_by_key(length);
        let is_scarce = |&column: &usize| 2 * table.values(column).count() < table.rows.len();
        texts = Vec::from_iter(longest.filter(|column| !is_scarce(column)));
    }
    texts.iter().for_each(|&at| roles[at] = Some(Role::Text));
    let names = Vec::from_iter(texts.iter().map(|&column| table.name(column)));
    (keys.len() > 1 && !names.is_empty()).then_some(Note::GuessedTexts(names))
}

/// Many cells have several words, and unlike the choices of a closed question these are not few.
fn is_prose(table: &Table, column: usize) -> bool {
    let cells = table.sample(column);
    let long = Vec::from_iter(
        cells
            .iter()
            .filter(|cell| count_words(cell) >= 3 && !is_list(cell)),
    );
    let different = HashSet::<_>::from_iter(&long).len();
    let rows_for_each_text = match table.header.iter().any(|name| is_annotator(name)) {
        true => 50,
        false => 2,
    };
    5 * long.len() > cells.len() && rows_for_each_text * different > long.len()
}

fn is_annotator(name: &str) -> bool {
    super::names::role_of(name) == Some(Role::Annotator)
}

fn count_words(cell: &str) -> usize {
    let words = cell.split_whitespace();
    // Chinese and Japanese have no spaces, and about two characters to a word.
    words
        .filter(|word| word.contains(char::is_alphabetic))
        .count()
        + cell
            .chars()
            .filter(|c| ('\u{3040}'..='\u{9fff}').contains(c))
            .count()
            / 2
}

/// The table is one that this crate wrote.
pub(super) fn has_predictions(table: &Table) -> bool {
    table.header.iter().any(|name| is_predicted(name.trim()))
}

fn is_predicted(name: &str) -> bool {
    (Layer::ALL.into_iter()).any(|layer| name == predicted_column(layer))
}

fn is_of_a_prediction(name: &str) -> bool {
    is_predicted(name)
        || name == METHOD
        || LENS_COLUMNS.contains(&name)
        || name.starts_with(PROBABILITY_PREFIX)
}
