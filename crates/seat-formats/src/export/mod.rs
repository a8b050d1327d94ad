//! A project's answers as files for analysis, and for other tools.
//!
//! [`rows`] settles what is said, once. Each format only spells it.

mod cells;
mod json_lines;
mod label_studio;
pub(crate) mod names;
mod rows;
mod table;
mod xlsx;

use seat_core::Project;
use serde::{Deserialize, Serialize};

pub(crate) use self::{
    cells::{Cells, Csv},
    xlsx::Xlsx,
};
use self::{rows::Rows, table::Layout};
use crate::{wording::count_of, write_project};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Jsonl,
    Csv,
    WideCsv,
    Xlsx,
    LabelStudio,
    Project,
}

impl Format {
    /// What follows the project's name in a [file's name](crate::file_name).
    pub fn ending(self) -> &'static str {
        match self {
            Self::Jsonl => ".jsonl",
            Self::Csv => ".csv",
            Self::WideCsv => "-wide.csv",
            Self::Xlsx => ".xlsx",
            Self::LabelStudio => "-label-studio.json",
            Self::Project => ".seat.json",
        }
    }
}

/// Whose answers are written. The project file always holds everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// A row for each text and annotator, and one for a text's agreed answers.
    #[default]
    Everyone,
    /// One row for each text: the agreed answer, or else the one that all who answered gave.
    Final,
}

#[derive(Debug)]
pub struct Export {
    pub bytes: Vec<u8>,
    /// What the user must be told about the file.
    pub notes: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    #[error(
        "A worksheet holds at most {} rows. Export CSV instead.",
        xlsx::MAX_ROWS
    )]
    TooManyRows,
    #[error(
        "Row {0} has a cell that is longer than Excel's {max} characters. Export CSV instead.",
        max = xlsx::MAX_CELL_LENGTH
    )]
    CellTooLong(usize),
    #[error(
        "The table would have more than {} million cells. Export long CSV or JSON Lines instead.",
        table::MAX_CELLS / 1_000_000
    )]
    TooManyCells,
}

pub fn write(project: &Project, format: Format, scope: Scope) -> Result<Export, ExportError> {
    let mut notes = Vec::new();
    let mut rows = || {
        let rows = Rows::of(project, scope);
        notes = notes_on(&rows, scope);
        rows
    };
    let bytes = match format {
        Format::Jsonl => json_lines::write(&rows()),
        Format::Csv => table::write(&rows(), Layout::Long, Csv::new())?,
        Format::WideCsv => table::write(&rows(), Layout::Wide, Csv::new())?,
        Format::Xlsx => table::write(&rows(), Layout::Long, Xlsx::new("Answers"))?,
        Format::LabelStudio => label_studio::write(&rows()),
        Format::Project => write_project(project).into(),
    };
    Ok(Export { bytes, notes })
}

fn notes_on(rows: &Rows, scope: Scope) -> Vec<String> {
    let conflicts: usize = rows.iter().map(|(_, row)| row.conflicts().count()).sum();
    let cause = match scope {
        Scope::Everyone => "two copies of the project hold different answers by one person",
        Scope::Final => "people differ and no answer has been agreed",
    };
    let notes = [
        (conflicts > 0).then(|| {
            let (count, column) = (count_of(conflicts, "answer"), names::CONFLICT);
            format!("Left empty, because {cause}: {count}. “{column}” names those layers.")
        }),
        (rows.renumbered > 0).then(|| {
            let count = count_of(rows.renumbered, "text");
            format!("Given an id that ends in a number, such as “7 (2)”, because another text has the same id and question: {count}.")
        }),
    ];
    notes.into_iter().flatten().collect()
}
