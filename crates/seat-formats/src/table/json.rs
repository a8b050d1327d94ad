//! JSON Lines and lists in JSON: each object is a row, whose fields are the columns.

use std::{fmt, marker::PhantomData};

use indexmap::{IndexMap, IndexSet};
use serde::{
    Deserializer as _,
    de::{self, DeserializeOwned, IgnoredAny, SeqAccess, Visitor},
};
use serde_json::{Deserializer, Value};

use super::{Row, Table, exported, label_studio, names::role_of};
use crate::{Place, ReadError, Role, export::names::is_reserved};

pub(super) type Fields = IndexMap<String, Value>;

/// Gathers rows that need not have the same fields.
pub(super) struct Objects {
    pub table: Table,
    names: IndexSet<String>,
}

impl Objects {
    pub fn new(kind: &'static str) -> Self {
        Self {
            table: Table::new(kind),
            names: IndexSet::new(),
        }
    }

    pub fn column(&mut self, name: &str) -> usize {
        self.names.get_index_of(name).unwrap_or_else(|| {
            self.table.header.push(name.to_owned());
            self.names.insert_full(name.to_owned()).0
        })
    }

    /// The fields of an object under `meta` or `metadata` are columns too.
    pub fn push(&mut self, place: Place, mut fields: Fields) -> Result<(), ReadError> {
        for outer in ["meta", "metadata"] {
            if let Some(Value::Object(inner)) = fields.get_mut(outer) {
                for (name, value) in std::mem::take(inner) {
                    let is_taken = fields.contains_key(&name) || is_reserved(&name);
                    let name = if is_taken {
                        format!("{outer}.{name}")
                    } else {
                        name
                    };
                    fields.insert(name, value);
                }
                fields.shift_remove(outer);
            }
        }
        let mut cells = Vec::new();
        for (name, value) in fields {
            let column = self.column(&name);
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = cell(value);
        }
        let cells = cells.into();
        self.table.push(Row { place, cells })
    }
}

pub(super) fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    }
}

/// Tells JSON Lines from a project file, which is one object with no field for a text at its top.
pub(crate) fn starts_with_a_row(content: &str) -> bool {
    let (first, rest) = (content.trim().split_once('\n')).unwrap_or((content, ""));
    serde_json::from_str::<IndexMap<String, IgnoredAny>>(first).is_ok_and(|fields| {
        let has_text = fields.keys().any(|name| role_of(name) == Some(Role::Text));
        has_text || (!rest.is_empty() && !fields.contains_key("format"))
    })
}

pub(crate) fn read_lines(content: &str) -> Result<Table, ReadError> {
    let mut objects = Objects::new("JSON Lines");
    let mut stream = Deserializer::from_str(content).into_iter::<Fields>();
    let (mut line, mut counted) = (1, 0);
    while let Some(fields) = stream.next() {
        let fields = fields.map_err(|error| ReadError::from_json(&error, "JSON Lines"))?;
        line += content[counted..stream.byte_offset()].matches('\n').count();
        counted = stream.byte_offset();
        objects.push(Place::Line(line), fields)?;
    }
    objects.table.is_exported = exported::has_fields_of_lines(&objects.table);
    Ok(objects.table)
}

/// Goes by the first entry. Nothing if the list is like the study's, or is none.
pub(crate) fn read_list(content: &str) -> Result<Option<Table>, ReadError> {
    let entries = content.trim_start().strip_prefix('[').unwrap_or_default();
    let first = Deserializer::from_str(entries).into_iter::<Value>().next();
    let mut objects = Objects::new("JSON");
    match first.and_then(Result::ok) {
        Some(Value::String(_)) => each_entry(content, "a list of texts", |place, text: String| {
            objects.push(place, [("text".to_owned(), text.into())].into())
        })?,
        Some(first) if first["data"].is_object() => return label_studio::read(content).map(Some),
        Some(Value::Object(first)) if !is_of_the_study(&first) => {
            each_entry(content, "a list of rows", |place, row| {
                objects.push(place, row)
            })?;
        }
        _ => return Ok(None),
    }
    Ok(Some(objects.table))
}

/// There, a layer has a cell for each annotator.
fn is_of_the_study(entry: &serde_json::Map<String, Value>) -> bool {
    entry.contains_key("sentence")
        && entry.iter().all(|(name, value)| match role_of(name) {
            Some(Role::Layer(_)) => value.is_object() || value.is_null(),
            role => role != Some(Role::Annotator),
        })
}

/// The one list in an object such as `{"responses": […]}`.
pub(crate) fn wrapped_list(content: &str) -> Result<String, ReadError> {
    let fields: Fields = serde_json::from_str(content).map_err(|_| ReadError::UnknownJson)?;
    let mut lists = fields.values().filter(|value| value.is_array());
    match (lists.next(), lists.next()) {
        (Some(list), None) => Ok(list.to_string()),
        _ => Err(ReadError::UnknownJson),
    }
}

/// Holds one entry at a time, since a tree of them all takes many times the file's size.
pub(super) fn each_entry<Entry: DeserializeOwned>(
    content: &str,
    expected: &'static str,
    mut take: impl FnMut(Place, Entry) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut refusal = None;
    let visitor = Entries {
        take: |place, entry| take(place, entry).map_err(|error| refusal = Some(error)),
        entry: PhantomData,
    };
    let mut json = Deserializer::from_str(content);
    (json.deserialize_seq(visitor).and_then(|()| json.end()))
        .map_err(|error| refusal.unwrap_or_else(|| ReadError::from_json(&error, expected)))
}

struct Entries<Take, Entry> {
    take: Take,
    entry: PhantomData<Entry>,
}

impl<'de, Take, Entry> Visitor<'de> for Entries<Take, Entry>
where
    Take: FnMut(Place, Entry) -> Result<(), ()>,
    Entry: DeserializeOwned,
{
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<List: SeqAccess<'de>>(mut self, mut list: List) -> Result<(), List::Error> {
        let mut number = 0;
        while let Some(entry) = list.next_element()? {
            number += 1;
            (self.take)(Place::Entry(number), entry).map_err(|()| de::Error::custom("refused"))?;
        }
        Ok(())
    }
}
