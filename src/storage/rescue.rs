//! Stored data that cannot be read, copied out exactly as it is.

use std::collections::BTreeMap;

use seat_core::ProjectId;

use super::{
    StorageError,
    database::{self, Connection, STUDIES, Schema, WORK},
};

/// The records of one project, or of all, as JSON: store, then key, then the stored string.
pub async fn raw_data(project: Option<ProjectId>) -> Result<String, StorageError> {
    copy(WORK, project).await
}

/// Likewise, a project's study runs.
pub async fn raw_runs(project: ProjectId) -> Result<String, StorageError> {
    copy(STUDIES, Some(project)).await
}

async fn copy(schema: Schema, project: Option<ProjectId>) -> Result<String, StorageError> {
    let connection = Connection::open_any_version(schema).await?;
    let mut stores = BTreeMap::new();
    for name in connection.store_names() {
        let transaction = connection.read(&[&name])?;
        let range = project.map_or_else(database::all_keys, database::keys_of);
        let records = database::get_all(&transaction.object_store(&name)?, range).await?;
        stores.insert(name, BTreeMap::from_iter(records));
    }
    Ok(serde_json::to_string_pretty(&stores)?)
}
