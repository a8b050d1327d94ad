//! Tables with a row for each text and annotator.
//!
//! A format only has to split its file into a [`Table`]. What the columns and rows mean is shared.

mod columns;
pub(crate) mod delimited;
mod identifying;
pub(crate) mod json_lines;
mod rows;

use crate::{Note, draft::Item};

/// As R, pandas, databases and Excel write a missing value.
pub(crate) const MISSING: [&str; 7] = ["", "NA", "NaN", "nan", "NULL", "null", "#N/A"];

#[derive(Default)]
pub(crate) struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Row>,
    pub notes: Vec<Note>,
}

pub(crate) struct Row {
    /// Where the row starts in its file.
    pub line: usize,
    /// May stop short of the last columns.
    pub cells: Vec<Cell>,
}

pub(crate) enum Cell {
    Text(String),
    /// From a format that has lists of its own.
    List(Vec<Item>),
}

impl Row {
    /// Empty for a list, and for a cell that the row lacks.
    pub fn text(&self, column: usize) -> &str {
        match self.cells.get(column) {
            Some(Cell::Text(text)) => text,
            _ => "",
        }
    }

    /// The cell without white space at its ends, unless it is blank or stands for a missing value.
    pub fn value(&self, column: usize) -> Option<&str> {
        Some(self.text(column).trim()).filter(|cell| !MISSING.contains(cell))
    }
}
