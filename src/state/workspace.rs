//! The open project, and the one way to change it.

use std::rc::Rc;

use leptos::{prelude::*, task::spawn_local};
use seat_core::{Annotator, AnnotatorId, EditError, Project, ProjectId, Records, Stamps, TextId};

use super::{
    Navigation, Notices, SaveState, Saver,
    tabs::{News, Tabs},
};
use crate::{
    browser,
    storage::{
        self, StorageError,
        projects::{Extent, Listing, Summary},
    },
};

/// Whether the project named in the URL can be shown.
#[derive(Clone, Debug, PartialEq)]
pub enum Availability {
    NoneChosen,
    Loading,
    Open(ProjectId),
    Missing,
    Failed(ProjectId, StorageError),
}

#[derive(Clone, Copy)]
pub struct Workspace {
    navigation: Navigation,
    notices: Notices,
    saver: Saver,
    tabs: Tabs,
    wanted: Memo<Option<ProjectId>>,
    project: RwSignal<Option<Project>>,
    availability: RwSignal<Availability>,
    annotator: Memo<Option<AnnotatorId>>,
    person: Memo<Option<AnnotatorId>>,
    text: Memo<Option<TextId>>,
    deleted: RwSignal<Option<ProjectId>>,
    storage_changed: Trigger,
    followers: StoredValue<Vec<Follower>, LocalStorage>,
}

type Follower = Rc<dyn Fn(&Records)>;

impl Workspace {
    pub(super) fn start(
        navigation: Navigation,
        notices: Notices,
        saver: Saver,
        tabs: Tabs,
    ) -> Self {
        let project = RwSignal::new(None::<Project>);
        let known = move |id: Option<AnnotatorId>| {
            project.with(|project| project.as_ref()?.annotators().get(id?).and(id))
        };
        let annotator = Memo::new(move |_| known(navigation.place().annotator));
        let workspace = Self {
            navigation,
            notices,
            saver,
            tabs,
            wanted: Memo::new(move |_| navigation.place().project),
            project,
            availability: RwSignal::new(Availability::Loading),
            annotator,
            person: Memo::new(move |_| known(navigation.place().person).or(annotator.get())),
            text: Memo::new(move |_| {
                let id = navigation.place().text?;
                project.with(|project| project.as_ref()?.texts().get(id).map(|_| id))
            }),
            deleted: RwSignal::new(None),
            storage_changed: Trigger::new(),
            followers: StoredValue::new_local(Vec::new()),
        };
        Effect::new(move || workspace.open(workspace.wanted.get()));
        Effect::new(move || {
            if matches!(saver.state(), SaveState::Failed(_)) {
                workspace.hold_whole_project();
            }
        });
        workspace.on_merge(move |records| {
            if let Some(project) = workspace.wanted.get() {
                storage::suggested::erase_removed(project, records);
            }
        });
        tabs.listen(move |news| workspace.hear(news));
        workspace
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn availability(self) -> Availability {
        self.availability.get()
    }

    /// Reads the open project, if there is one, and subscribes to its changes.
    pub fn read<T>(self, read: impl FnOnce(&Project) -> T) -> Option<T> {
        self.project.with(|project| project.as_ref().map(read))
    }

    pub fn read_untracked<T>(self, read: impl FnOnce(&Project) -> T) -> Option<T> {
        untrack(|| self.project.with(|project| project.as_ref().map(read)))
    }

    pub fn annotators(self) -> Vec<(AnnotatorId, Annotator)> {
        self.read(|project| {
            project
                .annotators()
                .iter()
                .map(|(id, one)| (id, one.clone()))
                .collect()
        })
        .unwrap_or_default()
    }

    /// The URL's annotator, if the open project has them.
    pub fn annotator(self) -> Option<AnnotatorId> {
        self.annotator.get()
    }

    /// Whom the Predict page looks at: the annotator, until another is chosen there.
    pub fn person(self) -> Option<AnnotatorId> {
        self.person.get()
    }

    /// The URL's text, if the open project has it.
    pub fn text(self) -> Option<TextId> {
        self.text.get()
    }

    pub fn select_annotator(self, annotator: Option<AnnotatorId>) {
        self.navigation.move_to(|place| place.annotator = annotator);
    }

    pub fn look_at(self, person: Option<AnnotatorId>) {
        self.navigation.move_to(|place| place.person = person);
    }

    pub fn select_text(self, text: TextId) {
        self.navigation.move_to(|place| place.text = Some(text));
    }

    /// Applies an edit to the open project, and starts saving it at once.
    pub fn edit<T>(
        self,
        edit: impl FnOnce(&mut Project, &mut Stamps) -> Result<(T, Records), EditError>,
    ) -> Result<T, EditError> {
        let mut stamps = browser::fresh_stamps();
        let (id, (outcome, records)) = {
            let mut project = self.project.write();
            let project = project.as_mut().ok_or(EditError::Missing)?;
            (project.id(), edit(project, &mut stamps)?)
        };
        self.pass_on(&records);
        self.saver.save(id, records);
        Ok(outcome)
    }

    /// Saves a new project, or merges another copy into the one that is here.
    pub fn add(self, project: Project) {
        let (id, records) = (project.id(), project.into_records());
        if self.is_open(id) {
            self.merge_into_open(records.clone());
        }
        self.saver.hold(id, records, Extent::Whole);
        self.saver.retry();
        if !self.is_open(id) && self.wanted.get_untracked() == Some(id) {
            self.open(Some(id));
        }
    }

    /// Saves a new project and opens it, without waiting to read it back.
    pub fn add_and_enter(self, project: Project) {
        let id = project.id();
        self.add(project.clone());
        self.project.set(Some(project));
        self.availability.set(Availability::Open(id));
        self.navigation.enter(id);
    }

    pub async fn delete(self, id: ProjectId) -> Result<(), StorageError> {
        // First, since without their project nothing would lead to them.
        storage::runs::delete_all(id).await?;
        storage::projects::delete(id).await?;
        self.tabs.tell(&News::Deleted(id));
        self.forget(id);
        Ok(())
    }

    /// Calls `react` whenever a project is deleted, in this tab or another.
    pub fn on_deletion(self, react: impl Fn(ProjectId) + 'static) {
        Effect::new(move || {
            if let Some(project) = self.deleted.get() {
                untrack(|| react(project));
            }
        });
    }

    /// Calls `follow` at once with whatever is merged into the open project, from any source.
    pub fn on_merge(self, follow: impl Fn(&Records) + 'static) {
        self.followers.write_value().push(Rc::new(follow));
    }

    /// Any project as it is stored, with the edits that are still waiting to be.
    pub async fn load(self, id: ProjectId) -> Result<Option<Project>, StorageError> {
        let held = self.saver.held(id);
        match (storage::projects::load(id).await, held) {
            (Ok(Some(mut stored)), Some((held, _))) => {
                stored.merge(held.into_records());
                Ok(Some(stored))
            }
            (_, Some((held, Extent::Whole))) => Ok(Some(held)),
            (stored, _) => stored,
        }
    }

    pub fn download(self, id: ProjectId) {
        spawn_local(async move {
            let open = || {
                self.read_untracked(Project::clone)
                    .filter(|open| open.id() == id)
            };
            match self
                .load(id)
                .await
                .and_then(|stored| stored.ok_or(StorageError::Gone))
            {
                Ok(project) => browser::download_project(&project),
                Err(error) => match open() {
                    Some(project) => browser::download_project(&project),
                    None => self
                        .notices
                        .problem("The project could not be downloaded.", error),
                },
            }
        });
    }

    /// Subscribes to whatever may change [`Workspace::list`].
    pub fn track_list(self) {
        self.storage_changed.track();
        self.saver.state();
    }

    /// Every project, with those that exist only in this tab because saving them failed.
    pub async fn list(self) -> Result<Vec<Listing>, StorageError> {
        let held: Vec<_> = (untrack(|| self.saver.unsaved_projects()).into_iter())
            .filter(|&id| self.saver.held_extent(id) == Some(Extent::Whole))
            .filter_map(|id| self.saver.held(id))
            .map(|(project, _)| Listing {
                id: project.id(),
                summary: Ok(Summary::of(&project)),
            })
            .collect();
        let mut stored = match storage::projects::list().await {
            Err(_) if !held.is_empty() => Vec::new(),
            stored => stored?,
        };
        stored.retain(|stored| held.iter().all(|held| held.id != stored.id));
        Ok(held.into_iter().chain(stored).collect())
    }

    fn is_open(self, id: ProjectId) -> bool {
        self.read_untracked(Project::id) == Some(id)
    }

    fn open(self, id: Option<ProjectId>) {
        if id.is_some_and(|id| self.is_open(id)) {
            return;
        }
        self.project.set(None);
        self.availability
            .set(id.map_or(Availability::NoneChosen, |_| Availability::Loading));
        if let Some(id) = id {
            spawn_local(self.refresh(id));
        }
    }

    async fn refresh(self, id: ProjectId) {
        let loaded = self.load(id).await;
        if self.wanted.get_untracked() != Some(id) {
            return;
        }
        match (loaded, self.is_open(id)) {
            (Ok(Some(project)), true) => self.merge_into_open(project.into_records()),
            (_, true) => {}
            (Ok(Some(project)), false) => {
                self.project.set(Some(project));
                self.availability.set(Availability::Open(id));
            }
            (Ok(None), false) => self.availability.set(Availability::Missing),
            (Err(error), false) => self.availability.set(Availability::Failed(id, error)),
        }
    }

    fn pass_on(self, records: &Records) {
        for follow in self.followers.get_value() {
            untrack(|| follow(records));
        }
    }

    fn merge_into_open(self, records: Records) {
        self.pass_on(&records);
        if let Some(project) = self.project.write().as_mut() {
            project.merge(records);
        }
    }

    /// After a failure the stored copy may be gone or damaged, so edits alone would not restore it.
    fn hold_whole_project(self) {
        self.read_untracked(|project| {
            if self.saver.held_extent(project.id()) == Some(Extent::Edit) {
                self.saver
                    .hold(project.id(), project.records().clone(), Extent::Whole);
            }
        });
    }

    fn hear(self, news: News) {
        match news {
            News::Edited(id, records) if self.is_open(id) => self.merge_into_open(*records),
            News::Edited(id, _) | News::Rewritten(id) => {
                if self.wanted.get_untracked() == Some(id) {
                    spawn_local(self.refresh(id));
                }
            }
            News::Deleted(id) => {
                if self.is_open(id) {
                    self.notices
                        .report("The project was deleted in another tab.", Vec::new());
                }
                self.forget(id);
            }
        }
        self.storage_changed.notify();
    }

    fn forget(self, id: ProjectId) {
        self.saver.discard(id);
        storage::suggested::erase(id);
        self.deleted.set(Some(id));
        self.navigation.forget(id);
        self.storage_changed.notify();
    }
}
