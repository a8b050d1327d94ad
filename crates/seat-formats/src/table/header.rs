//! Finds the header among a table's first rows.

use std::cmp::Reverse;

use csv::StringRecord;

use super::{
    Row, Table,
    names::{ANSWERS, key, role_of},
};
use crate::{Note, ReadError, Reason, Role};

/// How far down the header may be, not counting blank rows.
pub(super) const FIRST_ROWS: usize = 30;

/// The better of two candidates is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Top {
    pub known_names: usize,
    pub width: usize,
    /// The row's index.
    pub index: Reverse<usize>,
    /// Otherwise it is the first row of a table that has none.
    pub is_header: bool,
}

/// The row with the most known names, among those with `text` and the first of a grid. Nothing for
/// one column of texts without a header. None of the rows is blank.
pub(super) fn find(rows: &[Row]) -> Option<Top> {
    let first_of_grid = first_of_grid(rows);
    let candidates = rows.iter().enumerate().filter(|&(index, row)| {
        Some(index) == first_of_grid
            || row.filled().any(|cell| role_of(cell) == Some(Role::Text))
            || (index == 0 && row.filled().all(|cell| ANSWERS.contains(&&*key(cell))))
    });
    let tops = candidates.map(|(index, row)| {
        let known_names = row.filled().filter_map(role_of).count();
        Top {
            known_names,
            width: row.filled().count(),
            index: Reverse(index),
            is_header: known_names > 0
                || !rows.get(index + 1).is_some_and(|next| is_like(row, next)),
        }
    });
    tops.max()
}

/// The first row that names a known column or is as long as most, unless it is a mere title.
fn first_of_grid(rows: &[Row]) -> Option<usize> {
    let widest = rows.iter().map(|row| row.filled().count()).max()?;
    rows.iter().position(|row| {
        let as_long = (rows.iter()).filter(|other| other.cells.len() == row.cells.len());
        let width = row.filled().count();
        (width > 1 && 2 * width > widest)
            && (row.filled().any(|cell| role_of(cell).is_some())
                || (2 * as_long.count() > rows.len() && !is_cut_sentence(row)))
    })
}

/// Sentences with a comma in them look like a grid too.
fn is_cut_sentence(row: &Row) -> bool {
    row.cells.iter().skip(1).any(|cell| cell.starts_with(' '))
        && row.filled().all(|cell| cell.contains(char::is_alphabetic))
}

/// In some column, both have a number, or an id that differs only in its digits.
fn is_like(row: &Row, next: &Row) -> bool {
    let has_digit = |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
    let letters = |cell: &str| String::from_iter(cell.chars().filter(|c| c.is_alphabetic()));
    (row.cells.iter().zip(&next.cells))
        .any(|(one, other)| has_digit(one) && has_digit(other) && letters(one) == letters(other))
}

impl Table {
    /// Sorts the rows of a sheet or a delimited file into those above `top`, the header and the rest.
    pub(super) fn fill(
        &mut self,
        top: Option<Top>,
        rows: impl Iterator<Item = Result<Row, ReadError>>,
    ) -> Result<(), ReadError> {
        let mut above = top.map_or(0, |top| top.index.0);
        let mut header = None::<StringRecord>;
        for row in rows {
            let row = row?;
            if row.is_blank() {
                self.tally.leave_out(row.place, Reason::Blank);
            } else if above > 0 {
                above -= 1;
                self.tally.leave_out(row.place, Reason::AboveHeader);
            } else if header.is_none() && top.is_some_and(|top| top.is_header) {
                self.header = row.cells.iter().map(str::to_owned).collect();
                header = Some(row.cells);
            } else if row.cells.len() > 1 && header.as_ref() == Some(&row.cells) {
                // Files that were joined end to end repeat their header.
                self.tally.leave_out(row.place, Reason::Header);
            } else {
                if self.header.is_empty() {
                    self.header = vec![String::new(); row.cells.len()];
                    self.notes.push(Note::NoHeader);
                }
                self.push(row)?;
            }
        }
        Ok(())
    }
}
