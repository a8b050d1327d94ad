//! Tables with a row for each text and annotator.
//!
//! A format only has to split its file into a [`Table`]. What the columns and rows mean is shared.

mod cells;
mod columns;
pub(crate) mod delimited;
mod exported;
mod guess;
mod header;
pub(crate) mod identifying;
pub(crate) mod json;
mod label_studio;
pub(crate) mod names;
mod offsets;
mod qualtrics;
mod rows;
mod ticks;
pub(crate) mod workbook;

use std::collections::BTreeMap;

use csv::StringRecord;
use seat_core::name;

use crate::{MAX_CELLS, MAX_NAMES, MAX_ROWS, Note, Place, ReadError, Role, Tally};

/// As R, pandas, databases and Excel write a missing value.
pub(crate) const MISSING: [&str; 7] = ["", "NA", "NaN", "nan", "NULL", "null", "#N/A"];

#[derive(Default)]
pub(crate) struct Table {
    /// The name of its format.
    pub kind: &'static str,
    pub header: Vec<String>,
    pub rows: Vec<Row>,
    /// The roles that the format itself gives to columns.
    pub hints: BTreeMap<usize, Role>,
    /// In a survey's export, the wording of each column's question.
    pub questions: Option<Row>,
    /// It is one of this crate's exports.
    pub is_exported: bool,
    /// Of the rows that are not in `rows`.
    pub tally: Tally,
    pub notes: Vec<Note>,
}

impl Table {
    pub fn new(kind: &'static str) -> Self {
        Self {
            kind,
            ..Self::default()
        }
    }

    pub fn push(&mut self, row: Row) -> Result<(), ReadError> {
        if self.header.len() > MAX_NAMES {
            return Err(ReadError::TooManyColumns(row.place));
        }
        if self.rows.len() >= MAX_ROWS || self.rows.len() * self.header.len() >= MAX_CELLS {
            return Err(ReadError::TooManyRows(row.place));
        }
        self.rows.push(row);
        Ok(())
    }

    /// A column without a name has its number for one.
    pub fn name(&self, column: usize) -> String {
        match name::tidy(&self.header[column]) {
            name if name.is_empty() => format!("column {}", column + 1),
            name => name,
        }
    }

    pub fn question(&self, column: usize) -> Option<&str> {
        self.questions.as_ref()?.value(column)
    }

    /// The cells that hold something.
    pub fn values(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().filter_map(move |row| row.value(column))
    }

    /// Enough of them to guess from.
    pub fn sample(&self, column: usize) -> Vec<&str> {
        self.values(column).take(1_000).collect()
    }
}

pub(crate) struct Row {
    /// Where the row starts in its file.
    pub place: Place,
    /// May stop short of the last columns. A list stands in its cell as JSON.
    pub cells: StringRecord,
}

impl Row {
    /// Empty for a cell that the row lacks.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    /// The cell without white space at its ends, unless it is blank or stands for a missing value.
    pub fn value(&self, column: usize) -> Option<&str> {
        Some(self.text(column).trim()).filter(|cell| !MISSING.contains(cell))
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !cell.trim().is_empty())
    }

    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }
}
