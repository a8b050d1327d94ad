//! JSON Lines: a row on each line, whose fields are the columns.

use indexmap::{IndexMap, IndexSet};
use seat_core::Span;
use serde_json::{Deserializer, Value};

use super::{
    Cell, Row, Table,
    columns::{Role, role_of},
};
use crate::{MAX_NAMES, ReadError, draft::Item};

type Fields = IndexMap<String, Value>;

/// Tells JSON Lines from a project file, which has no field for a text at its top.
pub(crate) fn starts_with_a_row(content: &str) -> bool {
    let first_line = content.trim_start().lines().next().unwrap_or_default();
    serde_json::from_str::<IndexMap<String, serde::de::IgnoredAny>>(first_line)
        .is_ok_and(|fields| fields.keys().any(|name| role_of(name) == Some(Role::Text)))
}

pub(crate) fn read(content: &str) -> Result<Table, ReadError> {
    let mut header = IndexSet::new();
    let mut rows = Vec::new();
    let mut stream = Deserializer::from_str(content).into_iter::<Fields>();
    let (mut line, mut counted) = (1, 0);
    while let Some(fields) = stream.next() {
        let fields = fields.map_err(|error| ReadError::from_json(&error, "JSON Lines"))?;
        line += content[counted..stream.byte_offset()].matches('\n').count();
        counted = stream.byte_offset();
        let mut cells = Vec::new();
        for (name, value) in fields {
            let cell = match role_of(&name) {
                Some(Role::Layer(_)) => layer_cell(value).ok_or_else(|| ReadError::NotAList {
                    line,
                    field: name.clone(),
                })?,
                _ => text_cell(value),
            };
            let (column, _) = header.insert_full(name);
            if column >= MAX_NAMES {
                return Err(ReadError::TooManyColumns { line });
            }
            cells.resize_with(cells.len().max(column + 1), || Cell::Text(String::new()));
            cells[column] = cell;
        }
        rows.push(Row { line, cells });
    }
    Ok(Table {
        header: header.into_iter().collect(),
        rows,
        notes: Vec::new(),
    })
}

fn text_cell(value: Value) -> Cell {
    Cell::Text(match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    })
}

fn layer_cell(value: Value) -> Option<Cell> {
    let entries = match value {
        Value::Array(entries) => entries,
        Value::Object(_) => return None,
        other => return Some(text_cell(other)),
    };
    let mut items = Vec::new();
    for entry in &entries {
        let wording = entry.as_str().or_else(|| entry["text"].as_str())?;
        let offset = |name| usize::try_from(entry[name].as_u64()?).ok();
        let span = (offset("start").zip(offset("end"))).map(|(start, end)| Span { start, end });
        items.extend(Item::new(wording).map(|item| Item { span, ..item }));
    }
    Some(Cell::List(items))
}
