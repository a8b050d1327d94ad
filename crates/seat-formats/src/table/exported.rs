//! This crate's own exports, whose columns need no guessing.

use seat_core::{Layer, Remark};

use super::{
    Row, Table,
    identifying::is_identifying,
    names::{label_in, role_of},
    ticks::is_ticked,
};
use crate::{
    Role,
    draft::{Details, Given},
    export::names::{self, ASSISTED, CONFLICT, MODEL_LABELLED, NOTE, SKIPPED, SPANS, UNSURE},
    label_list,
};

/// CSV and workbooks have a column of spans. JSON Lines has none, but all five layers.
pub(super) fn is_table(table: &Table) -> bool {
    [SPANS, SKIPPED]
        .iter()
        .all(|name| position(table, name).is_some())
}

pub(super) fn has_fields_of_lines(table: &Table) -> bool {
    let mut fields = [names::ID, names::TEXT, names::ANNOTATOR]
        .into_iter()
        .chain(Layer::ALL.map(Layer::key));
    fields.all(|name| position(table, name).is_some())
}

pub(super) fn recognise(table: &mut Table) {
    table.is_exported |= is_table(table);
    if !table.is_exported {
        return;
    }
    for (column, name) in table.header.iter().enumerate() {
        let role = match name.as_str() {
            _ if table.hints.contains_key(&column) => None,
            SKIPPED | ASSISTED | UNSURE | NOTE | MODEL_LABELLED => Some(Role::Details),
            SPANS | CONFLICT => Some(Role::LeftOut),
            name if names::is_category_column(name) => Some(Role::LeftOut),
            name if role_of(name).is_some() || label_in(name).0.is_some() => None,
            name => (!is_identifying(name, table.values(column))).then_some(Role::Metadata),
        };
        table.hints.extend(role.map(|role| (column, role)));
    }
    if let Some((words, spans)) =
        position(table, Layer::Arguments.key()).zip(position(table, SPANS))
    {
        for row in &mut table.rows {
            // Words that were edited since the export overrule the offsets.
            if wording_of(row.text(spans)).is_some_and(|wording| wording == row.text(words)) {
                let cells =
                    (0..row.cells.len()).map(|at| row.text(if at == words { spans } else { at }));
                row.cells = cells.collect();
            }
        }
    }
}

fn position(table: &Table, name: &str) -> Option<usize> {
    table.header.iter().position(|title| title == name)
}

fn wording_of(spans: &str) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Quote {
        text: String,
    }
    let quotes: Vec<Quote> = serde_json::from_str(spans).ok()?;
    Some(label_list::join(&Vec::from_iter(
        quotes.iter().map(|quote| quote.text.as_str()),
    )))
}

/// Reads the columns with [`Role::Details`], and adds the skipped layers to `layers`.
pub(super) fn details(
    row: &Row,
    columns: &[(usize, &str)],
    layers: &mut Vec<(Layer, Given)>,
) -> Option<Box<Details>> {
    let cell = |name| {
        let column = columns
            .iter()
            .find(|(_, title)| title.eq_ignore_ascii_case(name));
        column.map_or("", |&(at, _)| row.text(at))
    };
    let listed = |name| {
        let cell = cell(name);
        (Layer::ALL.into_iter()).filter(move |layer| cell.contains(layer.key()))
    };
    for layer in listed(SKIPPED) {
        if layers.iter().all(|&(given, _)| given != layer) {
            layers.push((layer, Given::Skipped));
        }
    }
    let flag = |name| is_ticked(cell(name).trim()) == Some(true);
    let details = Details {
        assisted: listed(ASSISTED).collect(),
        remark: Remark {
            // R writes an empty cell so.
            note: Some(cell(NOTE))
                .filter(|&note| note != "NA")
                .unwrap_or_default()
                .to_owned(),
            unsure: flag(UNSURE),
        },
        model_labelled: flag(MODEL_LABELLED),
    };
    (details != Details::default()).then(|| details.into())
}
