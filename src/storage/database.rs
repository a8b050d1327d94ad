//! Connections, transactions and keys.

use indexed_db_futures::{
    KeyRange,
    database::Database,
    error::Error,
    object_store::ObjectStore,
    prelude::*,
    transaction::{Transaction, TransactionDurability, TransactionMode, TransactionOptions},
};
use seat_core::ProjectId;
use wasm_bindgen::JsValue;

use super::StorageError;

const NAME: &str = "seat-lens";
const VERSION: f64 = 1.0;

pub const PROJECTS: &str = "projects";
pub const CHUNKS: &str = "chunks";
pub const PREDICTIONS: &str = "predictions";

/// Opened for one operation, so that an idle tab never blocks an upgrade or holds a dead handle.
pub struct Connection(Database);

impl Connection {
    pub async fn open() -> Result<Self, StorageError> {
        let connection = Self::open_any_version().await?;
        if connection.0.version() > VERSION {
            Err(StorageError::Newer)
        } else {
            Ok(connection)
        }
    }

    pub async fn open_any_version() -> Result<Self, StorageError> {
        let request = Database::open(NAME).with_on_upgrade_needed(|_, database| {
            for store in [PROJECTS, CHUNKS, PREDICTIONS] {
                database.create_object_store(store).build()?;
            }
            Ok(())
        });
        Ok(Self(request.await?))
    }

    pub fn store_names(&self) -> Vec<String> {
        self.0.object_store_names().collect()
    }

    pub fn read(&self, stores: &[&str]) -> Result<Transaction<'_>, StorageError> {
        Ok(self.0.transaction(stores).build()?)
    }

    /// Strict, so that a commit is on disk before the page says "Saved".
    pub fn write(&self, stores: &[&str]) -> Result<Transaction<'_>, StorageError> {
        let options = TransactionOptions::new().with_durability(TransactionDurability::Strict);
        let transaction = self
            .0
            .transaction(stores)
            .with_mode(TransactionMode::Readwrite);
        Ok(transaction.with_options(options).build()?)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.clone().close();
    }
}

pub fn key_in(project: ProjectId, key: impl std::fmt::Display) -> String {
    format!("{project}/{key}")
}

/// The project's own key and every key made by [`key_in`], as `0` is the character after `/`.
pub fn keys_of(project: ProjectId) -> KeyRange<String> {
    KeyRange::Bound(project.to_string(), false, format!("{project}0"), true)
}

pub fn all_keys() -> KeyRange<String> {
    KeyRange::LowerBound(String::new(), false)
}

pub async fn get(store: &ObjectStore<'_>, key: String) -> Result<Option<String>, StorageError> {
    let value: Option<JsValue> = store.get::<_, String, _>(key).primitive()?.await?;
    Ok(value.map(as_text))
}

/// Keys with their values.
pub async fn get_all(
    store: &ObjectStore<'_>,
    range: KeyRange<String>,
) -> Result<Vec<(String, String)>, StorageError> {
    let keys = store
        .get_all_keys::<JsValue>()
        .with_query::<String, _>(range.clone())
        .primitive()?;
    let values = store
        .get_all::<JsValue>()
        .with_query::<String, _>(range)
        .primitive()?;
    (keys.await?.zip(values.await?))
        .map(|(key, value)| Ok((as_text(key?), as_text(value?))))
        .collect::<Result<_, Error>>()
        .map_err(StorageError::from)
}

pub async fn put(store: &ObjectStore<'_>, key: String, json: String) -> Result<(), StorageError> {
    store.put(json).with_key(key).primitive()?.await?;
    Ok(())
}

/// A value that is not a string is not ours, but can still be reported and downloaded.
fn as_text(value: JsValue) -> String {
    (value.as_string())
        .or_else(|| js_sys::JSON::stringify(&value).ok()?.as_string())
        .unwrap_or_default()
}
