//! From a table to what it says of a codebook.

use seat_core::{Layer, name};

use super::{CodebookSheet, Entry, ID_PREFIX};
use crate::{
    Place, ReadError, Role,
    builder::check_room,
    source::{self, Source},
    table::{
        Row, Table,
        names::{key, role_of},
    },
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SheetError {
    #[error("A codebook needs a header with the columns “layer” and “label”.")]
    NoColumns,
    #[error("{0}: “{1}” is no layer. Write sentiment, emotions, arguments, topics or values.")]
    UnknownLayer(Place, String),
    #[error("{0}: the label has no layer.")]
    NoLayer(Place),
    #[error(
        "{0}: “{1}” is no status. A label's is empty or “retired”, and a layer's “on” or “off”."
    )]
    UnknownStatus(Place, String),
}

/// Positions in the header.
struct Columns {
    layer: usize,
    name: usize,
    parent: Option<usize>,
    definition: Option<usize>,
    status: Option<usize>,
    id: Option<usize>,
}

impl Columns {
    /// Nothing for a table of texts or answers.
    fn of(table: &Table) -> Option<Self> {
        let find = |names: &[&str]| {
            (names.iter())
                .find_map(|name| table.header.iter().position(|title| key(title) == *name))
        };
        let is_of_answers =
            |title: &String| matches!(role_of(title), Some(Role::Text | Role::Annotator));
        (!table.header.iter().any(is_of_answers)).then_some(Self {
            layer: find(&["layer"])?,
            name: find(&["label", "name", "code"])?,
            parent: find(&["under", "parent", "category"]),
            definition: find(&["definition", "description"]),
            status: find(&["status"]),
            id: find(&["id"]),
        })
    }
}

impl CodebookSheet {
    /// Of a workbook, the first sheet that is a codebook.
    pub fn read(file_name: &str, bytes: &[u8]) -> Result<Self, ReadError> {
        let sources = source::read(file_name, bytes).map_err(|refusal| refusal.error)?;
        let sheet = sources.iter().find_map(|source| match source {
            Source::Part(part) => part.codebook(),
            Source::Project(_) => None,
        });
        sheet.ok_or(SheetError::NoColumns)?
    }

    /// Nothing if the table is no codebook.
    pub(crate) fn of_table(table: &Table) -> Option<Result<Self, ReadError>> {
        let (columns, mut sheet) = (Columns::of(table)?, Self::default());
        let mut above = None;
        let read = (table.rows.iter()).try_for_each(|row| sheet.add(row, &columns, &mut above));
        Some(read.map(|()| sheet))
    }

    /// A row without a layer has that of the row above, as under a merged cell.
    fn add(
        &mut self,
        row: &Row,
        columns: &Columns,
        above: &mut Option<Layer>,
    ) -> Result<(), ReadError> {
        let place = row.place;
        let cell = |column: Option<usize>| column.map(|column| row.text(column).trim());
        let quoted = |cell: &str| cell.chars().take(40).collect();
        let layer = match row.value(columns.layer).map(|cell| (cell, role_of(cell))) {
            Some((_, Some(Role::Layer(layer)))) => *above.insert(layer),
            Some((cell, _)) => return Err(SheetError::UnknownLayer(place, quoted(cell)).into()),
            None => above.ok_or(SheetError::NoLayer(place))?,
        };
        let parent = cell(columns.parent).map(name::tidy);
        // A row with only a category is that category's own.
        let (name, parent) = match (name::tidy(row.text(columns.name)), parent) {
            (name, Some(parent)) if name.is_empty() => (parent, Some(name)),
            both => both,
        };
        let (definition, status) = (cell(columns.definition), cell(columns.status));
        let is_set_aside = match (key(status.unwrap_or_default()).as_str(), name.is_empty()) {
            ("" | "on" | "active", _) => false,
            ("off", _) | ("retired", false) => true,
            _ => {
                return Err(
                    SheetError::UnknownStatus(place, quoted(status.unwrap_or_default())).into(),
                );
            }
        };
        let is_on = self.layers.entry(layer).or_insert(true);
        if name.is_empty() {
            *is_on &= !is_set_aside;
            return Ok(());
        }
        check_room(self.labels.len(), "labels", place)?;
        self.labels.push(Entry {
            place,
            layer,
            name,
            id: cell(columns.id).and_then(|id| id.strip_prefix(ID_PREFIX)?.parse().ok()),
            definition: definition.map(str::to_owned),
            parent,
            retired: is_set_aside,
        });
        Ok(())
    }
}
