//! Has the light worker prepare a large change, and takes that in without freezing the page.

use std::sync::Arc;

use futures::StreamExt;
use gloo::file::{File, ObjectUrl};
use leptos::{prelude::*, task::spawn_local};
use seat_core::{EditError, Project, ProjectId, RevisionId, Round, pooling::Decisions};
use seat_formats::PilePreview;
use seat_light::{Errand, ErrandNews, TeamErrand, TeamNews};

use crate::{
    browser,
    lens::{LensClient, failure},
    route::{Page, Place},
    state::{Navigation, Notices, Saver, Workspace, app_wide},
    study::Withdrawn,
};

/// Files that wait to be pooled.
#[derive(Clone)]
struct Pile {
    project: ProjectId,
    files: Vec<(String, ObjectUrl)>,
    decisions: Decisions,
}

/// It outlives the page, so that leaving does not stop a change halfway.
#[derive(Clone, Copy)]
pub struct Teamwork {
    workspace: Workspace,
    navigation: Navigation,
    notices: Notices,
    saver: Saver,
    lens: LensClient,
    project: Memo<Option<ProjectId>>,
    pile: RwSignal<Option<Pile>, LocalStorage>,
    has_pile: Memo<bool>,
    preview: RwSignal<Option<Arc<PilePreview>>>,
    /// The latest request for a preview, until it is answered.
    awaited: RwSignal<Option<u32>>,
    activity: RwSignal<Option<&'static str>>,
    fraction: RwSignal<Option<f64>>,
}

impl Teamwork {
    pub fn get() -> Self {
        app_wide(|| {
            let (workspace, pile) = (Workspace::get(), RwSignal::new_local(None::<Pile>));
            let project = Memo::new(move |_| workspace.read(Project::id));
            let teamwork = Self {
                workspace,
                navigation: Navigation::get(),
                notices: Notices::get(),
                saver: Saver::get(),
                lens: LensClient::get(),
                project,
                pile,
                has_pile: Memo::new(move |_| {
                    (pile.read().as_ref()).is_some_and(|pile| Some(pile.project) == project.get())
                }),
                preview: RwSignal::new(None),
                awaited: RwSignal::new(None),
                activity: RwSignal::new(None),
                fraction: RwSignal::new(None),
            };
            let withdrawn = Memo::new(move |_| workspace.read(Withdrawn::of));
            Effect::new(move || {
                // A change prepared before a withdrawal may bring the respondent back.
                withdrawn.track();
                // The worker holds one change, so a pile waits for the one that is being saved.
                let is_due = teamwork.has_pile() && teamwork.activity().is_none();
                if let Some(pile) = pile.get().filter(|_| is_due) {
                    untrack(|| teamwork.prepare(pile));
                }
            });
            teamwork
        })
    }

    /// Opens the project, and shows what pooling these files into it would change.
    pub fn offer(self, project: ProjectId, files: Vec<File>) {
        let address = |file: File| (file.name(), ObjectUrl::from(file));
        self.preview.set(None);
        self.pile.set(Some(Pile {
            project,
            files: files.into_iter().map(address).collect(),
            decisions: Decisions::new(),
        }));
        self.notices.dismiss();
        self.navigation.go(Page::Team, Place::in_project(project));
    }

    /// What is being done to the project, in words.
    pub(super) fn activity(self) -> Option<&'static str> {
        self.activity.get()
    }

    pub(super) fn fraction(self) -> Option<f64> {
        self.fraction.get()
    }

    pub(super) fn has_pile(self) -> bool {
        self.has_pile.get()
    }

    pub(super) fn preview(self) -> Option<Arc<PilePreview>> {
        self.preview.get()
    }

    pub(super) fn is_preparing(self) -> bool {
        self.awaited.get().is_some()
    }

    pub(super) fn decide(self, namesake: RevisionId, is_same: bool) {
        if let Some(pile) = self.pile.write().as_mut() {
            pile.decisions.insert(namesake, is_same);
        }
    }

    pub(super) fn leave_out(self, file: usize) {
        self.pile.update(|pile| {
            if let Some(Pile { files, .. }) = pile.as_mut().filter(|pile| file < pile.files.len()) {
                files.remove(file);
            }
            pile.take_if(|pile| pile.files.is_empty());
        });
    }

    pub(super) fn cancel(self) {
        self.pile.set(None);
        self.awaited.set(None);
        drop(self.lens.run_errand(Errand::Team(TeamErrand::Discard)));
    }

    pub(super) fn pool(self) {
        let Some(preview) = self.preview.get_untracked() else {
            return;
        };
        self.pile.set(None);
        self.carry_out("Pooling…", None, move |project| match preview.recipient {
            Some(coder) => {
                self.navigation
                    .go(Page::Annotate, Place::of_annotator(project, coder));
                (
                    "The assignment was added to your work.",
                    preview.changes.clone(),
                )
            }
            None => ("The files were pooled.", preview.warnings.clone()),
        });
    }

    pub(super) fn hand_out(self, round: Round) {
        let errand = TeamErrand::HandOut(round, browser::fresh_stamps());
        self.carry_out("Handing out…", Some(errand), |_| {
            let next = "Download each coder's file below, and send it to them.";
            ("The texts were handed out.", vec![next.to_owned()])
        });
    }

    fn prepare(self, pile: Pile) {
        let request = self.lens.next_id();
        self.awaited.set(Some(request));
        let named = (pile.files.iter()).map(|(name, url)| (name.clone(), url.to_string()));
        let errand = TeamErrand::Pool {
            files: named.collect(),
            decisions: pile.decisions.clone(),
        };
        spawn_local(async move {
            let news = self.ask(errand).await;
            // The addresses last as long as the pile does.
            drop(pile);
            if self.awaited.get_untracked() != Some(request) {
                return;
            }
            self.awaited.set(None);
            match news {
                Some(ErrandNews::Team(TeamNews::Preview(preview))) => {
                    self.preview.set(Some(preview.into()))
                }
                other => {
                    self.pile.set(None);
                    let headline = "The files could not be pooled. Nothing was changed.";
                    self.notices.problem(headline, failure(other));
                }
            }
        });
    }

    /// `preparation` makes the change, unless the worker already holds it.
    fn carry_out(
        self,
        doing: &'static str,
        preparation: Option<TeamErrand>,
        conclude: impl FnOnce(ProjectId) -> (&'static str, Vec<String>) + 'static,
    ) {
        let Some(project) = self.project.get_untracked() else {
            return;
        };
        self.notices.dismiss();
        self.activity.set(Some(doing));
        self.fraction.set(None);
        spawn_local(async move {
            match self.take_in(project, preparation).await {
                Ok(()) => {
                    let (headline, details) = conclude(project);
                    self.notices.report(headline, details);
                }
                Err(reason) => self
                    .notices
                    .problem("That was not finished. It is safe to do it again.", reason),
            }
            self.activity.set(None);
        });
    }

    async fn take_in(
        self,
        project: ProjectId,
        preparation: Option<TeamErrand>,
    ) -> Result<(), String> {
        if let Some(errand) = preparation {
            match self.ask(errand).await {
                Some(ErrandNews::Team(TeamNews::Done)) => {}
                other => return Err(failure(other)),
            }
        }
        let ask_for_piece = || {
            let news = self.lens.run_errand(Errand::Team(TeamErrand::NextPiece));
            (news, self.lens.generation())
        };
        let (mut next, mut done) = (Some(ask_for_piece()), 0);
        while let Some((mut news, generation)) = next {
            let (records, left) = match news.next().await {
                Some(ErrandNews::Team(TeamNews::Piece { records, left })) => (*records, left),
                other => return Err(failure(other)),
            };
            // The worker prepares it while this one is saved.
            next = (left > 0).then(ask_for_piece);
            // Pieces that pile up behind a write would all be written again.
            self.saver.rest().await;
            let merged = self.lens.without_echo(generation, || {
                self.workspace.edit(|open, _| {
                    (open.id() == project)
                        .then_some(())
                        .ok_or(EditError::Missing)?;
                    open.merge(records.clone());
                    Ok(((), records))
                })
            });
            merged.map_err(|_| "Another project was opened.")?;
            done += 1;
            self.fraction.set(Some(done as f64 / (done + left) as f64));
        }
        self.saver.rest().await;
        Ok(())
    }

    async fn ask(self, errand: TeamErrand) -> Option<ErrandNews> {
        self.lens.run_errand(Errand::Team(errand)).next().await
    }
}
