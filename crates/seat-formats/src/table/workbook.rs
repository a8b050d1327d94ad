//! Excel's xlsx: a table on each sheet.

use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};
use csv::StringRecord;

use super::{
    Row, Table,
    header::{self, FIRST_ROWS},
    names::role_of,
};
use crate::{
    MAX_CELLS, MAX_FILES, MAX_NAMES, MAX_ROWS, MAX_UNPACKED_BYTES, Place, ReadError, Role,
    archive::{Archive, damaged},
};

pub(super) const KIND: &str = "Workbook";

pub(crate) struct Sheet {
    pub name: String,
    pub table: Table,
    /// Not a cover, a legend or a hidden sheet, by the look of it.
    pub is_read: bool,
    /// Another that is read has the same header, as when each annotator has a sheet.
    pub has_twin: bool,
}

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The sheets that have rows.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, ReadError> {
    match Archive::open(bytes)? {
        archive if archive.has("xl/workbook.bin") || archive.has("mimetype") => {
            return Err(ReadError::OtherWorkbook);
        }
        archive if archive.has("word/document.xml") => return Err(ReadError::UnknownKind),
        _ => {}
    }
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut listed = workbook.sheets_metadata().to_vec();
    listed.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    if listed.len() > MAX_FILES {
        return Err(ReadError::TooManyFiles);
    }
    let (mut sheets, mut room) = (Vec::new(), Room::default());
    for sheet in listed {
        let rows = rows(&mut workbook, &sheet.name, &mut room)?;
        let top = header::find(&rows[..rows.len().min(FIRST_ROWS)]);
        let mut table = Table::new(KIND);
        table.fill(top, rows.into_iter().map(Ok))?;
        if !table.rows.is_empty() {
            sheets.push(Sheet {
                name: sheet.name,
                table,
                is_read: sheet.visible == SheetVisible::Visible,
                has_twin: false,
            });
        }
    }
    choose(&mut sheets).ok_or(ReadError::NoTexts)?;
    Ok(sheets)
}

/// Keeps the visible sheets that name a text, or else those like the longest.
fn choose(sheets: &mut [Sheet]) -> Option<()> {
    let names_text =
        |table: &Table| (table.header.iter()).any(|name| role_of(name) == Some(Role::Text));
    let rank = |sheet: &&Sheet| {
        (
            sheet.is_read,
            names_text(&sheet.table),
            sheet.table.rows.len(),
        )
    };
    let main = sheets.iter().max_by_key(rank)?.table.header.clone();
    for sheet in &mut *sheets {
        sheet.is_read &= names_text(&sheet.table) || sheet.table.header == main;
    }
    for index in 0..sheets.len() {
        let header = &sheets[index].table.header;
        let alike = (sheets.iter()).filter(|other| other.is_read && other.table.header == *header);
        sheets[index].has_twin = alike.count() > 1;
    }
    Some(())
}

/// What a workbook has used. Its cells share their strings and may lie far apart, so a small file
/// can hold a huge table.
#[derive(Default)]
struct Room {
    bytes: u64,
    cells: usize,
}

/// The rows that are not blank, all equally long.
fn rows(workbook: &mut Workbook, sheet: &str, room: &mut Room) -> Result<Vec<Row>, ReadError> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (mut rows, mut width) = (Vec::<Row>::new(), 0);
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let text = text_of(cell.get_value());
        if text.trim().is_empty() {
            continue;
        }
        let (row, column) = cell.get_position();
        let (place, column) = (Place::Row(row as usize + 1), column as usize);
        if rows.last().is_none_or(|last| last.place != place) {
            let cells = StringRecord::new();
            rows.push(Row { place, cells });
        }
        width = width.max(column + 1);
        room.bytes += text.len() as u64;
        if width > MAX_NAMES {
            return Err(ReadError::TooManyColumns(place));
        } else if rows.len() > MAX_ROWS + FIRST_ROWS || room.cells + rows.len() * width > MAX_CELLS
        {
            return Err(ReadError::TooManyRows(place));
        } else if room.bytes > MAX_UNPACKED_BYTES {
            return Err(ReadError::TooLargeUnpacked);
        }
        match rows.last_mut() {
            Some(row) if row.cells.len() <= column => {
                pad(row, column);
                row.cells.push_field(&text);
            }
            _ => return Err(damaged(format!("{place} has its cells out of order"))),
        }
    }
    room.cells += rows.len() * width;
    rows.iter_mut().for_each(|row| pad(row, width));
    Ok(rows)
}

fn pad(row: &mut Row, length: usize) {
    (row.cells.len()..length).for_each(|_| row.cells.push_field(""));
}

fn text_of(value: &DataRef) -> String {
    match value {
        DataRef::DateTime(moment) if !moment.is_duration() => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            match (hour, minute, second) {
                (0, 0, 0) => date,
                _ => format!("{date} {hour:02}:{minute:02}:{second:02}"),
            }
        }
        other => Data::from(other.clone()).to_string(),
    }
}
