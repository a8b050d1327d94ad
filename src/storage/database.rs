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
use serde::{Deserialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;

use super::StorageError;

const VERSION: f64 = 1.0;

const RECORDS_AT_ONCE: usize = 8;

pub const PROJECTS: &str = "projects";
pub const CHUNKS: &str = "chunks";
pub const PREDICTIONS: &str = "predictions";
pub const RUNS: &str = "runs";
pub const TRIALS: &str = "trials";

/// A database and its stores.
#[derive(Clone, Copy)]
pub struct Schema(&'static str, &'static [&'static str]);

pub const WORK: Schema = Schema("seat-lens", &[PROJECTS, CHUNKS, PREDICTIONS]);
pub const STUDIES: Schema = Schema("seat-lens-studies", &[RUNS, TRIALS]);

/// Opened for one operation, so that an idle tab never blocks an upgrade or holds a dead handle.
pub struct Connection(Database);

impl Connection {
    pub async fn open() -> Result<Self, StorageError> {
        Self::open_to(WORK).await
    }

    pub async fn open_to(schema: Schema) -> Result<Self, StorageError> {
        let connection = Self::open_any_version(schema).await?;
        if connection.0.version() > VERSION {
            Err(StorageError::Newer)
        } else {
            Ok(connection)
        }
    }

    pub async fn open_any_version(Schema(name, stores): Schema) -> Result<Self, StorageError> {
        let request = Database::open(name).with_on_upgrade_needed(move |_, database| {
            for store in stores {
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

    pub async fn erase(&self, stores: &[&str], keys: KeyRange<String>) -> Result<(), StorageError> {
        let transaction = self.write(stores)?;
        for store in stores {
            let store = transaction.object_store(store)?;
            store.delete::<String, _>(keys.clone()).primitive()?.await?;
        }
        Ok(transaction.commit().await?)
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
    let values = (store.get_all::<JsValue>()).with_query::<String, _>(range.clone());
    let values = values.primitive()?;
    (keys(store, range).await?.into_iter().zip(values.await?))
        .map(|(key, value)| Ok((key, as_text(value?))))
        .collect()
}

pub async fn keys(
    store: &ObjectStore<'_>,
    range: KeyRange<String>,
) -> Result<Vec<String>, StorageError> {
    let keys = (store.get_all_keys::<JsValue>()).with_query::<String, _>(range);
    let keys = keys.primitive()?.await?.map(|key| key.map(as_text));
    Ok(keys.collect::<Result<_, Error>>()?)
}

/// Hands over the values a few at a time. Each batch arrives in a task of its own, so the page
/// draws and takes input between them, while the browser reads ahead.
pub async fn read_each(
    store: &ObjectStore<'_>,
    range: KeyRange<String>,
    mut take: impl FnMut(String) -> Result<(), StorageError>,
) -> Result<(), StorageError> {
    let mut batches = Vec::new();
    for keys in keys(store, range).await?.chunks(RECORDS_AT_ONCE) {
        let (first, last) = (keys[0].clone(), keys[keys.len() - 1].clone());
        let range = KeyRange::Bound(first, false, last, false);
        batches.push((store.get_all::<JsValue>().with_query::<String, _>(range)).primitive()?);
    }
    for batch in batches {
        for value in batch.await? {
            take(as_text(value?))?;
        }
    }
    Ok(())
}

pub async fn put(store: &ObjectStore<'_>, key: String, json: String) -> Result<(), StorageError> {
    store.put(json).with_key(key).primitive()?.await?;
    Ok(())
}

/// Refuses a record of a later format, which may look like this one and mean something else.
pub fn parse_versioned<T: DeserializeOwned>(json: &str, known: u64) -> Result<T, StorageError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    if serde_json::from_str::<Versioned>(json)?.version > known {
        return Err(StorageError::Newer);
    }
    Ok(serde_json::from_str(json)?)
}

/// A value that is not a string is not ours, but can still be reported and downloaded.
fn as_text(value: JsValue) -> String {
    (value.as_string())
        .or_else(|| js_sys::JSON::stringify(&value).ok()?.as_string())
        .unwrap_or_default()
}
