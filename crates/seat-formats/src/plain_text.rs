//! Texts that are pasted, or saved as plain text.

use seat_core::{EditError, MAX_TEXT_LENGTH, MAX_TEXTS, Text};

use crate::{Note, Place, ReadError, Reason, draft::Draft};

/// What stands between two texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    LineBreak,
    BlankLine,
}

/// Each text loses the white space at its ends, and keeps every other character.
pub fn read_texts(content: &str, separator: Separator) -> Result<Vec<Text>, ReadError> {
    let opening = String::from_iter(content.chars().filter(|c| !c.is_whitespace()).take(3));
    if opening.starts_with("{\"") || opening == "[{\"" {
        return Err(ReadError::Table);
    }
    let texts = split(content, separator)?.texts;
    Ok(texts.into_iter().map(|(_, text)| text).collect())
}

pub(crate) fn read(content: &str) -> Result<Draft, ReadError> {
    Ok(Draft {
        notes: vec![Note::OneTextPerLine],
        ..split(content, Separator::LineBreak)?
    })
}

fn split(content: &str, separator: Separator) -> Result<Draft, ReadError> {
    let lines = split_lines(content);
    if is_table(&lines) {
        return Err(ReadError::Table);
    }
    let is_same_text = |before: &&str, after: &&str| {
        separator == Separator::BlankLine && !before.trim().is_empty() && !after.trim().is_empty()
    };
    let mut draft = Draft::default();
    let mut line = 1;
    for block in lines.chunk_by(is_same_text) {
        let (joined, place) = (block.concat(), Place::Line(line));
        match joined.trim().chars().count() {
            0 => draft.tally.leave_out(place, Reason::Blank),
            _ if draft.texts.len() == MAX_TEXTS => return Err(EditError::TooManyTexts.into()),
            1..=MAX_TEXT_LENGTH => draft.push(place, Text::new(joined.trim()), Vec::new()),
            _ => return Err(ReadError::TextTooLong { line }),
        }
        line += block.len();
    }
    match draft.texts.is_empty() {
        true => Err(ReadError::NoTexts),
        false => Ok(draft),
    }
}

/// Lines with their endings, which may be LF, CRLF or CR.
fn split_lines(content: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut start = 0;
    for (at, ending) in content.match_indices(['\n', '\r']) {
        if ending == "\n" || !content[at..].starts_with("\r\n") {
            lines.push(&content[start..=at]);
            start = at + 1;
        }
    }
    lines.extend(Some(&content[start..]).filter(|rest| !rest.is_empty()));
    lines
}

/// Rows of several cells would otherwise become texts with ids and labels inside them.
fn is_table(lines: &[&str]) -> bool {
    const COLUMN_NAMES: [&str; 5] = ["id", "text", "sentence", "annotator", "responseid"];
    let is_header = |row: &&str| {
        let cells: Vec<_> = row.split([',', ';', '\t']).collect();
        let is_column_name = |cell: &&str| {
            COLUMN_NAMES
                .iter()
                .any(|name| cell.trim_matches('"').eq_ignore_ascii_case(name))
        };
        cells.len() > 1 && cells.iter().any(is_column_name)
    };
    let rows: Vec<_> = lines
        .iter()
        .map(|line| line.trim())
        .filter(|row| !row.is_empty())
        .collect();
    let rows_with_tabs = rows.iter().filter(|row| row.contains('\t')).count();
    rows.len() > 1 && (rows_with_tabs * 2 > rows.len() || rows.iter().take(5).any(is_header))
}
