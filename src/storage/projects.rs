//! Projects in storage.
//!
//! Texts are spread over a fixed number of chunks by id. A save then rewrites one small record,
//! and opening reads a thousand records at most, however many annotations there are.

use std::cmp::Reverse;

use futures::future::try_join_all;
use indexed_db_futures::object_store::ObjectStore;
use seat_core::{Annotator, Merge, Project, ProjectId, Records, TextId, Timestamp};
use serde::{Deserialize, Serialize};

use super::{
    StorageError,
    database::{self, CHUNKS, Connection, PREDICTIONS, PROJECTS},
};
use crate::browser;

const FORMAT_VERSION: u64 = 2;
const CHUNK_COUNT: u64 = 1024;

/// How much of a project some records are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    /// Meaningless without the stored project.
    #[default]
    Edit,
    Whole,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub id: ProjectId,
    pub summary: Result<Summary, StorageError>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub name: String,
    pub annotators: Vec<Annotator>,
    pub text_count: usize,
    pub changed: Timestamp,
}

impl Summary {
    pub fn of(project: &Project) -> Self {
        Self::new(project.records(), project.texts().len(), browser::now())
    }

    fn new(records: &Records, text_count: usize, changed: Timestamp) -> Self {
        let annotators = records
            .annotators()
            .iter()
            .map(|(_, one)| one.clone())
            .collect();
        let name = records.name().unwrap_or_default().to_owned();
        Self {
            name,
            annotators,
            text_count,
            changed,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
    changed: Timestamp,
    text_count: usize,
    records: Records,
}

impl Header {
    fn empty() -> Self {
        let records = Records::default();
        Self {
            version: FORMAT_VERSION,
            changed: browser::now(),
            text_count: 0,
            records,
        }
    }

    fn parse(json: &str) -> Result<Self, StorageError> {
        database::parse_versioned(json, FORMAT_VERSION)
    }
}

/// The most recently changed first.
pub async fn list() -> Result<Vec<Listing>, StorageError> {
    let connection = Connection::open().await?;
    let transaction = connection.read(&[PROJECTS])?;
    let mut listings = Vec::new();
    let headers = transaction.object_store(PROJECTS)?;
    for (key, json) in database::get_all(&headers, database::all_keys()).await? {
        let id = key
            .parse()
            .map_err(|_| StorageError::Damaged(format!("unknown key {key}")))?;
        let summary = Header::parse(&json)
            .map(|header| Summary::new(&header.records, header.text_count, header.changed));
        listings.push(Listing { id, summary });
    }
    listings.sort_by_key(|listing| Reverse(listing.summary.as_ref().ok().map(|one| one.changed)));
    Ok(listings)
}

pub async fn load(id: ProjectId) -> Result<Option<Project>, StorageError> {
    let connection = Connection::open().await?;
    let transaction = connection.read(&[PROJECTS, CHUNKS])?;
    let Some(header) = database::get(&transaction.object_store(PROJECTS)?, id.to_string()).await?
    else {
        return Ok(None);
    };
    let header = Header::parse(&header)?;
    let mut project = Project::from_records(id, header.records);
    let take = |chunk: String| {
        project.merge(serde_json::from_str(&chunk)?);
        Ok(())
    };
    let chunks = transaction.object_store(CHUNKS)?;
    database::read_each(&chunks, database::keys_of(id), take).await?;
    if project.texts().len() != header.text_count {
        let (found, expected) = (project.texts().len(), header.text_count);
        return Err(StorageError::Damaged(format!(
            "{found} of {expected} texts were found"
        )));
    }
    Ok(Some(project))
}

/// Reads, merges and writes in one transaction, so that no tab overwrites another's work.
pub async fn save(id: ProjectId, records: Records, extent: Extent) -> Result<(), StorageError> {
    let removes_annotators = records.annotators().removed_ids().next().is_some();
    let (shared, mut changes) = records.split(|text| chunk_key(id, text));

    let connection = Connection::open().await?;
    let transaction = connection.write(&[PROJECTS, CHUNKS])?;
    let headers = transaction.object_store(PROJECTS)?;
    let chunks = transaction.object_store(CHUNKS)?;
    let mut header = match (database::get(&headers, id.to_string()).await?, extent) {
        (Some(json), _) => Header::parse(&json)?,
        (None, Extent::Whole) => Header::empty(),
        (None, Extent::Edit) => return Err(StorageError::Gone),
    };
    header.records.merge(shared);
    // Their annotations can be in any chunk; and a whole project has its texts counted afresh.
    let visits_every_chunk = removes_annotators || extent == Extent::Whole;
    if visits_every_chunk {
        for key in database::keys(&chunks, database::keys_of(id)).await? {
            changes.entry(key).or_default();
        }
    }
    let writes = changes
        .into_iter()
        .map(|(key, change)| save_chunk(&chunks, key, change, &header));
    let (before, after): (Vec<_>, Vec<_>) = try_join_all(writes).await?.into_iter().unzip();
    let elsewhere = header.text_count.saturating_sub(before.iter().sum());
    header.text_count =
        after.iter().sum::<usize>() + if visits_every_chunk { 0 } else { elsewhere };
    header.changed = browser::now();
    // So that an older build refuses the project by its version.
    header.version = FORMAT_VERSION;
    database::put(&headers, id.to_string(), serde_json::to_string(&header)?).await?;
    Ok(transaction.commit().await?)
}

/// Also deletes everything derived from the project.
pub async fn delete(id: ProjectId) -> Result<(), StorageError> {
    let (stores, keys) = ([PROJECTS, CHUNKS, PREDICTIONS], database::keys_of(id));
    Connection::open().await?.erase(&stores, keys).await
}

fn chunk_key(project: ProjectId, text: TextId) -> String {
    database::key_in(project, text.0 % CHUNK_COUNT)
}

/// Returns the chunk's number of texts before and after.
async fn save_chunk(
    chunks: &ObjectStore<'_>,
    key: String,
    change: Records,
    header: &Header,
) -> Result<(usize, usize), StorageError> {
    let stored = database::get(chunks, key.clone()).await?;
    let mut chunk: Records = serde_json::from_str(stored.as_deref().unwrap_or("{}"))?;
    let before = chunk.texts().len();
    chunk.merge(change);
    chunk.erase_removed_annotators(header.records.annotators());
    let json = serde_json::to_string(&chunk)?;
    if stored.as_ref() != Some(&json) {
        database::put(chunks, key, json).await?;
    }
    Ok((before, chunk.texts().len()))
}
