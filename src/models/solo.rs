//! Work that has a worker to itself. So it waits for no job, and stopping it frees everything at once.

use futures::{
    StreamExt,
    channel::mpsc,
    future::{AbortHandle, abortable},
};
use leptos::{prelude::*, task::spawn_local};
use seat_protocol::{DeviceChoice, Disk, EngineChoice, Event, Job, Progress, Request, Stage};
use seat_store::{News, Step, Transfer};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    browser,
    engine::{Pace, Reading},
    worker::Worker,
};

/// A place for one piece of such work.
#[derive(Clone, Default)]
pub struct Task {
    stop: ArcRwSignal<Option<AbortHandle>>,
    reading: ArcRwSignal<Option<Reading>>,
    pace: ArcStoredValue<Pace>,
}

impl Task {
    pub fn is_running(&self) -> bool {
        self.stop.read().is_some()
    }

    pub fn reading(&self) -> Option<Reading> {
        self.reading.get()
    }

    pub fn start(&self, work: impl Future<Output = ()> + 'static) {
        self.stop();
        let (task, (work, stop)) = (self.clone(), abortable(work));
        self.stop.set(Some(stop));
        spawn_local(async move {
            if work.await.is_ok() {
                task.stop();
            }
        });
    }

    pub fn stop(&self) {
        if let Some(stop) = self.stop.write().take() {
            stop.abort();
        }
        self.reading.set(None);
        self.pace.set_value(Pace::default());
    }

    fn advance(&self, progress: Progress) {
        let reading = self.pace.write_value().read(progress, browser::now());
        self.reading.set(Some(reading));
    }
}

/// `hear` gets every event but progress and the ending.
pub async fn engine_job(
    task: &Task,
    (device, disk): (DeviceChoice, Disk),
    job: Job,
    mut hear: impl FnMut(Event),
) -> Result<(), String> {
    let engine = EngineChoice {
        device,
        ..EngineChoice::default()
    };
    let requests = [Request::Disk(disk), Request::Start { id: 1, engine, job }];
    let ending = converse("engine", &requests, |event| {
        match event {
            Event::Finished { .. } => return Some(Ok(())),
            Event::Failed { message, .. } => return Some(Err(message)),
            Event::Crashed { details } => return Some(Err(stopped(&details))),
            Event::Progress { progress, .. } => task.advance(progress),
            other => hear(other),
        }
        None
    });
    ending.await?
}

/// The outer error is the worker's own.
pub(super) async fn transfer(
    task: &Task,
    transfer: Transfer,
    (title, bytes): (&str, u64),
) -> Result<seat_store::Result<Option<String>>, String> {
    let advance = |step: Step| {
        let model = title.to_owned();
        task.advance(Progress {
            stage: match step.is_checking {
                true => Stage::Checking { model },
                false => Stage::Downloading { model },
            },
            done: step.bytes as f64,
            total: bytes as f64,
        });
    };
    let request = [seat_light::Request::Transfer(transfer)];
    let ending = converse("light", &request, |news| match news {
        News::Step(step) => {
            advance(step);
            None
        }
        News::Ended(ending) => Some(ending),
    });
    ending.await
}

/// Until `hear` returns something.
async fn converse<Heard: DeserializeOwned + 'static, Ending>(
    name: &str,
    requests: &[impl Serialize],
    mut hear: impl FnMut(Heard) -> Option<Ending>,
) -> Result<Ending, String> {
    let (sender, mut events) = mpsc::unbounded();
    let worker = Worker::start(name, move |event| drop(sender.unbounded_send(event)));
    let worker = worker.map_err(|failure| failure.message)?;
    requests.iter().for_each(|request| worker.send(request));
    loop {
        let event = events.next().await.expect("the worker holds the sender");
        if let Some(ending) = hear(event.map_err(|details| stopped(&details))?) {
            return Ok(ending);
        }
    }
}

fn stopped(details: &str) -> String {
    format!("The work stopped unexpectedly ({details}).")
}
