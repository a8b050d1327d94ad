//! Sends jobs to the worker, and replaces the worker when it dies.

use std::{collections::BTreeMap, rc::Rc};

use leptos::prelude::*;
use seat_core::{Project, method::Prediction, reading::Reading, study::Trial};
use seat_protocol::{
    DeviceChoice, DeviceInfo, EngineChoice, Event, Job, JobId, Progress, Request, Stage,
    catalogue::CATALOGUE,
};

use super::{Activity, Failure, pace::Pace};
use crate::{
    browser,
    state::{Workspace, app_wide, remembered},
    worker::Worker,
};

const GAVE_UP: &str = "The engine stopped, and starting it again did not help. \
    If this site has been updated since you opened it, reload the page.";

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
    pub on_outcome: Rc<dyn Fn(Outcome)>,
}

struct Running {
    order: Order,
    choice: EngineChoice,
    pace: Pace,
    /// Targets, trials or passages finished by the present worker.
    done: usize,
    was_resumed: bool,
}

#[derive(Default)]
struct Client {
    /// Started with the first job, since annotating needs none.
    worker: Option<Worker>,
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
            let choice = remembered::<EngineChoice>("seat-lens/engine");
            if CATALOGUE.language_model(&choice.get().model).is_none() {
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
            let client = StoredValue::new_local(Client::default());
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
            on_outcome: Rc::new(|_| {}),
        });
        // The check waits for the text under way, whose job may have the answer already.
        let chosen = self.choice.read_untracked().device;
        let known = (self.client.read_value().jobs.values())
            .filter(|running| running.choice.device == chosen)
            .find_map(|running| untrack(|| running.order.activity.device()));
        if let Some(device) = known {
            self.device_check.place(device);
        }
    }

    /// Takes effect on the page at once. Whatever the worker still says of the job is ignored.
    pub fn cancel(self, activity: Activity) {
        self.stop(activity, None);
    }

    fn stop(self, activity: Activity, failure: Option<Failure>) {
        let Client { worker, jobs, .. } = &mut *self.client.write_value();
        for (id, _) in jobs.extract_if(.., |_, running| running.order.activity == activity) {
            if let Some(worker) = worker {
                worker.send(&Request::Cancel { id });
            }
        }
        activity.end(failure);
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
        self.send(Running {
            order,
            choice,
            pace: Pace::default(),
            done: 0,
            was_resumed: false,
        });
    }

    fn send(self, running: Running) {
        let client = &mut *self.client.write_value();
        let worker = match &mut client.worker {
            Some(worker) => worker,
            absent => match Worker::start("engine", move |event| self.hear(event)) {
                Ok(worker) => absent.insert(worker),
                Err(failure) => return running.order.activity.end(Some(failure)),
            },
        };
        client.last_id += 1;
        let (engine, job) = (running.choice.clone(), running.order.job.clone());
        worker.send(&Request::Start {
            id: client.last_id,
            engine,
            job,
        });
        if running.was_resumed || !running.order.activity.is_running_untracked() {
            running.order.activity.begin();
        }
        client.jobs.insert(client.last_id, running);
    }

    fn hear(self, event: Result<Event, String>) {
        match event.unwrap_or_else(|details| Event::Crashed { details }) {
            Event::Device { id, device } => self.tell(id, |job| job.order.activity.place(device)),
            Event::Progress { id, progress } => self.tell(id, |job| job.advance(progress)),
            Event::Predicted { id, prediction } => self.tell(id, |job| {
                job.settle(Outcome::Predicted(prediction, job.device()))
            }),
            Event::Tried { id, trial } => self.tell(id, |job| {
                // A study can take days, so only two crashes over one trial end it.
                job.was_resumed = false;
                job.settle(Outcome::Tried(trial, job.device()));
            }),
            Event::TooLong { id, text_id } => {
                self.tell(id, |job| job.settle(Outcome::TooLong { text_id }))
            }
            Event::Read { id, readings } => {
                self.tell(id, |job| job.settle(Outcome::Read(readings)))
            }
            Event::Finished { id } | Event::Cancelled { id } => self.end(id, None),
            Event::Failed { id, message } => self.end(id, Some(Failure::plain(message))),
            Event::Crashed { details } => self.recover(&details),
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
        let Some(ended) = self.client.write_value().jobs.remove(&id) else {
            return;
        };
        let activity = ended.order.activity;
        let is_last =
            (self.client.read_value().jobs.values()).all(|other| other.order.activity != activity);
        if is_last || failure.is_some() {
            self.stop(activity, failure);
        }
    }

    /// Each job gets one more try, so that one which always crashes cannot loop.
    fn recover(self, details: &str) {
        let interrupted = {
            let mut client = self.client.write_value();
            client.worker = None;
            std::mem::take(&mut client.jobs)
        };
        let lost: Vec<Activity> = (interrupted.values())
            .filter(|running| running.was_resumed)
            .map(|running| running.order.activity)
            .collect();
        for running in interrupted.into_values() {
            if lost.contains(&running.order.activity) {
                let details = Some(details.to_owned());
                running.order.activity.end(Some(Failure {
                    message: GAVE_UP.to_owned(),
                    details,
                }));
            } else {
                self.send(running.into_remainder());
            }
        }
    }
}

impl Running {
    fn advance(&mut self, mut progress: Progress) {
        if progress.stage == Stage::Predicting {
            progress.done += self.order.done_before as f64;
            progress.total += self.order.done_before as f64;
        }
        self.order
            .activity
            .advance(self.pace.read(progress, browser::now()));
    }

    fn device(&self) -> DeviceInfo {
        (self.order.activity.device()).expect("a job first reports its device")
    }

    fn settle(&mut self, outcome: Outcome) {
        self.done += match &outcome {
            Outcome::Read(readings) => readings.len(),
            Outcome::Predicted(..) | Outcome::TooLong { .. } | Outcome::Tried(..) => 1,
        };
        (self.order.on_outcome)(outcome);
    }

    /// The worker takes targets, trials and passages in order, so the finished ones are the first.
    fn into_remainder(mut self) -> Self {
        match &mut self.order.job {
            Job::Predict { task } => drop(task.targets.drain(..self.done)),
            Job::Study { trials, .. } => drop(trials.drain(..self.done)),
            Job::Read { passages, .. } => drop(passages.drain(..self.done)),
            _ => {}
        }
        self.order.done_before += self.done;
        // The GPU is the likeliest cause, and "automatic" promises something that works.
        if self.choice.device == DeviceChoice::Auto {
            self.choice.device = DeviceChoice::Cpu;
        }
        Self {
            pace: Pace::default(),
            done: 0,
            was_resumed: true,
            ..self
        }
    }
}
