//! The predictions made so far, in memory and in the browser's storage.

use std::{collections::HashMap, sync::Arc};

use leptos::{prelude::*, task::spawn_local};
use seat_core::{
    Project, ProjectId,
    method::{Fingerprint, TYPED_TEXT_ID, Task},
};

use super::{Run, StoredPrediction, record::Record};
use crate::{
    state::{Notices, Workspace, app_wide},
    storage::{self, StorageError},
    study::Withdrawn,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Found {
    Nothing,
    /// Something that could reach its prompt has changed since.
    Outdated(Arc<StoredPrediction>),
    Current(Arc<StoredPrediction>),
    /// The model cannot take the text, so trying again would not help.
    TooLong,
}

impl Found {
    /// Current or not.
    pub fn any(&self) -> Option<&StoredPrediction> {
        match self {
            Self::Nothing | Self::TooLong => None,
            Self::Outdated(stored) | Self::Current(stored) => Some(stored),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Predictions {
    notices: Notices,
    known: RwSignal<HashMap<(ProjectId, String), Record>>,
    loaded: RwSignal<Option<ProjectId>>,
}

impl Predictions {
    pub fn get() -> Self {
        app_wide(|| {
            let workspace = Workspace::get();
            let predictions = Self {
                notices: Notices::get(),
                known: RwSignal::default(),
                loaded: RwSignal::default(),
            };
            // Again after a removal, which must also reach those that another tab has stored.
            let open = Memo::new(move |_| workspace.read(|open| (open.id(), Withdrawn::of(open))));
            Effect::new(move || {
                if let Some((project, _)) = open.get() {
                    spawn_local(predictions.load(project));
                }
            });
            Effect::new(move || {
                workspace.read(|project| predictions.erase_withdrawn(project));
            });
            // Otherwise opening the project's file again would bring them back.
            workspace.on_deletion(move |project| {
                predictions
                    .known
                    .write()
                    .retain(|(owner, _), _| *owner != project);
            });
            predictions
        })
    }

    pub fn are_loaded(self, project: ProjectId) -> bool {
        self.loaded.get() == Some(project)
    }

    /// One for each of the task's targets.
    pub fn find(self, run: &Run, task: &Task) -> Vec<Found> {
        let known = self.known.read();
        let find = |(&target, fingerprint): (&usize, Fingerprint)| match known
            .get(&(run.project, run.key(&task.texts[target].id)))
            .cloned()
        {
            Some(Record::Predicted(stored)) if stored.fingerprint == fingerprint => {
                Found::Current(stored)
            }
            Some(Record::Predicted(stored)) => Found::Outdated(stored),
            Some(Record::TooLong {
                fingerprint: then, ..
            }) if then == fingerprint => Found::TooLong,
            Some(Record::TooLong { .. }) | None => Found::Nothing,
        };
        task.targets
            .iter()
            .zip(task.fingerprints())
            .map(find)
            .collect()
    }

    /// A typed text is no part of the project, so its prediction lasts only as long as the tab.
    pub(super) fn keep(self, run: &Run, record: Record) {
        let (project, key) = (run.project, run.key(record.text_id()));
        self.known
            .write()
            .insert((project, key.clone()), record.clone());
        if record.text_id() != TYPED_TEXT_ID {
            spawn_local(self.write(project, key, Some(record)));
        }
    }

    async fn load(self, project: ProjectId) {
        match storage::predictions::get_all(project).await {
            Ok(entries) => self.known.update(|known| {
                for (key, stored) in entries {
                    known.entry((project, key)).or_insert(stored);
                }
            }),
            Err(error) => self
                .notices
                .problem("Earlier predictions could not be read.", error),
        }
        self.loaded.set(Some(project));
    }

    async fn write(self, project: ProjectId, key: String, record: Option<Record>) {
        match storage::predictions::put(project, &key, &record).await {
            Ok(()) | Err(StorageError::Gone) => {}
            Err(error) => self
                .notices
                .problem("A prediction could not be stored.", error),
        }
    }

    /// Prompts quote texts and labels, which must not outlive their removal from the project.
    fn erase_withdrawn(self, project: &Project) {
        let withdrawn: Vec<_> = (self.known.read().iter())
            .filter(|((owner, _), stored)| *owner == project.id() && stored.is_withdrawn(project))
            .map(|(key, _)| key.clone())
            .collect();
        for key in withdrawn {
            self.known.write().remove(&key);
            spawn_local(self.write(key.0, key.1, None));
        }
    }
}
