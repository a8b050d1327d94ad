//! What each column of a table holds, going by its name.

use std::collections::HashSet;

use seat_core::{Codebook, Layer, Stamps, Timestamp, name};

use super::{Table, identifying::is_identifying};
use crate::{
    Note, ReadError,
    predictions::{LENS_COLUMNS, METHOD, PROBABILITY_PREFIX, predicted_column},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Text,
    Id,
    Annotator,
    Respondent,
    Question,
    Layer(Layer),
}

/// Of two names for one role, a table's column with the earlier name has it.
const NAMES: [(Role, &[&str]); 10] = [
    (Role::Text, &["text", "sentence"]),
    (Role::Id, &["id", "textid"]),
    (
        Role::Annotator,
        &["annotator", "annotatorid", "coder", "rater"],
    ),
    (Role::Respondent, &["respondent"]),
    (Role::Question, &["question"]),
    (Role::Layer(Layer::Sentiment), &["sentiment", "sentiments"]),
    (Role::Layer(Layer::Emotions), &["emotions", "emotion"]),
    (Role::Layer(Layer::Arguments), &["arguments", "argument"]),
    (Role::Layer(Layer::Topics), &["topics", "topic"]),
    (Role::Layer(Layer::Values), &["values", "value"]),
];

pub(super) fn role_of(name: &str) -> Option<Role> {
    let key = key(name);
    (NAMES.iter())
        .find(|(_, names)| names.contains(&key.as_str()))
        .map(|&(role, _)| role)
}

/// `Text ID` and `text_id` are one name.
fn key(name: &str) -> String {
    (name.to_lowercase().chars())
        .filter(|character| character.is_alphanumeric())
        .collect()
}

/// Other tools' tables, which would be misread as ours.
pub(super) fn refuse_foreign(header: &[String]) -> Result<(), ReadError> {
    let keys: HashSet<_> = header.iter().map(|name| key(name)).collect();
    let has = |names: [&str; 2]| names.iter().all(|&name| keys.contains(name));
    let has_layers = (header.iter()).any(|name| matches!(role_of(name), Some(Role::Layer(_))));
    let paper = Codebook::paper(&mut Stamps::new(0, Timestamp(0)));
    let label_columns = (paper.iter()).filter(|(_, label)| keys.contains(&key(&label.name)));
    Err(ReadError::Unsupported(
        if has(["annotationid", "leadtime"]) {
            "an export from Label Studio"
        } else if has(["argumentid", "premise"]) {
            "a table of ValueEval's arguments"
        } else if !has_layers && label_columns.count() > 1 {
            WIDE_SHEET
        } else {
            return Ok(());
        },
    ))
}

const WIDE_SHEET: &str = "a sheet with a column for each label";

/// Positions in the header.
pub(super) struct Columns {
    pub text: usize,
    pub id: Option<usize>,
    pub annotator: Option<usize>,
    pub respondent: Option<usize>,
    pub question: Option<usize>,
    pub layers: Vec<(Layer, usize)>,
    pub metadata: Vec<(String, usize)>,
    /// The table is one that this crate wrote.
    pub has_predictions: bool,
}

impl Columns {
    pub fn of(table: &Table, notes: &mut Vec<Note>) -> Result<Self, ReadError> {
        let header = &table.header;
        refuse_foreign(header)?;
        let keys: Vec<_> = header.iter().map(|name| key(name)).collect();
        let mut roles = Vec::new();
        for (role, names) in NAMES {
            let position = |name| keys.iter().position(|key| key == name);
            if let Some(column) = names.iter().find_map(position) {
                if keys[column + 1..].contains(&keys[column]) {
                    return Err(ReadError::RepeatedColumn(name::tidy(&header[column])));
                }
                roles.push((role, column));
            }
        }
        let find = |wanted| (roles.iter()).find_map(|&(role, at)| (role == wanted).then_some(at));
        let mut columns = Self {
            text: find(Role::Text).ok_or_else(|| ReadError::NoTextColumn(header.clone()))?,
            id: find(Role::Id),
            annotator: find(Role::Annotator),
            respondent: find(Role::Respondent),
            question: find(Role::Question),
            layers: (Layer::ALL.into_iter())
                .filter_map(|layer| Some((layer, find(Role::Layer(layer))?)))
                .collect(),
            metadata: Vec::new(),
            has_predictions: header.iter().any(|name| is_predicted(name.trim())),
        };
        let others = (0..header.len()).filter(|&at| roles.iter().all(|&(_, column)| column != at));
        columns.sort_others(table, others, notes)?;
        Ok(columns)
    }

    /// Keeps the columns without a role as metadata, but for those that must not be stored.
    fn sort_others(
        &mut self,
        table: &Table,
        others: impl Iterator<Item = usize>,
        notes: &mut Vec<Note>,
    ) -> Result<(), ReadError> {
        let mut identifying = Vec::new();
        let mut tick_columns = 0;
        for column in others {
            let cells = || table.rows.iter().filter_map(|row| row.value(column));
            let name = match name::tidy(&table.header[column]) {
                name if name.is_empty() => format!("column {}", column + 1),
                name => name,
            };
            if cells().next().is_none() || (self.has_predictions && is_of_a_prediction(&name)) {
                continue;
            }
            if is_identifying(&name, cells()) {
                identifying.push(name);
                continue;
            }
            if self.metadata.iter().any(|(other, _)| *other == name) {
                return Err(ReadError::RepeatedColumn(name));
            }
            tick_columns += usize::from(cells().all(|cell| matches!(cell, "0" | "1" | "x" | "X")));
            self.metadata.push((name, column));
        }
        if self.annotator.is_some() && self.layers.is_empty() && tick_columns > 1 {
            return Err(ReadError::Unsupported(WIDE_SHEET));
        }
        notes.extend(self.has_predictions.then_some(Note::PredictionsLeftOut));
        notes.extend((!identifying.is_empty()).then_some(Note::Identifying(identifying)));
        Ok(())
    }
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
