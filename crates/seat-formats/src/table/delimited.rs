//! CSV and TSV, as spreadsheets and scripts save them.

use csv::{ReaderBuilder, StringRecord};

use super::{
    Row, Table,
    header::{self, FIRST_ROWS, Top},
    names::key,
};
use crate::{Note, Place, ReadError};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// For a single column. A file that has this character is refused before it gets here.
const NO_SEPARATOR: u8 = 0;

struct Record {
    line: usize,
    cells: StringRecord,
    has_unclosed_quote: bool,
}

impl From<Record> for Row {
    fn from(Record { line, cells, .. }: Record) -> Self {
        let place = Place::Line(line);
        Self { place, cells }
    }
}

pub(crate) fn read(content: &str) -> Result<Table, ReadError> {
    let (separator, top) = find_layout(content);
    let first_line = key(content.lines().next().unwrap_or_default());
    // ValueEval never encloses a cell, so a premise that is one quotation keeps its quotes. Doubled
    // ones show that a spreadsheet has saved the file since.
    if (separator, &*first_line) == (b'\t', "argumentidconclusionstancepremise")
        && !content.contains("\"\"")
        && let Ok(table) = split(content, separator, top, false)
    {
        return Ok(table);
    }
    match split(content, separator, top, true) {
        // Only tabs, or no separator at all, can do without quoting.
        Err(unclosed @ ReadError::UnclosedQuote { .. })
            if matches!(separator, b'\t' | NO_SEPARATOR) =>
        {
            let mut table = split(content, separator, top, false).map_err(|_| unclosed)?;
            table.notes.push(Note::LiteralQuotes);
            Ok(table)
        }
        table => table,
    }
}

/// The separator is the one that gives the best header.
fn find_layout(content: &str) -> (u8, Option<Top>) {
    let layouts = SEPARATORS.into_iter().rev().filter_map(|separator| {
        let rows = records(content, separator, true).map(Row::from);
        let rows = Vec::from_iter(rows.filter(|row| !row.is_blank()).take(FIRST_ROWS));
        let top = header::find(&rows)?;
        Some((top, rows[top.index.0].cells.len(), separator))
    });
    match layouts.max_by_key(|&(top, cells, _)| (top, cells)) {
        Some((top, 2.., separator)) => (separator, Some(top)),
        layout => (NO_SEPARATOR, layout.map(|(top, ..)| top)),
    }
}

fn split(
    content: &str,
    separator: u8,
    top: Option<Top>,
    has_quoting: bool,
) -> Result<Table, ReadError> {
    let mut above = top.map_or(0, |top| top.index.0);
    let mut shape = None::<Shape>;
    let rows = records(content, separator, has_quoting).map(|mut record| {
        if record.cells.iter().all(is_blank) {
        } else if above > 0 {
            above -= 1;
        } else {
            let shape = shape.get_or_insert_with(|| Shape::of(&record.cells));
            shape.check(&record, has_quoting)?;
            if shape.is_padded {
                record.cells = record.cells.iter().map(unpadded).collect();
            }
        }
        Ok(record.into())
    });
    let mut table = Table::new("Table");
    table.fill(top, rows)?;
    Ok(table)
}

/// What the first row leads one to expect of the others.
struct Shape {
    columns: usize,
    is_padded: bool,
    /// The line and the number of cells of the row above, if that stopped short.
    short_row: Option<(usize, usize)>,
}

impl Shape {
    fn of(first: &StringRecord) -> Self {
        Self {
            columns: first.len(),
            is_padded: first.iter().skip(1).any(|name| name.starts_with(' ')),
            short_row: None,
        }
    }

    fn check(&mut self, record: &Record, has_quoting: bool) -> Result<(), ReadError> {
        let (line, cells, columns) = (record.line, record.cells.len(), self.columns);
        if record.has_unclosed_quote {
            return Err(ReadError::UnclosedQuote { line });
        }
        let spills_over = !record.cells.iter().skip(columns).all(is_blank);
        let short_row = (cells < columns).then_some((line, cells));
        let (line, cells) = match std::mem::replace(&mut self.short_row, short_row) {
            _ if spills_over || (!has_quoting && cells < columns) => (line, cells),
            // Rows may leave out empty cells at their ends, but these two are halves of one row.
            Some(above) if cells < columns && above.1 + cells == columns + 1 => above,
            _ => return Ok(()),
        };
        Err(ReadError::UnevenRow {
            line,
            cells,
            columns,
        })
    }
}

/// A space after the separator also hides a cell's quotes from the reader.
fn unpadded(cell: &str) -> String {
    let quoted = (cell.strip_prefix(" \"")).and_then(|rest| rest.strip_suffix('"'));
    quoted.map_or_else(
        || cell.trim().to_owned(),
        |inner| inner.replace("\"\"", "\""),
    )
}

fn records(content: &str, separator: u8, has_quoting: bool) -> impl Iterator<Item = Record> {
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .quoting(has_quoting)
        .from_reader(content.as_bytes());
    // The reader's own count of lines misses blank lines and those that end in CR.
    let (mut line, mut counted, mut end) = (1, 0, 0);
    std::iter::from_fn(move || {
        let mut cells = StringRecord::new();
        let is_read = reader.read_record(&mut cells);
        is_read.expect("text in memory can be read").then_some(())?;
        let written = content[end..].trim_start_matches(['\r', '\n', '\u{feff}']);
        let start = content.len() - written.len();
        line += line_breaks(&content[counted..start]);
        (counted, end) = (start, reader.position().byte() as usize);
        Some(Record {
            line,
            has_unclosed_quote: has_quoting && !is_well_quoted(written, &cells),
            cells,
        })
    })
}

/// The reader forgives stray quotes, at the cost of dropping them or of swallowing the next rows.
fn is_well_quoted(mut written: &str, cells: &StringRecord) -> bool {
    cells.iter().all(|cell| {
        let rest = match written.starts_with('"') {
            true => written.strip_prefix(&format!("\"{}\"", cell.replace('"', "\"\""))),
            false => written.get(cell.len()..),
        };
        written = rest.and_then(|rest| rest.get(1..)).unwrap_or_default();
        rest.is_some()
    })
}

fn line_breaks(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

fn is_blank(cell: &str) -> bool {
    cell.trim().is_empty()
}
