//! Writes edits to storage as they happen, and holds on to them until that has worked.

use std::collections::BTreeMap;

use futures::channel::oneshot;
use leptos::{ev, prelude::*, task::spawn_local};
use seat_core::{Merge, Project, ProjectId, Records};

use super::tabs::{News, Tabs};
use crate::storage::{self, StorageError, projects::Extent};

#[derive(Clone, Debug, PartialEq)]
pub enum SaveState {
    Saved,
    Saving,
    Failed(StorageError),
}

#[derive(Clone, Default)]
struct Unsaved {
    records: Records,
    extent: Extent,
    /// Counts additions, to tell whether any arrived during a write.
    additions: u64,
}

#[derive(Clone, Copy)]
pub struct Saver {
    tabs: Tabs,
    unsaved: RwSignal<BTreeMap<ProjectId, Unsaved>>,
    failure: RwSignal<Option<StorageError>>,
    is_writing: RwSignal<bool>,
    /// Dropped when writing ends.
    waiting: StoredValue<Vec<oneshot::Sender<()>>>,
}

impl Saver {
    pub(super) fn new(tabs: Tabs) -> Self {
        let unsaved = RwSignal::new(BTreeMap::new());
        window_event_listener(ev::beforeunload, move |event| {
            if !unsaved.with_untracked(BTreeMap::is_empty) {
                event.prevent_default();
            }
        });
        Self {
            tabs,
            unsaved,
            failure: RwSignal::new(None),
            is_writing: RwSignal::new(false),
            waiting: StoredValue::default(),
        }
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn state(self) -> SaveState {
        match (self.unsaved.with(BTreeMap::is_empty), self.failure.get()) {
            (true, _) => SaveState::Saved,
            (false, None) => SaveState::Saving,
            (false, Some(error)) => SaveState::Failed(error),
        }
    }

    pub fn is_writing(self) -> bool {
        self.is_writing.get()
    }

    /// Waits until nothing is being written. It sets no timer, which a background tab would slow.
    pub async fn rest(self) {
        if self.is_writing.get_untracked() {
            let (sender, ended) = oneshot::channel();
            self.waiting.write_value().push(sender);
            let _ = ended.await;
        }
    }

    pub fn retry(self) {
        if !self.is_writing.get_untracked() {
            self.is_writing.set(true);
            spawn_local(async move {
                self.failure.set(self.write_all().await.err());
                self.is_writing.set(false);
                self.waiting.write_value().clear();
            });
        }
    }

    pub fn unsaved_projects(self) -> Vec<ProjectId> {
        self.unsaved
            .with(|unsaved| unsaved.keys().copied().collect())
    }

    pub(super) fn save(self, project: ProjectId, edit: Records) {
        self.hold(project, edit, Extent::Edit);
        self.retry();
    }

    pub(super) fn hold(self, project: ProjectId, records: Records, extent: Extent) {
        if self.unsaved.with_untracked(BTreeMap::is_empty) {
            self.failure.set(None);
        }
        self.unsaved.update(|unsaved| {
            let unsaved = unsaved.entry(project).or_default();
            unsaved.records.merge(records);
            unsaved.extent = unsaved.extent.max(extent);
            unsaved.additions += 1;
        });
    }

    pub(super) fn held(self, project: ProjectId) -> Option<(Project, Extent)> {
        let unsaved = self
            .unsaved
            .with_untracked(|unsaved| unsaved.get(&project).cloned())?;
        Some((
            Project::from_records(project, unsaved.records),
            unsaved.extent,
        ))
    }

    pub(super) fn held_extent(self, project: ProjectId) -> Option<Extent> {
        self.unsaved
            .with_untracked(|unsaved| Some(unsaved.get(&project)?.extent))
    }

    pub(super) fn discard(self, project: ProjectId) {
        self.unsaved
            .update(|unsaved| drop(unsaved.remove(&project)));
    }

    /// A project that cannot be written does not hold up the others.
    async fn write_all(self) -> Result<(), StorageError> {
        let mut failures = BTreeMap::new();
        while let Some(project) = untrack(|| self.unsaved_projects())
            .into_iter()
            .find(|project| !failures.contains_key(project))
        {
            if let Err(error) = self.write(project).await {
                failures.insert(project, error);
            }
        }
        failures.into_values().next().map_or(Ok(()), Err)
    }

    async fn write(self, project: ProjectId) -> Result<(), StorageError> {
        let Some(Unsaved {
            records,
            extent,
            additions,
        }) = self
            .unsaved
            .with_untracked(|unsaved| unsaved.get(&project).cloned())
        else {
            return Ok(());
        };
        let news = match extent {
            Extent::Edit => News::Edited(project, Box::new(records.clone())),
            Extent::Whole => News::Rewritten(project),
        };
        storage::projects::save(project, records, extent).await?;
        self.tabs.tell(&news);
        self.unsaved.update(|unsaved| {
            unsaved.retain(|&id, unsaved| id != project || unsaved.additions != additions);
        });
        Ok(())
    }
}
