//! Keeps a spreadsheet from running a text as a formula.

use std::borrow::Cow;

/// Puts an apostrophe before what would be run. What already has that shape gets one more, so that
/// the change can be undone.
pub(crate) fn disarm(cell: &str) -> Cow<'_, str> {
    if needs_apostrophe(cell) {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

/// The cell as it was before [`disarm`].
pub(crate) fn restore(cell: &str) -> &str {
    (cell.strip_prefix('\''))
        .filter(|rest| needs_apostrophe(rest))
        .unwrap_or(cell)
}

fn needs_apostrophe(cell: &str) -> bool {
    let bare = cell.trim_start_matches('\'');
    bare.starts_with(['\t', '\r']) || bare.trim_start().starts_with(['=', '+', '-', '@'])
}
