//! The runs of studies. Unlike predictions they can cost days, so nothing unreadable is dropped.
//!
//! | Store    | Key                    | Value                                        |
//! |----------|------------------------|----------------------------------------------|
//! | `runs`   | project / run          | a [`Run`], with the format version           |
//! | `trials` | project / run / number | a [`Trial`], numbered in order of arrival    |

use std::ops::Range;

use indexed_db_futures::{KeyRange, object_store::ObjectStore, prelude::*};
use seat_core::{ProjectId, study::Trial};
use serde::{Deserialize, Serialize};

use super::{
    StorageError,
    database::{self, Connection, RUNS, STUDIES, TRIALS},
};
use crate::study::{Run, RunId, RunKey, Withdrawn};

const FORMAT_VERSION: u64 = 1;
/// About a megabyte, which the page handles between two frames.
pub const TRIALS_AT_ONCE: usize = 200;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
    run: Run,
}

pub async fn list(
    project: ProjectId,
) -> Result<Vec<(RunId, Result<Run, StorageError>)>, StorageError> {
    let connection = Connection::open_to(STUDIES).await?;
    let transaction = connection.read(&[RUNS])?;
    let store = transaction.object_store(RUNS)?;
    let entry = |(key, json): (String, String)| {
        let id = key.split_once('/').and_then(|(_, id)| id.parse().ok());
        let id = id.ok_or_else(|| StorageError::Damaged(format!("unknown key {key}")))?;
        Ok((RunId(id), parse(&json)))
    };
    let entries = database::get_all(&store, database::keys_of(project)).await?;
    entries.into_iter().map(entry).collect()
}

pub async fn create(run: Run) -> Result<(), StorageError> {
    let connection = Connection::open_to(STUDIES).await?;
    let transaction = connection.write(&[RUNS])?;
    put_run(&transaction.object_store(RUNS)?, run).await?;
    Ok(transaction.commit().await?)
}

/// Changes a run and adds trials to it, except those that quote something withdrawn.
pub async fn update(
    key: RunKey,
    change: impl FnOnce(&mut Run),
    trials: &[Trial],
) -> Result<(), StorageError> {
    let connection = Connection::open_to(STUDIES).await?;
    let transaction = connection.write(&[RUNS, TRIALS])?;
    let (runs, store) = (
        transaction.object_store(RUNS)?,
        transaction.object_store(TRIALS)?,
    );
    let mut run = get_run(&runs, key).await?;
    change(&mut run);
    for trial in trials {
        if run.withdrawn.are_named_by(trial) {
            run.erased += 1;
        } else {
            let put = store.put(serde_json::to_string(trial)?);
            put.with_key(trial_key(key, run.arrived)).primitive()?;
        }
        run.arrived += 1;
    }
    put_run(&runs, run).await?;
    Ok(transaction.commit().await?)
}

/// Hands over the trials with these numbers, a few at a time.
pub async fn read_trials(
    key: RunKey,
    numbers: Range<usize>,
    mut take: impl FnMut(Vec<Trial>),
) -> Result<(), StorageError> {
    for keys in chunks(key, numbers) {
        let connection = Connection::open_to(STUDIES).await?;
        let transaction = connection.read(&[TRIALS])?;
        let entries = database::get_all(&transaction.object_store(TRIALS)?, keys).await?;
        let trials = entries.iter().map(|(_, json)| serde_json::from_str(json));
        take(trials.collect::<Result<_, _>>()?);
    }
    Ok(())
}

/// Erases the trials that may quote any of these, and keeps later ones out.
pub async fn withdraw(key: RunKey, withdrawn: &Withdrawn) -> Result<(), StorageError> {
    let connection = Connection::open_to(STUDIES).await?;
    let transaction = connection.write(&[RUNS, TRIALS])?;
    let (runs, store) = (
        transaction.object_store(RUNS)?,
        transaction.object_store(TRIALS)?,
    );
    let mut run = get_run(&runs, key).await?;
    let news = withdrawn.without(&run.withdrawn);
    for keys in chunks(key, 0..run.arrived) {
        for (key, json) in database::get_all(&store, keys).await? {
            if serde_json::from_str(&json).is_ok_and(|trial| run.may_quote(&trial, &news)) {
                store.delete::<String, _>(key).primitive()?;
                run.erased += 1;
            }
        }
    }
    run.withdrawn.extend(news);
    put_run(&runs, run).await?;
    Ok(transaction.commit().await?)
}

pub async fn delete(key: RunKey) -> Result<(), StorageError> {
    let key = run_key(key);
    // As `0` is the character after `/`, this holds the run's key and its trials', and no other's.
    erase(KeyRange::Bound(key.clone(), false, format!("{key}0"), true)).await
}

pub async fn delete_all(project: ProjectId) -> Result<(), StorageError> {
    erase(database::keys_of(project)).await
}

async fn erase(keys: KeyRange<String>) -> Result<(), StorageError> {
    let connection = Connection::open_to(STUDIES).await?;
    connection.erase(&[RUNS, TRIALS], keys).await
}

fn parse(json: &str) -> Result<Run, StorageError> {
    database::parse_versioned(json, FORMAT_VERSION).map(|header: Header| header.run)
}

/// A job that outlives its run must leave nothing behind, so a missing one is an error.
async fn get_run(runs: &ObjectStore<'_>, key: RunKey) -> Result<Run, StorageError> {
    parse(&(database::get(runs, run_key(key)).await?).ok_or(StorageError::Gone)?)
}

async fn put_run(runs: &ObjectStore<'_>, run: Run) -> Result<(), StorageError> {
    let (key, version) = (run_key(run.key), FORMAT_VERSION);
    database::put(runs, key, serde_json::to_string(&Header { version, run })?).await
}

fn run_key(key: RunKey) -> String {
    database::key_in(key.project, key.id.0)
}

fn trial_key(key: RunKey, number: usize) -> String {
    format!("{}/{number:08}", run_key(key))
}

fn chunks(key: RunKey, numbers: Range<usize>) -> impl Iterator<Item = KeyRange<String>> {
    let end = numbers.end;
    numbers.step_by(TRIALS_AT_ONCE).map(move |start| {
        let end = end.min(start + TRIALS_AT_ONCE);
        KeyRange::Bound(trial_key(key, start), false, trial_key(key, end), true)
    })
}
