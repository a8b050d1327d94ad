//! A dispatcher with workers that keep the engine's order of work, but run no model.

use std::collections::BTreeMap;

use seat_core::{
    PromptHash,
    reading::{Reading, Vector},
    study::{Reply, Trial},
};
use seat_dispatch::{Action, Assignment, Dispatcher, Machine, WorkerId};
use seat_protocol::{DeviceChoice, DeviceInfo, Event, Job, JobId, Progress, Request, Stage};

struct Queued {
    id: JobId,
    device: DeviceChoice,
    job: Job,
    done: usize,
    is_cancelled: bool,
}

pub struct Floor {
    pub dispatcher: Dispatcher,
    pub has_gpu: bool,
    queues: BTreeMap<WorkerId, Vec<Queued>>,
    pub told: Vec<Event>,
    pub given_up: Vec<JobId>,
    pub most_workers: usize,
    /// How many prompts were run, since their replies were not known.
    pub drawn: usize,
}

impl Floor {
    pub fn new(machine: Machine) -> Self {
        Self {
            dispatcher: Dispatcher::new(machine),
            has_gpu: false,
            queues: BTreeMap::new(),
            told: Vec::new(),
            given_up: Vec::new(),
            most_workers: 0,
            drawn: 0,
        }
    }

    pub fn workers(&self) -> Vec<WorkerId> {
        self.queues.keys().copied().collect()
    }

    pub fn start(&mut self, id: JobId, assignment: Assignment) {
        self.dispatcher.start(id, assignment);
        self.act();
    }

    pub fn hear(&mut self, from: WorkerId, event: Event) {
        self.dispatcher.hear(from, event);
        self.act();
    }

    pub fn act(&mut self) {
        while let Some(action) = self.dispatcher.next_action() {
            match action {
                Action::Send(to, Request::Start { id, engine, job }) => {
                    let queue = self.queues.entry(to).or_default();
                    assert!(queue.iter().all(|other| other.id != id));
                    queue.push(Queued {
                        id,
                        device: engine.device,
                        job,
                        done: 0,
                        is_cancelled: false,
                    });
                }
                Action::Send(to, request) => {
                    for one in self.queues.get_mut(&to).expect("a running worker") {
                        one.is_cancelled |=
                            matches!(request, Request::Cancel { id } if id == one.id);
                    }
                }
                Action::Dismiss(worker) => drop(self.queues.remove(&worker)),
                Action::Tell(event) => self.told.push(event),
                Action::GiveUp { id, .. } => self.given_up.push(id),
            }
            self.most_workers = self.most_workers.max(self.queues.len());
        }
    }

    /// Every worker takes a step. Returns whether any had work.
    pub fn round(&mut self) -> bool {
        (self.workers().into_iter()).fold(false, |any, worker| self.step(worker) | any)
    }

    /// Returns how many rounds that took.
    pub fn run(&mut self) -> usize {
        std::iter::from_fn(|| self.round().then_some(())).count()
    }

    /// Ends a cancelled job, or else does one item of the newest. Returns whether there was any.
    pub fn step(&mut self, worker: WorkerId) -> bool {
        let Some(queue) = self
            .queues
            .get_mut(&worker)
            .filter(|queue| !queue.is_empty())
        else {
            return false;
        };
        let place = (queue.iter().position(|one| one.is_cancelled)).unwrap_or(queue.len() - 1);
        let Queued {
            id,
            device,
            ref mut job,
            ref mut done,
            is_cancelled,
        } = queue[place];
        if is_cancelled {
            queue.remove(place);
            self.hear(worker, Event::Cancelled { id });
            return true;
        }
        let device = match (device, self.has_gpu) {
            (DeviceChoice::Cpu, _) => DeviceInfo::Cpu { reason: None },
            (_, false) => DeviceInfo::Cpu {
                reason: Some("No adapter.".into()),
            },
            (_, true) => DeviceInfo::Gpu {
                adapter: String::new(),
                software: false,
            },
        };
        let mut events = Vec::from_iter((*done == 0).then_some(Event::Device { id, device }));
        let (stage, total, result) = match job {
            Job::Read { passages, .. } => {
                let (passage, vector) = (passages[*done].id(), Vector::new(&[]));
                let readings = vec![Reading { passage, vector }];
                (Stage::Reading, passages.len(), Event::Read { id, readings })
            }
            Job::Study { trials, known, .. } => {
                // Nobody marked a layer, so all of a text's prompts are the same.
                let (key, prompt) = (trials[*done], trials[*done].text.to_string());
                if known.get(PromptHash::of(&prompt), 0).is_none() {
                    self.drawn += 1;
                }
                let replies = vec![Reply {
                    seed: 0,
                    text: String::new(),
                }];
                let trial = Trial {
                    prompt: Some(prompt),
                    replies,
                    ..Trial::too_long(key)
                };
                known.add(&trial);
                (Stage::Predicting, trials.len(), Event::Tried { id, trial })
            }
            _ => (
                Stage::Reading,
                1,
                Event::Embedded {
                    id,
                    embeddings: Vec::new(),
                },
            ),
        };
        let progress = Progress {
            stage,
            done: *done as f64 + 0.5,
            total: total as f64,
        };
        events.extend([Event::Progress { id, progress }, result]);
        *done += 1;
        if *done == total {
            queue.remove(place);
            events.push(Event::Finished { id });
        }
        events
            .into_iter()
            .for_each(|event| self.hear(worker, event));
        true
    }
}
