//! Importing files: the light worker reads them, and nothing is stored until the preview is accepted.

mod columns;
mod drop_zone;
mod file_account;
mod preview;
mod reader;
mod undo;

use std::sync::Arc;

use gloo::file::File;
use leptos::{prelude::*, task::spawn_local};
use seat_core::{Project, ProjectId, Records};
use seat_formats::Choices;
use seat_light::{ImportNews, Preview, Proposal};

use crate::{
    browser,
    components::count_of,
    pages::Teamwork,
    route::{Page, Place},
    state::{Availability, Navigation, Notices, Workspace, app_wide},
};
pub use drop_zone::{DropZone, FileButton};
pub use preview::ImportDialog;
pub use reader::Reader;
pub use undo::{Imports, UndoImport};

#[derive(Clone)]
struct Job {
    files: Vec<File>,
    on_done: Option<Callback<()>>,
}

/// It outlives the page, so that leaving does not stop an import halfway.
#[derive(Clone, Copy)]
pub struct Importer {
    workspace: Workspace,
    navigation: Navigation,
    notices: Notices,
    teamwork: Teamwork,
    imports: Imports,
    reader: Reader,
    job: RwSignal<Option<Job>, LocalStorage>,
    /// Nothing for a new project.
    target: RwSignal<Option<ProjectId>>,
    /// Of a new project. If it is blank, the first file gives it.
    name: RwSignal<String>,
    choices: RwSignal<Choices>,
    projects: RwSignal<Vec<(ProjectId, String)>>,
    preview: RwSignal<Option<Arc<Preview>>>,
    /// Counts the readings begun, to tell the last.
    readings: StoredValue<u32>,
    is_reading: RwSignal<bool>,
    is_storing: RwSignal<bool>,
}

impl Importer {
    pub fn get() -> Self {
        app_wide(|| {
            let importer = Self {
                workspace: Workspace::get(),
                navigation: Navigation::get(),
                notices: Notices::get(),
                teamwork: Teamwork::get(),
                imports: Imports::get(),
                reader: Reader::new(),
                job: RwSignal::new_local(None),
                target: RwSignal::new(None),
                name: RwSignal::default(),
                choices: RwSignal::default(),
                projects: RwSignal::default(),
                preview: RwSignal::new(None),
                readings: StoredValue::new(0),
                is_reading: RwSignal::new(false),
                is_storing: RwSignal::new(false),
            };
            Effect::new(move || importer.read_again());
            importer
        })
    }

    pub fn is_busy(self) -> bool {
        self.job.read().is_some()
    }

    pub fn start(self, files: Vec<File>, target: Option<ProjectId>) {
        self.start_named(files, target, String::new(), None);
    }

    pub fn start_named(
        self,
        files: Vec<File>,
        target: Option<ProjectId>,
        name: String,
        on_done: Option<Callback<()>>,
    ) {
        if !files.is_empty() && !self.is_storing.get_untracked() {
            self.end();
            self.notices.dismiss();
            self.name.set(name);
            self.choices.set(Choices::default());
            self.aim_at(target);
            self.job.set(Some(Job { files, on_done }));
        }
    }

    fn aim_at(self, target: Option<ProjectId>) {
        self.stop_reading();
        self.target.set(target);
        if let Some(project) = target {
            self.navigation.enter(project);
        }
    }

    fn cancel(self) {
        if !self.is_storing.get_untracked() {
            self.end();
        }
    }

    fn end(self) {
        self.stop_reading();
        self.job.set(None);
        self.preview.set(None);
        self.is_storing.set(false);
    }

    fn stop_reading(self) {
        *self.readings.write_value() += 1;
        let into_open = untrack(|| self.target.get().is_some() && self.preview.read().is_some());
        self.reader.stop(into_open);
    }

    /// Follows the files, the choices and the project that they go into.
    fn read_again(self) {
        let Some(Job { files, .. }) = self.job.get() else {
            return;
        };
        let (target, choices) = (self.target.get(), self.choices.get());
        *self.readings.write_value() += 1;
        let reading = self.readings.get_value();
        self.is_reading.set(true);
        match target.map(|_| self.workspace.availability()) {
            Some(Availability::Open(open)) if Some(open) != target => return,
            Some(Availability::Loading | Availability::NoneChosen) => return,
            Some(Availability::Missing | Availability::Failed(..)) => {
                // That may still be about the project that was open before.
                return spawn_local(async move {
                    gloo::timers::future::TimeoutFuture::new(0).await;
                    if self.readings.get_value() == reading {
                        self.refuse("The project cannot be opened.".to_owned());
                    }
                });
            }
            Some(Availability::Open(_)) | None => {}
        }
        spawn_local(async move {
            let listings = self.workspace.list().await.unwrap_or_default();
            let stored = listings.iter().map(|listing| listing.id).collect();
            let readable = listings.into_iter();
            let readable = readable.filter_map(|one| Some((one.id, one.summary.ok()?.name)));
            self.projects.set(readable.collect());
            let is_current = || self.readings.get_value() == reading;
            if is_current() {
                let news = (self.reader.read(&files, target.is_some(), choices, stored)).await;
                if is_current() {
                    self.is_reading.set(false);
                    self.hear(news, files);
                }
            }
        });
    }

    fn hear(self, news: Result<ImportNews, String>, files: Vec<File>) {
        match news {
            Ok(ImportNews::Preview(preview)) => {
                let has_choices = preview.accounts.iter().any(|one| !one.columns.is_empty());
                let is_new = self.target.get_untracked().is_none();
                match preview.outcome {
                    // A project file or a codebook leaves nothing to decide.
                    Ok(proposal) if preview.accounts.is_empty() && is_new => self.accept(proposal),
                    Err(reason) if !has_choices && self.preview.read_untracked().is_none() => {
                        self.refuse(reason);
                    }
                    _ => self.preview.set(Some(preview.into())),
                }
            }
            Ok(ImportNews::ForPooling(project)) => {
                self.end();
                self.teamwork.offer(project, files);
            }
            Ok(ImportNews::Piece { .. }) => {}
            Err(reason) => self.refuse(reason),
        }
    }

    fn refuse(self, reason: String) {
        let subject = untrack(|| self.subject());
        self.end();
        let headline = format!("{subject} could not be opened. Nothing was changed.");
        self.notices.problem(headline, reason);
    }

    /// The file's name, or how many there are.
    fn subject(self) -> String {
        match self.job.read().as_ref().map(|job| &job.files[..]) {
            Some([file]) => format!("“{}”", file.name()),
            files => count_of(files.map_or(0, <[_]>::len), "file"),
        }
    }

    fn accept(self, proposal: Proposal) {
        self.is_storing.set(true);
        let into_open = self.target.get_untracked().is_some();
        spawn_local(async move {
            let stored = (self.reader.take(into_open).await).and_then(|change| match into_open {
                true => self.add_to_open(&proposal, change),
                false => self.add_project(&proposal, change),
            });
            match stored {
                Ok(headline) => {
                    let on_done = self.job.get_untracked().and_then(|job| job.on_done);
                    self.end();
                    on_done.and_then(|on_done| on_done.try_run(()));
                    self.notices.report(headline, proposal.notes);
                }
                Err(reason) => self.refuse(reason),
            }
        });
    }

    fn add_to_open(self, proposal: &Proposal, change: Records) -> Result<String, String> {
        let added = contents(proposal);
        (self.imports.add(proposal.project, change, &added)).map_err(|error| error.to_string())?;
        Ok(format!("Added to “{}”: {added}.", proposal.name))
    }

    fn add_project(self, proposal: &Proposal, records: Records) -> Result<String, String> {
        let (id, name) = (proposal.project, self.name.get_untracked());
        let mut project = Project::from_records(id, records);
        if !name.trim().is_empty() {
            (project.rename(&name, &mut browser::fresh_stamps()))
                .map_err(|error| error.to_string())?;
        }
        let headline = format!("Opened “{}”: {}.", project.name(), contents(proposal));
        let recipient = project.recipient();
        self.workspace.add_and_enter(project);
        self.imports.note_new_project(id);
        if let Some(coder) = recipient {
            (self.navigation).go(Page::Annotate, Place::of_annotator(id, coder));
        }
        Ok(headline)
    }
}

fn contents(proposal: &Proposal) -> String {
    let counts = [
        (proposal.texts, "text"),
        (proposal.annotators, "annotator"),
        (proposal.annotations, "annotation"),
    ];
    let counts = counts
        .into_iter()
        .filter(|&(count, noun)| count > 0 || noun == "text");
    Vec::from_iter(counts.map(|(count, noun)| count_of(count, noun))).join(", ")
}
