//! The cache of a project's readings, which the light worker fills.

use indexed_db_futures::database::Database;
use js_sys::{Array, Reflect};
use seat_core::ProjectId;
use seat_light::readings_database;
use wasm_bindgen::{JsValue, prelude::wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = indexedDB, catch)]
    async fn databases() -> Result<JsValue, JsValue>;
}

/// Unlike opening the database, this does not create it.
pub async fn exist(project: ProjectId) -> bool {
    let name = JsValue::from(readings_database(project));
    let is_theirs = |info| Reflect::get(&info, &"name".into()).is_ok_and(|found| found == name);
    (databases().await).is_ok_and(|list| Array::from(&list).into_iter().any(is_theirs))
}

/// A browser that refuses this has also refused to store them.
pub async fn erase(project: ProjectId) {
    if let Ok(deletion) = Database::delete_by_name(&readings_database(project)) {
        let _ = deletion.await;
    }
}
