//! CSV and TSV, as spreadsheets and scripts save them.

use csv::{ReaderBuilder, StringRecord};

use super::{
    Cell, Row, Table,
    columns::{Role, refuse_foreign, role_of},
};
use crate::{MAX_NAMES, Note, ReadError};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// For a single column. A file that has this character is refused before it gets here.
const NO_SEPARATOR: u8 = 0;
/// How far down the header may be.
const FIRST_ROWS: usize = 30;

struct Record {
    line: usize,
    cells: StringRecord,
    has_unclosed_quote: bool,
}

struct Layout {
    separator: u8,
    /// How many records stand above the rows. With none, the table is one column of texts.
    top: usize,
}

pub(crate) fn read(content: &str) -> Result<Table, ReadError> {
    let layout = find_layout(content)?;
    match split(content, &layout, true) {
        // Only tabs, or no separator at all, can do without quoting.
        Err(unclosed @ ReadError::UnclosedQuote { .. })
            if matches!(layout.separator, b'\t' | NO_SEPARATOR) =>
        {
            split(content, &layout, false).map_err(|_| unclosed)
        }
        table => table,
    }
}

/// The header is the row with `text` and the most other known names, under any separator.
fn find_layout(content: &str) -> Result<Layout, ReadError> {
    let samples = SEPARATORS.map(|separator| {
        let records = records(content, separator, true).take(FIRST_ROWS);
        (separator, records.collect::<Vec<_>>())
    });
    let mut best = None;
    for (separator, records) in &samples {
        for (index, Record { cells, .. }) in records.iter().enumerate() {
            if cells.iter().any(|cell| cell.starts_with(r#"{"ImportId""#)) {
                return Err(ReadError::Unsupported("an export from Qualtrics"));
            }
            let roles: Vec<_> = cells.iter().filter_map(role_of).collect();
            let rank = (roles.len(), cells.len());
            if roles.contains(&Role::Text) && best.as_ref().is_none_or(|(best, _)| rank > *best) {
                let separator = [NO_SEPARATOR, *separator][usize::from(cells.len() > 1)];
                let top = index + 1;
                best = Some((rank, Layout { separator, top }));
            }
        }
    }
    if let Some((_, layout)) = best {
        return Ok(layout);
    }
    if let Some(first) = samples.iter().find_map(|(_, rows)| first_of_grid(rows)) {
        let shortened = |cell: &str| cell.chars().take(40).collect();
        let names: Vec<String> = first
            .iter()
            .filter(|cell| !is_blank(cell))
            .map(shortened)
            .collect();
        refuse_foreign(&names)?;
        return Err(ReadError::NoTextColumn(names));
    }
    Ok(Layout {
        separator: NO_SEPARATOR,
        top: 0,
    })
}

/// The first row of several cells, if most rows have as many, or if it names a known column.
fn first_of_grid(records: &[Record]) -> Option<&StringRecord> {
    let rows = || records.iter().map(|record| &record.cells);
    rows().filter(|cells| cells.len() > 1).find(|cells| {
        cells.iter().any(|cell| role_of(cell).is_some())
            || 2 * rows().filter(|other| other.len() == cells.len()).count() > records.len()
    })
}

fn split(content: &str, layout: &Layout, has_quoting: bool) -> Result<Table, ReadError> {
    let mut records = records(content, layout.separator, has_quoting);
    let header = match records.by_ref().take(layout.top).last() {
        Some(Record { line, cells, .. }) if cells.len() > MAX_NAMES => {
            return Err(ReadError::TooManyColumns { line });
        }
        Some(Record { cells, .. }) => cells,
        None => vec!["text"].into(),
    };
    let notes = [
        (layout.top == 0).then_some(Note::NoHeader),
        (layout.top > 1).then(|| Note::AboveHeader(layout.top - 1)),
        (!has_quoting).then_some(Note::LiteralQuotes),
    ];
    let mut table = Table {
        header: header.iter().map(str::to_owned).collect(),
        rows: Vec::new(),
        notes: notes.into_iter().flatten().collect(),
    };
    let is_padded = header.iter().skip(1).any(|name| name.starts_with(' '));
    let cell = |written: &str| {
        Cell::Text(if is_padded {
            unpadded(written)
        } else {
            written.to_owned()
        })
    };
    let columns = table.header.len();
    for record in records {
        let Record { line, cells, .. } = record;
        if record.has_unclosed_quote {
            return Err(ReadError::UnclosedQuote { line });
        }
        let uneven = |line, cells| ReadError::UnevenRow {
            line,
            cells,
            columns,
        };
        let spills_over = !cells.iter().skip(columns).all(is_blank);
        if spills_over || (!has_quoting && cells.len() < columns) {
            return Err(uneven(line, cells.len()));
        }
        // Rows may leave out empty cells at their ends, but these two are halves of one row.
        if let Some(above) = table
            .rows
            .last()
            .filter(|above| above.cells.len() < columns)
            && cells.len() < columns
            && above.cells.len() + cells.len() == columns + 1
        {
            return Err(uneven(above.line, above.cells.len()));
        }
        // Files that were joined end to end repeat their header.
        if columns == 1 || header != cells {
            let cells = cells.iter().take(columns).map(cell).collect();
            table.rows.push(Row { line, cells });
        }
    }
    Ok(table)
}

/// A space after the separator also hides a cell's quotes from the reader.
fn unpadded(cell: &str) -> String {
    let quoted = (cell.strip_prefix(" \"")).and_then(|rest| rest.strip_suffix('"'));
    quoted.map_or_else(
        || cell.trim().to_owned(),
        |inner| inner.replace("\"\"", "\""),
    )
}

/// The rows that are not blank.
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
    .filter(|record| !record.cells.iter().all(is_blank))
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
