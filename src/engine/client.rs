//! Sends jobs to the worker, and replaces the worker when it dies.

use std::{collections::BTreeMap, rc::Rc};

use leptos::prelude::*;
use seat_core::method::Prediction;
use seat_protocol::{
    DeviceChoice, DeviceInfo, EngineChoice, Event, Job, JobId, Progress, Request, Stage,
    catalogue::CATALOGUE,
};

use super::{Activity, Failure, pace::Pace, worker::Worker};
use crate::{
    browser,
    state::{app_wide, remembered},
};

const GAVE_UP: &str = "The engine stopped, and starting it again did not help. \
    If this site has been updated since you opened it, reload the page.";

/// How one target ended.
pub(super) enum Outcome {
    Predicted(Prediction, DeviceInfo),
    TooLong { text_id: String },
}

/// A job to run, and where its news goes.
pub(super) struct Order {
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
    /// Targets finished by the present worker.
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
    /// Applies to jobs started from now on.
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
        let Client { worker, jobs, .. } = &mut *self.client.write_value();
        for (id, _) in jobs.extract_if(.., |_, running| running.order.activity == activity) {
            if let Some(worker) = worker {
                worker.send(&Request::Cancel { id });
            }
        }
        activity.end(None);
    }

    pub(super) fn start(self, order: Order) {
        self.cancel(order.activity);
        let choice = self.choice.get_untracked();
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
            absent => match Worker::start(move |event| untrack(|| self.hear(event))) {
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
        running.order.activity.begin();
        client.jobs.insert(client.last_id, running);
    }

    fn hear(self, event: Event) {
        match event {
            Event::Device { id, device } => self.tell(id, |job| job.order.activity.place(device)),
            Event::Progress { id, progress } => self.tell(id, |job| job.advance(progress)),
            Event::Predicted { id, prediction } => self.tell(id, |job| job.deliver(prediction)),
            Event::TooLong { id, text_id } => {
                self.tell(id, |job| job.settle(Outcome::TooLong { text_id }))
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
        if let Some(running) = self.client.write_value().jobs.remove(&id) {
            running.order.activity.end(failure);
        }
    }

    /// Each job gets one more try, so that one which always crashes cannot loop.
    fn recover(self, details: &str) {
        let interrupted = {
            let mut client = self.client.write_value();
            client.worker = None;
            std::mem::take(&mut client.jobs)
        };
        for running in interrupted.into_values() {
            if running.was_resumed {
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

    fn deliver(&mut self, prediction: Prediction) {
        let device = self
            .order
            .activity
            .device()
            .expect("a job first reports its device");
        self.settle(Outcome::Predicted(prediction, device));
    }

    fn settle(&mut self, outcome: Outcome) {
        self.done += 1;
        (self.order.on_outcome)(outcome);
    }

    /// The worker takes a task's targets in order, so the finished ones are the first.
    fn into_remainder(mut self) -> Self {
        if let Job::Predict { task } = &mut self.order.job {
            task.targets.drain(..self.done);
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
