//! Keeps a spreadsheet from running a text as a formula.

use std::borrow::Cow;

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
/// A spreadsheet that expects another separator, as a Dutch Excel does, overlooks our quotes and
/// starts a cell after these.
const BREAKS: [char; 4] = [';', '\t', '\r', '\n'];

/// Puts an apostrophe before what would be run. What already has that shape gets one more, so that
/// the change can be undone.
pub(crate) fn disarm(cell: &str) -> Cow<'_, str> {
    let cell = change_inner_formulas(cell, |piece| format!("'{piece}"));
    if needs_apostrophe(&cell) {
        format!("'{cell}").into()
    } else {
        cell
    }
}

/// The cell as it was before [`disarm`].
pub(crate) fn restore(cell: &str) -> Cow<'_, str> {
    let cell = (cell.strip_prefix('\''))
        .filter(|rest| needs_apostrophe(rest))
        .unwrap_or(cell);
    change_inner_formulas(cell, |piece| {
        piece.strip_prefix('\'').unwrap_or(piece).to_owned()
    })
}

fn needs_apostrophe(cell: &str) -> bool {
    let bare = cell.trim_start_matches('\'');
    bare.starts_with(['\t', '\r']) || bare.trim_start().starts_with(FORMULA_STARTS)
}

fn change_inner_formulas(cell: &str, change: fn(&str) -> String) -> Cow<'_, str> {
    let is_formula = |&(index, piece): &(usize, &str)| {
        // The spreadsheet would take quotes to enclose the piece, and drop them.
        let is_padding = |letter: char| letter.is_whitespace() || letter == '"';
        let bare = piece
            .trim_start_matches('\'')
            .trim_start_matches(is_padding);
        index > 0 && bare.starts_with(FORMULA_STARTS)
    };
    let pieces = cell.split_inclusive(BREAKS).enumerate();
    // Looking at bytes first is much faster, and settles nearly every cell.
    let has_start = cell
        .bytes()
        .any(|byte| FORMULA_STARTS.contains(&byte.into()));
    if !has_start || !pieces.clone().any(|piece| is_formula(&piece)) {
        return cell.into();
    }
    let changed = pieces.map(|piece| match is_formula(&piece) {
        true => Cow::from(change(piece.1)),
        false => piece.1.into(),
    });
    String::from_iter(changed).into()
}
