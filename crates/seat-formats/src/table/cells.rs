//! What the cells of one row say in each layer.

use std::collections::{BTreeMap, HashMap};

use seat_core::{Codebook, Layer, Span, name};
use serde_json::Value;

use super::{
    Row, Table,
    names::{label_in, legend},
    offsets,
    ticks::is_ticked,
};
use crate::{
    Column, ReadError, Role,
    draft::{Given, Item},
    export::names::SKIPPED,
    study,
};

/// Names for a span that only say that it is one.
const PREMISE_NAMES: [&str; 4] = ["premise", "premises", "argument", "arguments"];

/// The cell says that a layer was skipped or that none applies.
pub(super) fn is_state(cell: &str) -> bool {
    cell.eq_ignore_ascii_case(SKIPPED) || Item::new(cell).is_none()
}

pub(super) struct LabelColumns<'a> {
    columns: Vec<(usize, &'a str, Reading<'a>)>,
    /// The layer of each known label, by its folded name.
    layers: HashMap<String, Layer>,
}

enum Reading<'a> {
    /// With a legend of codes, if the column's name is one.
    Names(Layer, Vec<(&'a str, &'a str)>),
    Tick(Layer, Option<Item>),
    /// With the layer for unknown labels.
    Any(Layer),
}

/// The names and spans in a cell.
#[derive(Default)]
struct Parts {
    names: Vec<String>,
    spans: Vec<(Span, Option<String>)>,
    span_names: Vec<String>,
}

type Layers = BTreeMap<Layer, Given>;

impl<'a> LabelColumns<'a> {
    pub fn of(table: &Table, described: &'a [Column], codebook: &Codebook) -> Self {
        let layers = codebook.iter().rev();
        let layers = HashMap::from_iter(layers.map(|(_, one)| (name::fold(&one.name), one.layer)));
        let columns = described.iter().enumerate().filter_map(|(at, column)| {
            let reading = match column.role {
                Role::Layer(layer) => Reading::Names(layer, legend(&column.name)),
                Role::Tick(layer) => Reading::Tick(layer, Item::new(label_in(&column.name).1)),
                Role::AnyLayer => Reading::Any(commonest_layer(&table.sample(at), &layers)),
                _ => return None,
            };
            Some((at, column.name.as_str(), reading))
        });
        Self {
            columns: columns.collect(),
            layers,
        }
    }

    /// Without the layers that were not seen.
    pub fn read(&self, row: &Row, text: &str) -> Result<Vec<(Layer, Given)>, ReadError> {
        let (place, mut layers) = (row.place, Layers::new());
        for (at, column, reading) in &self.columns {
            let Some(cell) = row.value(*at) else { continue };
            let not_a_list = || ReadError::NotAList {
                place,
                column: (*column).to_owned(),
            };
            let premises = |parts: &Parts| {
                let placed = parts.spans.iter().filter_map(|(span, quote)| {
                    let premise = offsets::premise(text, *span, quote.as_deref());
                    (premise.is_some() || quote.is_none())
                        .then(|| premise.ok_or(ReadError::SpanOutsideText(place)))
                });
                placed.collect::<Result<Vec<_>, _>>()
            };
            match *reading {
                Reading::Tick(layer, ref label) => {
                    let applies = is_ticked(cell).ok_or_else(|| ReadError::NotATick {
                        place,
                        column: (*column).to_owned(),
                        cell: cell.chars().take(40).collect(),
                    })?;
                    add(
                        &mut layers,
                        layer,
                        label.as_ref().filter(|_| applies).cloned(),
                    );
                }
                Reading::Names(layer, _) if cell.eq_ignore_ascii_case(SKIPPED) => {
                    layers.entry(layer).or_insert(Given::Skipped);
                }
                // A premise may have a semicolon or brackets of its own.
                Reading::Names(Layer::Arguments, _) if cell != "[]" && text.contains(cell) => {
                    add(&mut layers, Layer::Arguments, Item::new(cell));
                }
                Reading::Names(Layer::Arguments, _) if is_in_the_studys_notation(cell) => {
                    let premises = study::items(Layer::Arguments, cell);
                    add(&mut layers, Layer::Arguments, premises);
                }
                Reading::Names(Layer::Arguments, _) => {
                    let parts = Parts::of(cell, &[';']).ok_or_else(not_a_list)?;
                    let worded = parts.names.iter().filter_map(|name| Item::new(name));
                    add(
                        &mut layers,
                        Layer::Arguments,
                        premises(&parts)?.into_iter().chain(worded),
                    );
                    let labels = parts
                        .span_names
                        .iter()
                        .filter(|name| !is_premise_name(name));
                    for label in labels {
                        add(
                            &mut layers,
                            self.layer_of(label, Layer::Topics),
                            Item::new(label),
                        );
                    }
                }
                Reading::Names(layer, ref legend) => {
                    let parts = Parts::of(cell, &[';']).ok_or_else(not_a_list)?;
                    let labels = parts.names.iter().chain(&parts.span_names);
                    let labels = labels.filter_map(|name| Item::new(decoded(name, legend)));
                    add(&mut layers, layer, labels);
                }
                Reading::Any(usual) => {
                    let parts = Parts::of(cell, &[';', '#']).ok_or_else(not_a_list)?;
                    if !parts.spans.is_empty() {
                        add(&mut layers, Layer::Arguments, premises(&parts)?);
                    }
                    let labels = parts
                        .span_names
                        .iter()
                        .filter(|name| !is_premise_name(name));
                    for name in parts.names.iter().chain(labels) {
                        let (layer, label) = label_in(name);
                        let layer = layer.unwrap_or_else(|| self.layer_of(label, usual));
                        add(&mut layers, layer, Item::new(label));
                    }
                }
            }
        }
        match layers.get(&Layer::Sentiment) {
            Some(Given::Items(items)) if items.len() > 1 => {
                Err(ReadError::SeveralSentiments(place))
            }
            _ => Ok(layers.into_iter().collect()),
        }
    }

    fn layer_of(&self, label: &str, otherwise: Layer) -> Layer {
        (self.layers.get(&name::fold(label)).copied()).unwrap_or(otherwise)
    }
}

fn add(layers: &mut Layers, layer: Layer, new: impl IntoIterator<Item = Item>) {
    let given = layers.entry(layer).or_insert(Given::Skipped);
    if matches!(given, Given::Skipped) {
        *given = Given::Items(Vec::new());
    }
    if let Given::Items(items) = given {
        items.extend(new);
        items.dedup();
    }
}

/// `(first) AND (second)`, or `(the only one)`.
fn is_in_the_studys_notation(cell: &str) -> bool {
    cell.contains(") AND (") && !cell.starts_with('[')
        || (cell.starts_with('(') && cell.ends_with(')') && !cell.contains("); "))
}

fn is_premise_name(name: &str) -> bool {
    (PREMISE_NAMES.iter()).any(|word| name.eq_ignore_ascii_case(word))
}

/// `3`, `3.0` and `3,0` are one code.
fn decoded<'a>(cell: &'a str, legend: &[(&str, &'a str)]) -> &'a str {
    let number = |code: &str| code.trim().replace(',', ".").parse::<f64>().ok();
    let entry = (legend.iter()).find(|(code, _)| number(code) == number(cell));
    entry.map_or(cell, |(_, label)| label)
}

/// The layer of most of a column's labels, or else topics.
fn commonest_layer(cells: &[&str], layers: &HashMap<String, Layer>) -> Layer {
    let parts = cells.iter().filter_map(|cell| Parts::of(cell, &[';', '#']));
    let names = parts.flat_map(|parts| parts.names.into_iter().chain(parts.span_names));
    let names = Vec::from_iter(names.filter(|name| !is_premise_name(name)));
    let is_common = |layer: &Layer| {
        let known = (names.iter()).filter(|name| layers.get(&name::fold(name)) == Some(layer));
        2 * known.count() > names.len()
    };
    (Layer::ALL.into_iter().find(is_common)).unwrap_or(Layer::Topics)
}

impl Parts {
    /// Nothing for JSON that holds something else.
    fn of(cell: &str, separators: &[char]) -> Option<Self> {
        let mut parts = Self::default();
        match (cell.starts_with(['[', '{'])).then(|| serde_json::from_str(cell)) {
            Some(Ok(value)) => parts.take(&value)?,
            _ => parts
                .names
                .extend(cell.split(separators).map(str::to_owned)),
        }
        Some(parts)
    }

    fn take(&mut self, value: &Value) -> Option<()> {
        let offset = |value: &Value| usize::try_from(value.as_u64()?).ok();
        let span = |start, end| {
            Some(Span {
                start: offset(start)?,
                end: offset(end)?,
            })
        };
        let offsets = (span(&value[0], &value[1]))
            .or_else(|| span(&value["start"], &value["end"]))
            .or_else(|| span(&value["start_offset"], &value["end_offset"]));
        if let Some(span) = offsets.filter(|_| value.is_object() || value[2].is_string()) {
            let quote = value["text"].as_str().map(str::to_owned);
            // A control that is asked about a span repeats the span.
            if !self.spans.contains(&(span, quote.clone())) {
                self.spans.push((span, quote));
            }
            let mut labels = Self::default();
            for names in [
                &value[2],
                &value["label"],
                &value["labels"],
                &value["choices"],
            ] {
                labels.take(names);
            }
            self.span_names.extend(labels.names);
            return Some(());
        }
        match value {
            Value::String(name) => self.names.push(name.clone()),
            Value::Array(entries) => entries.iter().try_for_each(|entry| self.take(entry))?,
            // A taxonomy gives the path to each label.
            Value::Object(fields) => match fields.get("taxonomy") {
                Some(paths) => (paths.as_array()?.iter())
                    .try_for_each(|path| self.take(path.as_array()?.last()?))?,
                None => self.take(fields.get("choices").or(fields.get("text"))?)?,
            },
            _ => return None,
        }
        Some(())
    }
}
