//! Qualtrics's exports. Under the names stand the questions' wordings, and in CSV and TSV a third
//! row of objects such as `{"ImportId":"QID1_TEXT"}`.

use serde_json::Value;

use super::{Row, Table, names::key};
use crate::{Reason, Role};

/// Takes those rows from the table, and marks its open questions.
pub(super) fn recognise(table: &mut Table) {
    let import_id = |row: &Row, column| {
        let object: Value = serde_json::from_str(row.text(column)).ok()?;
        Some(object["ImportId"].as_str()?.to_owned())
    };
    let columns = 0..table.header.len();
    let ids = (table.rows.iter().take(2)).position(|row| {
        columns
            .clone()
            .any(|column| import_id(row, column).is_some())
    });
    let repeats_id = |row: &Row| {
        let is_id = |name| key(name) == "responseid";
        (table.header.iter().zip(&row.cells)).any(|(name, cell)| is_id(name) && is_id(cell))
    };
    let has_wordings = ids == Some(1) || table.rows.first().is_some_and(repeats_id);
    if ids.is_none() && !has_wordings {
        return;
    }
    table.kind = "Qualtrics export";
    let ids = ids.map(|index| table.rows.remove(index));
    let place = table.rows.first().or(ids.as_ref()).map(|row| row.place);
    let cells = has_wordings.then(|| table.rows.remove(0).cells);
    for column in columns {
        let id = ids.as_ref().and_then(|ids| import_id(ids, column));
        let role = match id.as_deref().unwrap_or(&table.header[column]) {
            "_recordId" => Role::Id,
            id if id.starts_with('Q') && id.ends_with("_TEXT") => Role::Text,
            _ => continue,
        };
        table.hints.insert(column, role);
    }
    // Exports that were joined end to end repeat these rows too.
    table.rows.retain(|row| {
        let is_header =
            [cells.as_ref(), ids.as_ref().map(|ids| &ids.cells)].contains(&Some(&row.cells));
        if is_header {
            table.tally.leave_out(row.place, Reason::Header);
        }
        !is_header
    });
    let cells = cells.unwrap_or_default();
    table.questions = place.map(|place| Row { place, cells });
}
