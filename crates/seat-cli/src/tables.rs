//! Results for people to read.

use std::io::{Write, stdout};

use anyhow::Result;
use comfy_table::{CellAlignment, Table, presets::NOTHING};

/// The first column holds names, and the others numbers.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        column.set_cell_alignment(if index == 0 {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    table.trim_fmt()
}

pub fn score(number: f64) -> String {
    format!("{number:.3}")
}

pub fn difference(number: f64) -> String {
    format!("{number:+.3}")
}

/// Unlike `println!`, this does not panic when the reader has gone.
pub fn print(text: &str) -> Result<()> {
    Ok(writeln!(stdout(), "{text}")?)
}
