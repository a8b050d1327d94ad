use leptos::prelude::*;
use seat_core::browsing::Column;
use seat_light::{Analysis, Finding};

use crate::lens::LensClient;

/// The columns that group the open project's texts, each with its values.
pub fn columns() -> Memo<Vec<(Column, Vec<String>)>> {
    let asked = LensClient::get().analyse(|| Some(Analysis::Columns));
    Memo::new(move |_| match asked.finding().as_deref() {
        Some(Finding::Columns(columns)) => columns.clone(),
        _ => Vec::new(),
    })
}
