//! The JSON in which the paper's authors published their annotations.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use seat_core::{Layer, Text};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    Place, ReadError,
    draft::{Draft, DraftAnswers, Given, Item},
};

/// Each annotator's cell, in the file's order. A missing or null cell was not labelled.
type Cells = Option<IndexMap<String, Option<String>>>;

#[derive(Deserialize)]
#[serde(expecting = "an entry with a `sentence`")]
struct Entry {
    sentence: String,
    sentiment: Cells,
    #[serde(alias = "emotions")]
    emotion: Cells,
    #[serde(alias = "arguments")]
    argument: Cells,
    #[serde(alias = "topics")]
    topic: Cells,
    values: Cells,
    #[serde(flatten)]
    other_fields: BTreeMap<String, Value>,
}

impl Entry {
    fn text(&self) -> Text {
        let mut metadata: BTreeMap<_, _> = (self.other_fields.iter())
            .filter(|(_, value)| !value.is_null())
            .map(|(field, value)| {
                (
                    field.clone(),
                    value
                        .as_str()
                        .map_or_else(|| value.to_string(), str::to_owned),
                )
            })
            .collect();
        Text {
            content: self.sentence.clone(),
            source_id: metadata.remove("id"),
            respondent: metadata.remove("respondent"),
            question: metadata.remove("question"),
            metadata,
        }
    }

    fn cells(&self) -> impl Iterator<Item = (Layer, &str, &str)> {
        let layers = [
            &self.sentiment,
            &self.emotion,
            &self.argument,
            &self.topic,
            &self.values,
        ];
        Layer::ALL
            .into_iter()
            .zip(layers)
            .flat_map(|(layer, cells)| {
                (cells.iter().flatten()).filter_map(move |(annotator, cell)| {
                    Some((layer, &**annotator, cell.as_deref()?))
                })
            })
    }
}

pub(crate) fn read(content: &str) -> Result<Draft, ReadError> {
    let entries: Vec<Entry> = serde_json::from_str(content)
        .map_err(|error| ReadError::from_json(&error, "a list of texts like the study's"))?;
    let mut draft = Draft::default();
    for (index, entry) in entries.iter().enumerate() {
        if entry.sentence.trim().is_empty() {
            return Err(ReadError::BlankEntry { entry: index + 1 });
        }
        // Unlike in a table, an empty cell here means that none applies.
        let answers = entry.cells().map(|(layer, annotator, cell)| DraftAnswers {
            annotator: annotator.to_owned(),
            layers: vec![(layer, Given::Items(items(layer, cell)))],
            details: None,
        });
        draft.push(Place::Entry(index + 1), entry.text(), answers.collect());
    }
    Ok(draft)
}

/// Labels are joined by commas. Premises read `(first) AND (second)`, and may have brackets of
/// their own.
pub(crate) fn items(layer: Layer, cell: &str) -> Vec<Item> {
    if layer != Layer::Arguments {
        return Item::all(cell.split(','));
    }
    let cell = cell.trim();
    let inner = cell
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    Item::all(inner.unwrap_or(cell).split(") AND ("))
}
