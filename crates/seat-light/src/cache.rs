//! A project's readings in IndexedDB: a store for each reader, with keys `model/passage`.
//!
//! Everything here can be read again, so callers ignore failures.

use std::{collections::HashSet, pin::pin};

use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use indexed_db_futures::{
    KeyRange,
    database::Database,
    prelude::*,
    transaction::{Transaction, TransactionMode},
};
use seat_core::{
    PassageId, ProjectId,
    reading::{Reader, Reading},
};
use wasm_bindgen::JsValue;

/// Bounds the memory that loading takes.
const LOADED_AT_ONCE: u32 = 1000;
/// Answers wait for the cache, so one that hangs is given up.
const PATIENCE_MS: u32 = 10_000;

#[derive(Clone, Copy)]
pub struct Cache {
    pub project: ProjectId,
    pub reader: Reader,
}

impl Cache {
    /// Hands over a model's readings in batches, and leaves out any that are damaged.
    pub async fn load(self, model: &str, mut take: impl FnMut(Vec<Reading>)) -> Option<()> {
        // As `0` is the character after `/`, this range holds the model's keys.
        let (mut after, end) = (format!("{model}/"), format!("{model}0"));
        loop {
            let batch = pin!(self.batch(KeyRange::Bound(after, true, end.clone(), true)));
            let Either::Left((batch, _)) = select(batch, TimeoutFuture::new(PATIENCE_MS)).await
            else {
                return None;
            };
            let batch = batch?;
            after = batch.last()?.0.clone();
            let parse = |(key, json): (String, JsValue)| {
                Some(Reading {
                    passage: passage_of(&key)?,
                    vector: serde_json::from_str(&json.as_string()?).ok()?,
                })
            };
            take(batch.into_iter().filter_map(parse).collect());
        }
    }

    pub async fn save(self, model: String, readings: Vec<Reading>) -> Option<()> {
        let connection = Connection::open(self.project).await?;
        let transaction = connection.begin(self.reader, TransactionMode::Readwrite)?;
        let store = transaction.object_store(store_name(self.reader)).ok()?;
        for Reading { passage, vector } in readings {
            let put = store.put(serde_json::to_string(&vector).ok()?);
            (put.with_key(format!("{model}/{passage}")).primitive()).ok()?;
        }
        transaction.commit().await.ok()
    }

    pub async fn holds_any(self) -> Option<bool> {
        let connection = Connection::open(self.project).await?;
        let transaction = connection.begin(self.reader, TransactionMode::Readonly)?;
        let store = transaction.object_store(store_name(self.reader)).ok()?;
        Some(store.count().primitive().ok()?.await.ok()? > 0)
    }

    /// Erases all other readings, whichever model made them.
    pub async fn keep_only(self, in_use: HashSet<PassageId>) -> Option<()> {
        let connection = Connection::open(self.project).await?;
        let transaction = connection.begin(self.reader, TransactionMode::Readwrite)?;
        let store = transaction.object_store(store_name(self.reader)).ok()?;
        let keys = store.get_all_keys::<String>().primitive().ok()?;
        for key in keys.await.ok()?.flatten() {
            if !passage_of(&key).is_some_and(|passage| in_use.contains(&passage)) {
                store.delete::<String, _>(key).primitive().ok()?;
            }
        }
        transaction.commit().await.ok()
    }

    async fn batch(self, range: KeyRange<String>) -> Option<Vec<(String, JsValue)>> {
        let connection = Connection::open(self.project).await?;
        let transaction = connection.begin(self.reader, TransactionMode::Readonly)?;
        let store = transaction.object_store(store_name(self.reader)).ok()?;
        let keys = (store.get_all_keys::<String>()).with_query::<String, _>(range.clone());
        let keys = keys.with_limit(LOADED_AT_ONCE).primitive().ok()?;
        let values = store.get_all::<JsValue>().with_query::<String, _>(range);
        let values = values.with_limit(LOADED_AT_ONCE).primitive().ok()?;
        (keys.await.ok()?.zip(values.await.ok()?))
            .map(|(key, value)| Some((key.ok()?, value.ok()?)))
            .collect()
    }
}

/// Opened for one operation, so that it never holds up the deletion of its project.
struct Connection(Database);

impl Connection {
    async fn open(project: ProjectId) -> Option<Self> {
        let request = Database::open(seat_light::readings_database(project));
        let request = request.with_on_upgrade_needed(|_, database| {
            for reader in Reader::ALL {
                database.create_object_store(store_name(reader)).build()?;
            }
            Ok(())
        });
        request.await.ok().map(Self)
    }

    fn begin(&self, reader: Reader, mode: TransactionMode) -> Option<Transaction<'_>> {
        let transaction = self.0.transaction(store_name(reader));
        transaction.with_mode(mode).build().ok()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.clone().close();
    }
}

fn store_name(reader: Reader) -> &'static str {
    match reader {
        Reader::MiniLm => "minilm",
        Reader::Llama => "llama",
    }
}

fn passage_of(key: &str) -> Option<PassageId> {
    key.rsplit_once('/')?.1.parse().ok()
}
