//! Runs jobs on the workers that the dispatcher asks for, and passes their news to the page.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    rc::Rc,
};

use gloo::timers::callback::Interval;
use leptos::prelude::*;
use seat_core::{Project, method::Prediction, reading::Reading, study::Trial};
use seat_dispatch::{Action, Assignment, Dispatcher, MAIN, Machine, WorkerId};
use seat_protocol::{DeviceInfo, EngineChoice, Event, Job, JobId, Progress, Request, Stage};

use super::{Activity, Failure, pace::Pace};
use crate::{
    browser, models,
    state::{Workspace, app_wide, remembered},
    worker::Worker,
};

const GAVE_UP: &str = "The engine stopped, and starting it again did not help. \
    If this site has been updated since you opened it, reload the page.";
/// A helper is ended after one or two of these without work.
const IDLE_MS: u32 = 5000;

/// How one target, one trial or a few passages, ended.
pub enum Outcome {
    Predicted(Prediction, DeviceInfo),
    TooLong { text_id: String },
    Tried(Trial, DeviceInfo),
    Read(Vec<Reading>),
}

/// A job to run, and where its news goes.
pub struct Order {
    pub job: Job,
    pub activity: Activity,
    /// Targets finished before this job, which progress counts in.
    pub done_before: usize,
    /// Items that later jobs will bring, which count towards starting more workers.
    pub following: usize,
    pub on_outcome: Rc<dyn Fn(Outcome)>,
}

struct Running {
    activity: Activity,
    done_before: usize,
    on_outcome: Rc<dyn Fn(Outcome)>,
    choice: EngineChoice,
    pace: Pace,
}

struct Client {
    dispatcher: Dispatcher,
    /// None is started before the first job, since annotating needs none.
    workers: BTreeMap<WorkerId, Worker>,
    /// Runs from the first helper's start.
    idle_check: Option<Interval>,
    jobs: BTreeMap<JobId, Running>,
    last_id: JobId,
}

#[derive(Clone, Copy)]
pub struct Engine {
    /// Applies to jobs started from now on. Its embedder is the open project's.
    pub choice: RwSignal<EngineChoice>,
    pub device_check: Activity,
    client: StoredValue<Client, LocalStorage>,
}

impl Engine {
    pub fn get() -> Self {
        app_wide(|| {
            models::disk::start();
            let choice = remembered::<EngineChoice>("seat-lens/engine");
            if models::language_model(&choice.get().model).is_none() {
                choice.write().model = EngineChoice::default().model;
            }
            let workspace = Workspace::get();
            let follow_project = move || {
                let embedder = workspace.read(Project::embedder).unwrap_or_default();
                if choice.read_untracked().embedder != embedder {
                    choice.write().embedder = embedder;
                }
            };
            follow_project();
            Effect::new(follow_project);
            let client = StoredValue::new_local(Client {
                dispatcher: Dispatcher::new(Machine::of_browser(
                    browser::cores(),
                    browser::gigabytes(),
                )),
                workers: BTreeMap::new(),
                idle_check: None,
                jobs: BTreeMap::new(),
                last_id: 0,
            });
            Self {
                choice,
                device_check: Activity::default(),
                client,
            }
        })
    }

    /// Finds out which device the present choice leads to. It loads no model.
    pub fn check_device(self) {
        self.start(Order {
            job: Job::OpenDevice,
            activity: self.device_check,
            done_before: 0,
            following: 0,
            on_outcome: Rc::new(|_| {}),
        });
        // The check waits for the text under way, whose job may have the answer already.
        let chosen = self.choice.read_untracked().device;
        let known = (self.client.read_value().jobs.values())
            .filter(|running| running.choice.device == chosen)
            .find_map(|running| untrack(|| running.activity.device()));
        if let Some(device) = known {
            self.device_check.place(device);
        }
    }

    /// Takes effect on the page at once. Whatever the worker still says of the job is ignored.
    pub fn cancel(self, activity: Activity) {
        self.stop(activity, None);
    }

    fn stop(self, activity: Activity, failure: Option<Failure>) {
        self.client.update_value(
            |Client {
                 dispatcher, jobs, ..
             }| {
                for (id, _) in jobs.extract_if(.., |_, running| running.activity == activity) {
                    dispatcher.cancel(id);
                }
            },
        );
        activity.end(failure);
        self.act();
    }

    /// Replaces the activity's jobs.
    pub(super) fn start(self, order: Order) {
        self.cancel(order.activity);
        self.add(order);
    }

    /// Goes ahead of the activity's other jobs. The activity ends with the last, or when one fails.
    pub fn add(self, order: Order) {
        self.add_with(self.choice.get_untracked(), order);
    }

    /// As [`add`](Self::add), whatever is chosen now.
    pub fn add_with(self, choice: EngineChoice, order: Order) {
        let Order {
            job,
            activity,
            done_before,
            following,
            on_outcome,
        } = order;
        let assignment = Assignment {
            engine: choice.clone(),
            job,
            language_model_bytes: models::language_model(&choice.model)
                .map_or(0, |model| model.bytes()),
            following,
        };
        if !activity.is_running_untracked() {
            activity.begin();
        }
        self.client.update_value(|client| {
            client.last_id += 1;
            let running = Running {
                activity,
                done_before,
                on_outcome,
                choice,
                pace: Pace::default(),
            };
            client.jobs.insert(client.last_id, running);
            client.dispatcher.start(client.last_id, assignment);
        });
        self.act();
    }

    fn hear(self, from: WorkerId, event: Result<Event, String>) {
        let event = event.unwrap_or_else(|details| Event::Crashed { details });
        self.client.write_value().dispatcher.hear(from, event);
        self.act();
    }

    fn act(self) {
        let next_action = || self.client.write_value().dispatcher.next_action();
        while let Some(action) = next_action() {
            match action {
                Action::Send(to, request) => match (self.send(to, &request), request) {
                    (Err(failure), Request::Start { id, .. }) if to == MAIN => {
                        self.end(id, Some(failure))
                    }
                    (Err(failure), _) if to != MAIN => self.hear(to, Err(failure.message)),
                    _ => {}
                },
                Action::Dismiss(worker) => drop(self.client.write_value().workers.remove(&worker)),
                Action::Tell(event) => self.pass_on(event),
                Action::GiveUp { id, details } => {
                    let (message, details) = (GAVE_UP.to_owned(), Some(details));
                    self.end(id, Some(Failure { message, details }));
                }
            }
        }
    }

    fn send(self, to: WorkerId, request: &Request) -> Result<(), Failure> {
        let client = &mut *self.client.write_value();
        let worker = match client.workers.entry(to) {
            Entry::Occupied(running) => running.into_mut(),
            Entry::Vacant(absent) => {
                absent.insert(Worker::start("engine", move |event| self.hear(to, event))?)
            }
        };
        if let Some(disk) = models::disk::for_engine() {
            worker.send(&Request::Disk(disk));
        }
        worker.send(request);
        if to != MAIN {
            let check = move || {
                self.client.write_value().dispatcher.dismiss_idle();
                self.act();
            };
            (client.idle_check).get_or_insert_with(|| Interval::new(IDLE_MS, check));
        }
        Ok(())
    }

    fn pass_on(self, event: Event) {
        match event {
            Event::Device { id, device } => self.tell(id, |job| job.activity.place(device)),
            Event::Progress { id, progress } => self.tell(id, |job| job.advance(progress)),
            Event::Predicted { id, prediction } => self.tell(id, |job| {
                job.settle(Outcome::Predicted(prediction, job.device()))
            }),
            Event::Tried { id, trial } => {
                self.tell(id, |job| job.settle(Outcome::Tried(trial, job.device())))
            }
            Event::TooLong { id, text_id } => {
                self.tell(id, |job| job.settle(Outcome::TooLong { text_id }))
            }
            Event::Read { id, readings } => {
                self.tell(id, |job| job.settle(Outcome::Read(readings)))
            }
            Event::Finished { id } => self.end(id, None),
            Event::Failed { id, message } => self.end(id, Some(Failure::plain(message))),
            // These answer jobs that only tests and benchmarks start.
            _ => {}
        }
    }

    fn tell(self, id: JobId, tell: impl FnOnce(&mut Running)) {
        if let Some(running) = self.client.write_value().jobs.get_mut(&id) {
            tell(running);
        }
    }

    fn end(self, id: JobId, failure: Option<Failure>) {
        let activity = (self.client.read_value().jobs.get(&id)).map(|ended| ended.activity);
        let Some(activity) = activity else { return };
        let is_last = (self.client.read_value().jobs.iter())
            .all(|(&other, running)| other == id || running.activity != activity);
        if is_last || failure.is_some() {
            self.stop(activity, failure);
        } else {
            self.client.write_value().jobs.remove(&id);
        }
    }
}

impl Running {
    fn advance(&mut self, mut progress: Progress) {
        if progress.stage == Stage::Predicting {
            progress.done += self.done_before as f64;
            progress.total += self.done_before as f64;
        }
        self.activity
            .advance(self.pace.read(progress, browser::now()));
    }

    fn device(&self) -> DeviceInfo {
        (self.activity.device()).expect("a job first reports its device")
    }

    fn settle(&self, outcome: Outcome) {
        (self.on_outcome)(outcome);
    }
}
