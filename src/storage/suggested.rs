//! The cells for which a suggestion has been on screen, in `localStorage`.
//!
//! An unchanged answer cannot record that, yet a change made after a reload is still assisted.

use gloo::utils::window;
use seat_core::{CellKey, ProjectId, Records};
use web_sys::Storage;

pub fn contains(project: ProjectId, cell: CellKey) -> bool {
    layers(project, cell).contains(cell.layer.key())
}

pub fn insert(project: ProjectId, cell: CellKey) {
    if let Some(storage) = storage().filter(|_| !contains(project, cell)) {
        let layers = format!("{} {}", layers(project, cell), cell.layer);
        let _ = storage.set_item(&key(project, cell), layers.trim());
    }
}

pub fn erase(project: ProjectId) {
    erase_where(project, |_| true);
}

/// Erases what is about the texts that these records remove.
pub fn erase_removed(project: ProjectId, records: &Records) {
    let texts = records.texts();
    if texts.removed_ids().next().is_some() {
        erase_where(project, |text| {
            text.parse().is_ok_and(|text| texts.is_removed(text))
        });
    }
}

fn erase_where(project: ProjectId, is_gone: impl Fn(&str) -> bool) {
    let Some(storage) = storage() else { return };
    let keys = js_sys::Object::keys(&storage);
    for key in keys.into_iter().filter_map(|key| key.as_string()) {
        let cell = key.strip_prefix(&prefix(project));
        if (cell.and_then(|cell| cell.split('/').next())).is_some_and(&is_gone) {
            let _ = storage.remove_item(&key);
        }
    }
}

fn layers(project: ProjectId, cell: CellKey) -> String {
    let stored = storage().and_then(|storage| storage.get_item(&key(project, cell)).ok()?);
    stored.unwrap_or_default()
}

fn key(project: ProjectId, cell: CellKey) -> String {
    format!("{}{}/{}", prefix(project), cell.text, cell.annotator)
}

fn prefix(project: ProjectId) -> String {
    format!("seat-lens/suggested/{project}/")
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}
