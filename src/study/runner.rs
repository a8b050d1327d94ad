//! Starts, pauses and resumes runs, one at a time, and stores each trial as it arrives.

use std::rc::Rc;

use futures::{StreamExt, channel::mpsc};
use leptos::{prelude::*, task::spawn_local};
use seat_core::study::{Design, Plan, Record, Trial};
use seat_protocol::{DeviceChoice, EngineChoice, Job};
use seat_scope::Lock;

use super::{Paces, Run, RunKey, Runs, earlier::Earlier, pace::Stopwatch, run::model_record};
use crate::{
    engine::{Activity, Engine, Failure, Order, Outcome, wording},
    route::Page,
    state::{Navigation, Notices, Workspace, app_wide},
    storage::{self, StorageError},
};

/// The run that this tab is working on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Session {
    pub key: RunKey,
    pub done: usize,
    pub total: usize,
    pub seconds_left: Option<f64>,
    is_pausing: bool,
}

#[derive(Clone, Copy)]
pub struct Runner {
    pub activity: Activity,
    session: RwSignal<Option<Session>>,
    halt: RwSignal<Option<(RunKey, Halt)>>,
    runs: Runs,
    paces: Paces,
    engine: Engine,
    workspace: Workspace,
    navigation: Navigation,
    notices: Notices,
}

/// Why a run stopped short.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Storage(StorageError),
    Engine(Failure),
    /// Another tab holds its lock.
    Elsewhere,
    /// The browser has no locks for this site.
    Insecure,
    /// Its record no longer describes what would be run.
    Changed,
}

impl From<StorageError> for Halt {
    fn from(error: StorageError) -> Self {
        Self::Storage(error)
    }
}

impl Runner {
    pub fn get() -> Self {
        app_wide(|| {
            let runner = Self {
                activity: Activity::default(),
                session: RwSignal::default(),
                halt: RwSignal::default(),
                runs: Runs::get(),
                paces: Paces::get(),
                engine: Engine::get(),
                workspace: Workspace::get(),
                navigation: Navigation::get(),
                notices: Notices::get(),
            };
            (runner.workspace)
                .on_deletion(move |project| runner.abandon(|run| run.project == project));
            runner
        })
    }

    pub fn session(self) -> Option<Session> {
        self.session.get()
    }

    pub fn is_running(self, key: RunKey) -> bool {
        self.session().is_some_and(|session| session.key == key)
    }

    /// The run that last stopped short, and why.
    pub fn halt(self) -> Option<(RunKey, Halt)> {
        self.halt.get()
    }

    /// Begins a run of the open project, and goes to its page. `engine` names a device, since an
    /// automatic choice could change part-way, and `device` is that one in words.
    pub fn start(self, title: String, design: Design, engine: EngineChoice, device: String) {
        let made = self.workspace.read_untracked(|project| {
            let plan = Plan::new(project, design).map_err(|error| error.to_string())?;
            let record = record_of(&plan, &engine).ok_or("This site no longer has its model.")?;
            let run = Run {
                engine: Some(engine),
                devices: vec![device],
                ..Run::new(project, title, Some(record), plan.trials().len())
            };
            Ok::<_, String>((run, plan))
        });
        let refuse = move |reason| self.notices.problem("The run could not start.", reason);
        let (run, plan) = match made {
            Some(Ok(made)) if self.claim(&made.0) => made,
            Some(Err(reason)) => return refuse(reason),
            _ => return,
        };
        spawn_local(async move {
            let key = run.key;
            if let Err(error) = storage::runs::create(run).await {
                self.session.set(None);
                return refuse(error.to_string());
            }
            self.runs.announce(key.project).await;
            self.navigation.go(Page::Study, key.place());
            self.end(key, self.work(key, plan, None).await).await;
        });
    }

    /// The same design, model and device, on the annotations as they are now.
    pub fn run_again(self, run: Run) {
        let (Some(Record { mut design, .. }), Some(engine)) = (run.record, run.engine) else {
            return;
        };
        let people = untrack(|| self.workspace.annotators());
        (design.annotators).retain(|id| people.iter().any(|(present, _)| present == id));
        let device = run.devices.last().cloned().unwrap_or_default();
        self.start(run.title, design, engine, device);
    }

    /// On the run's own device, unless `device` names another.
    pub fn resume(self, run: &Run, device: Option<DeviceChoice>) {
        let key = run.key;
        let plan = self.workspace.read_untracked(|project| {
            let record = run.record.as_ref()?;
            let plan = Plan::new(project, record.design.clone()).ok()?;
            (record_of(&plan, run.engine.as_ref()?)? == *record).then_some(plan)
        });
        let work = async move {
            self.work(key, plan.flatten().ok_or(Halt::Changed)?, device)
                .await
        };
        if self.claim(run) {
            spawn_local(async move { self.end(key, work.await).await });
        }
    }

    /// Loses only the prompt under way.
    pub fn pause(self) {
        self.report(|session| session.is_pausing = true);
        self.engine.cancel(self.activity);
    }

    pub fn forget_halt(self, is_past: impl Fn(RunKey) -> bool) {
        self.halt.write().take_if(|(key, _)| is_past(*key));
    }

    /// For runs that are being deleted.
    pub fn abandon(self, is_going: impl Fn(RunKey) -> bool) {
        self.forget_halt(&is_going);
        if (self.session.get_untracked()).is_some_and(|session| is_going(session.key)) {
            self.pause();
        }
    }

    pub async fn is_running_anywhere(key: RunKey) -> bool {
        Lock::is_held(&lock_name(key)).await
    }

    fn claim(self, run: &Run) -> bool {
        let is_free = self.session.get_untracked().is_none();
        if is_free {
            self.halt.set(None);
            self.session.set(Some(Session {
                key: run.key,
                done: run.arrived,
                total: run.planned,
                seconds_left: None,
                is_pausing: false,
            }));
        }
        is_free
    }

    fn report(self, change: impl FnOnce(&mut Session)) {
        self.session.write().as_mut().map(change);
    }

    async fn work(self, key: RunKey, plan: Plan, device: Option<DeviceChoice>) -> Result<(), Halt> {
        let _lock = (Lock::take(&lock_name(key))
            .await
            .map_err(|_| Halt::Insecure)?)
        .ok_or(Halt::Elsewhere)?;
        // Read under the lock, since another tab may have gone on with it.
        let listing = storage::runs::list(key.project).await?.into_iter();
        let all = Vec::from_iter(listing.filter_map(|(_, run)| run.ok()));
        let run = (all.iter().find(|run| run.key == key)).ok_or(StorageError::Gone)?;
        let mut engine = run.engine.clone().ok_or(Halt::Changed)?;
        if let Some(device) = device {
            engine.device = device;
            storage::runs::update(key, |run| run.engine = Some(engine.clone()), &[]).await?;
        }
        let earlier = (Earlier::of(run, &all).await)
            .inspect_err(|error| self.runs.mark_damaged(key, error))?;
        if (self.session.get_untracked()).is_some_and(|session| session.is_pausing) {
            return Ok(());
        }

        let mut trials = plan.trials();
        trials.retain(|trial| !earlier.trials.contains(trial));
        let mut stopwatch = Stopwatch::new(
            (self.paces, engine.clone()),
            &plan,
            &trials,
            earlier.prompts,
        );
        // The channel closes with the job, however that ends.
        let (sender, mut outcomes) = mpsc::unbounded();
        let order = Order {
            job: Job::Study {
                plan: Box::new(plan),
                trials,
                known: earlier.replies,
            },
            activity: self.activity,
            done_before: run.arrived,
            following: 0,
            on_outcome: Rc::new(move |outcome| {
                if let Outcome::Tried(trial, device) = outcome {
                    let _ = sender.unbounded_send((trial, device));
                }
            }),
        };
        untrack(|| self.engine.add_with(engine, order));
        self.report(|session| session.done = run.arrived);
        self.runs.announce(key.project).await;
        while let Some((trial, device)) = outcomes.next().await {
            let seconds_left = untrack(|| stopwatch.lap(&trial, &device));
            store(key, trial, wording::device(&device)).await?;
            self.report(|session| {
                session.done += 1;
                session.seconds_left = Some(seconds_left);
            });
            self.runs.announce(key.project).await;
        }
        untrack(|| self.activity.failure()).map_or(Ok(()), |failure| Err(Halt::Engine(failure)))
    }

    async fn end(self, key: RunKey, outcome: Result<(), Halt>) {
        self.engine.cancel(self.activity);
        self.runs.announce(key.project).await;
        let halt = (outcome.err()).filter(|halt| *halt != Halt::Storage(StorageError::Gone));
        self.halt.set(halt.map(|halt| (key, halt)));
        self.session.set(None);
    }
}

fn record_of(plan: &Plan, engine: &EngineChoice) -> Option<Record> {
    Some(Record::new(plan, model_record(engine)?))
}

async fn store(key: RunKey, trial: Trial, device: String) -> Result<(), StorageError> {
    let note_device = |run: &mut Run| {
        // The device that it began on counts only once it has answered.
        run.devices
            .retain(|other| *other != device && run.arrived > 0);
        run.devices.push(device);
    };
    storage::runs::update(key, note_device, &[trial]).await
}

/// Each run has a lock, so that two tabs never run one.
fn lock_name(run: RunKey) -> String {
    format!("seat-lens/run/{}/{}", run.project, run.id.0)
}
