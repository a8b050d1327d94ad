//! Predictions, kept apart from people's labels and deleted with their project.

use seat_core::ProjectId;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    StorageError,
    database::{self, Connection, PREDICTIONS, PROJECTS},
};

/// A project's values with their keys. Unreadable ones are left out: they can be made again.
pub async fn get_all<T: DeserializeOwned>(
    project: ProjectId,
) -> Result<Vec<(String, T)>, StorageError> {
    let connection = Connection::open().await?;
    let transaction = connection.read(&[PREDICTIONS])?;
    let store = transaction.object_store(PREDICTIONS)?;
    let entries = database::get_all(&store, database::keys_of(project)).await?;
    let parse = |(key, json): (String, String)| {
        Some((
            key.split_once('/')?.1.to_owned(),
            serde_json::from_str(&json).ok()?,
        ))
    };
    Ok(entries.into_iter().filter_map(parse).collect())
}

pub async fn put<T: Serialize>(
    project: ProjectId,
    key: &str,
    value: &T,
) -> Result<(), StorageError> {
    let json = serde_json::to_string(value)?;
    let connection = Connection::open().await?;
    let transaction = connection.write(&[PROJECTS, PREDICTIONS])?;
    // A job that outlives its project must leave nothing behind.
    let headers = transaction.object_store(PROJECTS)?;
    database::get(&headers, project.to_string())
        .await?
        .ok_or(StorageError::Gone)?;
    let store = transaction.object_store(PREDICTIONS)?;
    database::put(&store, database::key_in(project, key), json).await?;
    Ok(transaction.commit().await?)
}
