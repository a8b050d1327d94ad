//! Keeps the light worker in step with the open project and the questions on screen, and replaces
//! it when it dies.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use leptos::{prelude::*, task::spawn_local};
use seat_core::{Project, ProjectId, Records, Timestamp, reading::Reader};
use seat_learn::{Query, Question};
use seat_light::{Analysis, Backlog, Errand, ErrandNews, Event, QuestionId, Request};

use super::{
    Asked,
    asked::{Inquiry, Outcome, Subject},
    readers::Readers,
};
use crate::{
    browser,
    engine::{Engine, Failure, weights_key},
    state::{Workspace, app_wide, remembered_or},
    storage,
    worker::Worker,
};

const GAVE_UP: &str = "Lens stopped, and starting it again did not help. \
    If this site has been updated since you opened it, reload the page.";
/// A second crash within this many milliseconds is taken to have the same cause.
const RELAPSE: u64 = 60_000;
/// With five people's answers, writing them as JSON takes the page a few milliseconds.
const TEXTS_IN_A_PART: usize = 200;

#[derive(Default)]
struct Client {
    /// Started with the first question, since annotating needs none. It serves one project.
    worker: Option<(ProjectId, Worker)>,
    /// Counts the workers that have been stopped.
    generation: u32,
    /// The edit under way came from the worker.
    is_echo: bool,
    questions: BTreeMap<QuestionId, (Arc<Subject>, Asked)>,
    errands: BTreeMap<QuestionId, UnboundedSender<ErrandNews>>,
    last_id: QuestionId,
    last_crash: Option<Timestamp>,
}

#[derive(Clone, Copy)]
pub struct LensClient {
    /// Remembered. Without it, Lens uses MiniLM alone.
    pub uses_llama: RwSignal<bool>,
    pub(super) readers: Readers,
    /// Of the light worker.
    pub(super) failure: RwSignal<Option<Failure>>,
    /// Notified when a worker starts.
    started: Trigger,
    workspace: Workspace,
    engine: Engine,
    project: Memo<Option<ProjectId>>,
    client: StoredValue<Client, LocalStorage>,
}

impl LensClient {
    pub fn get() -> Self {
        app_wide(|| {
            let (workspace, engine) = (Workspace::get(), Engine::get());
            let lens = Self {
                uses_llama: remembered_or("seat-lens/uses-llama", true),
                readers: Readers::new(engine),
                failure: RwSignal::new(None),
                started: Trigger::new(),
                workspace,
                engine,
                project: Memo::new(move |_| workspace.read(Project::id)),
                client: StoredValue::new_local(Client::default()),
            };
            lens.follow_changes();
            lens
        })
    }

    /// Keeps the closure's question answered for as long as the calling component lives, and has
    /// the engine read what it needs. Inside [`app_wide`], that goes on across pages.
    pub fn ask(
        self,
        question: impl Fn() -> Option<(Query, Question)> + Send + Sync + 'static,
    ) -> Asked {
        self.keep_answered(Box::new(move || {
            let (mut query, question) = question()?;
            query.inputs.llama &= self.uses_llama.get();
            Some(Inquiry::Lens(query, question))
        }))
    }

    /// As [`LensClient::ask`], for what needs no model. The answer is [`Asked::finding`].
    pub fn analyse(self, analysis: impl Fn() -> Option<Analysis> + Send + Sync + 'static) -> Asked {
        self.keep_answered(Box::new(move || analysis().map(Inquiry::Analysis)))
    }

    /// Not generic, so that the page holds its code once.
    fn keep_answered(self, inquiry: Box<dyn Fn() -> Option<Inquiry> + Send + Sync>) -> Asked {
        let subject = Memo::new(move |_| {
            let (project, inquiry) = (self.project.get()?, inquiry()?);
            Some(Arc::new(Subject { project, inquiry }))
        });
        let asked = Asked::new(self, subject);
        Effect::new(move || {
            asked.advance(None);
            if let Some(subject) = subject.get() {
                let id = untrack(|| self.add_question(subject, asked));
                on_cleanup(move || self.withdraw(id));
            }
        });
        asked
    }

    /// Its news ends early if the worker stops.
    pub fn run_errand(self, errand: Errand) -> UnboundedReceiver<ErrandNews> {
        untrack(|| self.start());
        let (id, (sender, news)) = (self.next_id(), mpsc::unbounded());
        if self.served().is_some() {
            let errands = &mut self.client.write_value().errands;
            errands.retain(|_, sender| !sender.is_closed());
            errands.insert(id, sender);
        }
        self.send(&Request::Errand { id, errand });
        news
    }

    /// Starts a worker if there is none, and has the calling effect run again for each later one.
    pub fn track_worker(self) {
        untrack(|| self.start());
        self.started.track();
    }

    /// Changes whenever the worker stops.
    pub fn generation(self) -> u32 {
        self.client.read_value().generation
    }

    /// Makes an edit that the worker of this generation already has, without sending it there.
    pub fn without_echo<T>(self, generation: u32, edit: impl FnOnce() -> T) -> T {
        let is_echo = generation == self.generation();
        self.client.write_value().is_echo = is_echo;
        let outcome = edit();
        self.client.write_value().is_echo = false;
        outcome
    }

    pub fn next_id(self) -> QuestionId {
        let mut client = self.client.write_value();
        client.last_id += 1;
        client.last_id
    }

    /// Starts again whatever has failed.
    pub(super) fn retry(self) {
        self.client.write_value().last_crash = None;
        self.failure.set(None);
        self.start();
        for reader in Reader::ALL {
            if self.readers.activity(reader).failure().is_some() {
                self.readers.stop(reader);
                self.send(&Request::Reorder(reader));
            }
        }
    }

    pub(super) fn has_failed(self) -> bool {
        self.failure.read().is_some()
    }

    fn follow_changes(self) {
        self.workspace.on_merge(move |records| self.merge(records));
        self.workspace.on_deletion(move |project| {
            // First, so that no save brings the cache back.
            if self.served() == Some(project) {
                self.stop();
            }
            spawn_local(storage::readings::erase(project));
        });
        Effect::new(move || {
            if self.project.get() != self.served() {
                untrack(|| self.stop());
            }
        });
        for reader in Reader::ALL {
            let model = Memo::new(move |_| self.model(reader));
            let change_model = move |_: &_, _: Option<&_>, _| {
                self.readers.stop(reader);
                self.name_model(reader);
            };
            Effect::watch(move || model.get(), change_model, false);
        }
        // Another device or model is the usual cure for a failure.
        let choice = self.engine.choice;
        let cure = move |_: &_, _: Option<&_>, _| {
            if self.served().is_some() {
                self.retry();
            }
        };
        Effect::watch(move || choice.track(), cure, false);
    }

    fn merge(self, records: &Records) {
        // The worker may have answered anew already, so nothing is outdated either.
        if self.client.read_value().is_echo {
            return;
        }
        self.send(&Request::Merge(Cow::Borrowed(records)));
        (self.client.read_value().questions.values()).for_each(|(_, asked)| asked.outdate());
        // A worker erases the readings of removed texts, also as it starts.
        if let (None, Some(project)) = (self.served(), self.project.get())
            && seat_light::withdraws_words(records)
        {
            spawn_local(async move {
                if storage::readings::exist(project).await {
                    untrack(|| self.start());
                }
            });
        }
    }

    fn add_question(self, subject: Arc<Subject>, asked: Asked) -> QuestionId {
        self.start();
        let id = self.next_id();
        self.pose(id, &subject);
        asked.outdate();
        (self.client.write_value().questions).insert(id, (subject, asked));
        id
    }

    fn pose(self, id: QuestionId, subject: &Subject) {
        self.send(&match &subject.inquiry {
            Inquiry::Lens(query, question) => Request::Ask {
                id,
                query: *query,
                question: Cow::Borrowed(question),
            },
            Inquiry::Analysis(analysis) => Request::Analyse {
                id,
                analysis: Cow::Borrowed(analysis),
            },
        });
    }

    fn withdraw(self, id: QuestionId) {
        self.client.write_value().questions.remove(&id);
        self.send(&Request::Withdraw(id));
    }

    /// Does nothing if the open project has its worker, or if that has been given up.
    fn start(self) {
        let Some(project) = self.project.get() else {
            return;
        };
        if self.served() == Some(project) || self.has_failed() {
            return;
        }
        self.stop();
        match Worker::start("light", move |event| self.hear(event)) {
            Ok(worker) => self.client.write_value().worker = Some((project, worker)),
            Err(failure) => return self.failure.set(Some(failure)),
        }
        self.send_project(project);
        Reader::ALL.into_iter().for_each(|one| self.name_model(one));
        self.started.notify();
        for (&id, (subject, _)) in &self.client.read_value().questions {
            if subject.project == project {
                self.pose(id, subject);
            }
        }
    }

    /// A part at a time, so that the page stays responsive. Edits made meanwhile are sent as ever,
    /// and it does no harm if a later part holds them too.
    fn send_project(self, project: ProjectId) {
        let outline = (self.workspace).read(|open| open.records().outline(TEXTS_IN_A_PART));
        let (records, ranges) = outline.unwrap_or_default();
        self.send(&Request::Open {
            project,
            records,
            parts: ranges.len(),
        });
        let generation = self.generation();
        spawn_local(async move {
            for ids in ranges {
                let part = self.workspace.read_untracked(|open| {
                    let is_served = open.id() == project && self.generation() == generation;
                    is_served.then(|| open.records().within(&ids))
                });
                let Some(part) = part.flatten() else { return };
                self.send(&Request::Part(part));
                seat_scope::pause().await;
            }
        });
    }

    fn stop(self) {
        self.client.write_value().generation += 1;
        self.client.write_value().worker = None;
        self.client.write_value().errands.clear();
        for reader in Reader::ALL {
            self.readers.stop(reader);
            self.readers.advance(reader, Backlog::default());
        }
    }

    fn served(self) -> Option<ProjectId> {
        (self.client.read_value().worker.as_ref()).map(|&(project, _)| project)
    }

    fn model(self, reader: Reader) -> String {
        let choice = self.engine.choice.read();
        weights_key(reader, choice.embedder, &choice.model, choice.quantization)
    }

    fn name_model(self, reader: Reader) {
        let model = self.model(reader);
        self.send(&Request::UseModel { reader, model });
    }

    pub fn send(self, request: &Request) {
        if let Some((_, worker)) = &self.client.read_value().worker {
            worker.send(request);
        }
    }

    fn hear(self, event: Result<Event, String>) {
        let tell = |id, tell: &mut dyn FnMut(Arc<Subject>, Asked)| {
            let question = self.client.read_value().questions.get(&id).cloned();
            if let Some((subject, asked)) = question {
                tell(subject, asked);
            }
        };
        let settle = |id, outcome: Outcome, is_outdated| {
            tell(id, &mut |subject, asked| {
                asked.settle(subject, outcome.clone(), is_outdated);
            });
        };
        match event.unwrap_or_else(|details| Event::Crashed { details }) {
            Event::Answered {
                id,
                answer,
                is_outdated,
            } => settle(id, Outcome::Lens(answer.map(Arc::new)), is_outdated),
            Event::Analysed {
                id,
                finding,
                is_outdated,
            } => settle(id, Outcome::Analysis(Arc::new(finding)), is_outdated),
            Event::Errand { id, news } => {
                if let Some(sender) = self.client.read_value().errands.get(&id) {
                    // Whoever asked may have left the page.
                    let _ = sender.unbounded_send(news);
                }
            }
            Event::Outdated(id) => tell(id, &mut |_, asked| asked.outdate()),
            Event::Working { id, fraction } => {
                tell(id, &mut |_, asked| asked.advance(Some(fraction)));
            }
            Event::Read { reader, passages } => {
                self.readers.read(reader, passages, move |readings| {
                    self.send(&Request::AddReadings { reader, readings });
                })
            }
            Event::StopReading(reader) => self.readers.stop(reader),
            Event::Backlog { reader, backlog } => self.readers.advance(reader, backlog),
            Event::Crashed { details } => self.recover(details),
        }
    }

    fn recover(self, details: String) {
        self.stop();
        let now = browser::now();
        let before = self.client.write_value().last_crash.replace(now);
        if before.is_some_and(|before| now.0.saturating_sub(before.0) < RELAPSE) {
            self.failure.set(Some(Failure {
                message: GAVE_UP.to_owned(),
                details: Some(details),
            }));
        }
        self.start();
    }
}
