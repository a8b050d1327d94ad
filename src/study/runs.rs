//! The open project's runs, as they are stored. Every change goes through storage, so this tab's
//! and another's reach the page in the same way.

use std::{cmp::Reverse, collections::HashMap};

use futures::{StreamExt, channel::mpsc};
use leptos::{
    prelude::*,
    task::{spawn_local, spawn_local_scoped_with_cancellation},
};
use seat_core::{
    Project, ProjectId,
    study::{Record, Trial},
};

use super::{Run, RunId, RunKey, Withdrawn};
use crate::{
    state::{Notices, Tabs, Workspace, app_wide},
    storage::{self, StorageError, runs::TRIALS_AT_ONCE},
};

/// The newest run first.
pub type Listing = Vec<(RunId, Result<Run, StorageError>)>;

/// What [`Runs::follow`] tells.
pub enum TrialNews {
    /// Forget the trials so far. It comes first, and again when some have been erased.
    Restarted,
    Trials(Vec<Trial>),
    /// All that are stored have been told. It comes again after each new one.
    CaughtUp,
}

#[derive(Clone, Copy)]
pub struct Runs {
    workspace: Workspace,
    notices: Notices,
    tabs: Tabs,
    project: Memo<Option<ProjectId>>,
    listed: RwSignal<Option<(ProjectId, Result<Listing, StorageError>)>>,
    /// Runs with a trial that could not be read.
    damaged: RwSignal<HashMap<RunKey, StorageError>>,
}

impl Runs {
    pub fn get() -> Self {
        app_wide(|| {
            let workspace = Workspace::get();
            let runs = Self {
                workspace,
                notices: Notices::get(),
                tabs: Tabs::join("seat-lens/runs"),
                project: Memo::new(move |_| workspace.read(Project::id)),
                listed: RwSignal::default(),
                damaged: RwSignal::default(),
            };
            runs.tabs
                .listen(move |project| spawn_local(runs.refresh(project)));
            let withdrawn = Memo::new(move |_| workspace.read(Withdrawn::of));
            Effect::new(move || {
                if let (Some(project), Some(withdrawn)) = (runs.project.get(), withdrawn.get()) {
                    spawn_local(runs.erase_withdrawn(project, withdrawn));
                }
            });
            // Otherwise opening the project's file again would show them for a moment.
            workspace.on_deletion(move |project| {
                runs.listed.write().take_if(|(owner, _)| *owner == project);
            });
            runs
        })
    }

    /// `None` until the open project's have been read.
    pub fn list(self) -> Option<Result<Listing, StorageError>> {
        let (project, mut listing) = self.listed.get()?;
        for (id, run) in listing.iter_mut().flatten() {
            if let Some(error) = self.damaged.read().get(&RunKey { project, id: *id }) {
                *run = Err(error.clone());
            }
        }
        (self.project.get() == Some(project)).then_some(listing)
    }

    /// One of the open project's, if it is there and can be read.
    pub fn find(self, id: RunId) -> Option<Run> {
        let mut listing = self.list()?.ok()?.into_iter();
        listing.find(|(other, _)| *other == id)?.1.ok()
    }

    /// Stores the replies of a file as a run of `project`, which must be the open one.
    pub async fn add(
        self,
        project: ProjectId,
        title: String,
        record: Option<Record>,
        trials: Vec<Trial>,
    ) -> Result<RunKey, StorageError> {
        let new = |open: &Project| Run::new(open, title, record, trials.len());
        let run = self.workspace.read_untracked(new);
        let run = (run.filter(|run| run.key.project == project)).ok_or(StorageError::Gone)?;
        let key = run.key;
        storage::runs::create(run).await?;
        for chunk in trials.chunks(TRIALS_AT_ONCE) {
            if let Err(error) = storage::runs::update(key, |_| {}, chunk).await {
                // If this fails too, the list says that the run is incomplete.
                let _ = self.delete(key).await;
                return Err(error);
            }
        }
        self.announce(project).await;
        Ok(key)
    }

    pub async fn rename(self, key: RunKey, title: String) -> Result<(), StorageError> {
        storage::runs::update(key, |run| run.title = title, &[]).await?;
        self.announce(key.project).await;
        Ok(())
    }

    pub async fn delete(self, key: RunKey) -> Result<(), StorageError> {
        storage::runs::delete(key).await?;
        self.announce(key.project).await;
        Ok(())
    }

    /// Tells `hear` of a run's trials, the stored ones in chunks and then each new one, for as
    /// long as the calling component lives. If one cannot be read, the run is listed as unreadable.
    pub fn follow(self, key: RunKey, mut hear: impl FnMut(TrialNews) + 'static) {
        let extent = Memo::new(move |_| self.find(key.id).map(|run| (run.arrived, run.withdrawn)));
        let (sender, mut extents) = mpsc::unbounded();
        Effect::new(move || {
            if let Some(extent) = extent.get() {
                let _ = sender.unbounded_send(extent);
            }
        });
        spawn_local_scoped_with_cancellation(async move {
            let (mut told, mut withdrawn_then) = (0, None);
            while let Some((arrived, withdrawn)) = extents.next().await {
                if withdrawn_then.as_ref() != Some(&withdrawn) {
                    (told, withdrawn_then) = (0, Some(withdrawn));
                    hear(TrialNews::Restarted);
                }
                let take = |trials| hear(TrialNews::Trials(trials));
                if let Err(error) = storage::runs::read_trials(key, told..arrived, take).await {
                    return self.mark_damaged(key, &error);
                }
                told = arrived;
                hear(TrialNews::CaughtUp);
            }
        });
    }

    pub(super) fn mark_damaged(self, key: RunKey, error: &StorageError) {
        self.damaged.write().insert(key, error.clone());
    }

    /// After every change to storage.
    pub(super) async fn announce(self, project: ProjectId) {
        self.tabs.tell(&project);
        self.refresh(project).await;
    }

    async fn refresh(self, project: ProjectId) {
        let mut listing = storage::runs::list(project).await;
        if let Ok(listing) = &mut listing {
            listing.sort_by_key(|(_, run)| Reverse(run.as_ref().ok().map(|run| run.started)));
        }
        if self.project.get_untracked() == Some(project) {
            self.listed.set(Some((project, listing)));
        }
    }

    /// Prompts quote texts and labels, which must not outlive their removal from the project.
    async fn erase_withdrawn(self, project: ProjectId, withdrawn: Withdrawn) {
        for (_, run) in storage::runs::list(project).await.into_iter().flatten() {
            if let Ok(run) = run
                && withdrawn.without(&run.withdrawn) != Withdrawn::default()
                && let Err(error) = storage::runs::withdraw(run.key, &withdrawn).await
                && error != StorageError::Gone
            {
                let headline = format!("The run “{}” still quotes what was removed.", run.title);
                self.notices.problem(headline, error);
            }
        }
        self.announce(project).await;
    }
}
