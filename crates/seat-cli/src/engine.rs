//! Runs the same jobs as the page's worker: on the GPU, or on several threads.

use std::{
    collections::HashMap,
    fs::File,
    path::Path,
    sync::mpsc::{Receiver, Sender, channel},
    thread,
};

use anyhow::{Context, Result, bail};
use futures::executor::block_on;
use seat_core::{
    Project,
    method::{Prediction, Task},
};
use seat_dispatch::{Action, Assignment, Dispatcher, MAIN, Machine, WorkerId};
use seat_jobs::{Host, Queue, Runner};
use seat_protocol::{
    EngineChoice, Event, Job, JobId, Request,
    catalogue::{Model, ModelFile},
};
use seat_store::Step;

use crate::{arguments::ModelOptions, models::LocalModel, progress::Progress};

type News = (WorkerId, Event);

pub struct Engine {
    pub embedder: LocalModel,
    pub language_model: Option<LocalModel>,
    pub choice: EngineChoice,
    dispatcher: Dispatcher,
    last_id: JobId,
    threads: HashMap<WorkerId, Sender<Request>>,
    events: (Sender<News>, Receiver<News>),
}

impl Engine {
    /// Downloads nothing and opens no device yet.
    pub fn new(options: &ModelOptions, project: &Project) -> Result<Self> {
        let embedder = options.embedder_for(project);
        if options.embedder.is_none() && seat_learn::suggests_multilingual(project) {
            eprintln!(
                "note: some of the texts do not seem to be in English. --embedder multilingual reads about 50 languages."
            );
        }
        Ok(Self {
            embedder: LocalModel::embedder(embedder)?,
            language_model: LocalModel::language_model(&options.name)?,
            choice: EngineChoice {
                device: options.device,
                model: options.name.clone(),
                quantization: options.quantization,
                embedder,
            },
            dispatcher: Dispatcher::new(Machine::of_shell(
                thread::available_parallelism().map_or(1, usize::from),
            )),
            last_id: 0,
            threads: HashMap::new(),
            events: channel(),
        })
    }

    pub fn download_if_missing(&self) -> Result<()> {
        (self.language_model.iter().chain([&self.embedder]))
            .try_for_each(LocalModel::download_if_missing)
    }

    /// The paper's method, in the order of the task's targets. One that is too long is left out.
    pub fn predict(&mut self, task: &Task, person: &str) -> Result<Vec<(usize, Prediction)>> {
        self.download_if_missing()?;
        let doing = format!("Predicting {} texts for {person}", task.targets.len());
        let mut progress = Progress::start(&doing, task.targets.len());
        let mut predictions = HashMap::new();
        self.run(Job::Predict { task: task.clone() }, |event| {
            if let Event::Predicted { prediction, .. } = event {
                predictions.insert(prediction.text_id.clone(), prediction);
                progress.advance(1);
            }
            Ok(())
        })?;
        if let too_long @ 1.. = task.targets.len() - predictions.len() {
            eprintln!("note: texts left out as too long for the prompt: {too_long}");
        }
        let found = |&target: &usize| Some((target, predictions.remove(&task.texts[target].id)?));
        Ok(task.targets.iter().filter_map(found).collect())
    }

    /// Results may come in any order.
    pub fn run(&mut self, job: Job, mut hear: impl FnMut(Event) -> Result<()>) -> Result<()> {
        let language_model = self.language_model.as_ref();
        let assignment = Assignment {
            engine: self.choice.clone(),
            job,
            language_model_bytes: language_model.map_or(0, |local| local.model.bytes()),
            following: 0,
        };
        self.last_id += 1;
        self.dispatcher.start(self.last_id, assignment);
        loop {
            match self.dispatcher.next_action() {
                Some(Action::Send(to, request)) => {
                    let thread = self
                        .threads
                        .remove(&to)
                        .unwrap_or_else(|| self.start_thread(to));
                    // A thread that has died says so itself.
                    let _ = thread.send(request);
                    self.threads.insert(to, thread);
                }
                Some(Action::Dismiss(worker)) => drop(self.threads.remove(&worker)),
                Some(Action::Tell(Event::Finished { .. })) => return Ok(()),
                Some(Action::Tell(Event::Failed { message, .. })) => bail!(message),
                Some(Action::Tell(event)) => hear(event)?,
                Some(Action::GiveUp { details, .. }) => bail!("The engine stopped: {details}"),
                None => match self.events.1.recv().context("The engine stopped.")? {
                    // Going on could change the device, unnoticed, in the middle of a study.
                    (MAIN, Event::Crashed { details }) => bail!("The engine stopped: {details}"),
                    (from, event) => self.dispatcher.hear(from, event),
                },
            }
        }
    }

    fn start_thread(&self, id: WorkerId) -> Sender<Request> {
        let (sender, requests) = channel();
        let shell = Shell {
            id,
            embedder: self.embedder.clone(),
            language_model: self.language_model.clone(),
            events: self.events.0.clone(),
        };
        thread::spawn(move || {
            let (queue, mut runner) = (Queue::default(), Runner::new(shell));
            for request in requests {
                queue.accept(request);
                block_on(runner.drain(&queue));
            }
        });
        sender
    }
}

struct Shell {
    id: WorkerId,
    embedder: LocalModel,
    language_model: Option<LocalModel>,
    events: Sender<News>,
}

impl Shell {
    fn folder_of(&self, model: &Model) -> &Path {
        let local = self
            .language_model
            .as_ref()
            .filter(|local| local.model.weights.sha256 == model.weights.sha256);
        &local.unwrap_or(&self.embedder).folder
    }
}

impl Host for Shell {
    type File = File;

    fn send(&self, event: Event) {
        // Nobody listens once the command has failed.
        let _ = self.events.send((self.id, event));
    }

    async fn pause(&self) {}

    fn language_model(&self, _name: &str) -> Option<Model> {
        self.language_model
            .as_ref()
            .map(|local| local.model.clone())
    }

    async fn fetch(
        &self,
        model: &Model,
        file: &ModelFile,
        mut report: impl AsyncFnMut(u64) -> bool,
    ) -> seat_jobs::Result<File> {
        let folder = self.folder_of(model);
        let path = folder.join(&file.name);
        let checked = async {
            let mut opened = File::open(&path)?;
            let watch = async |step: Step| report(step.bytes).await;
            seat_store::check(file, &mut opened, watch).await?;
            Ok(opened)
        };
        checked.await.map_err(|error| match error {
            seat_store::Error::Storage(cause) => {
                seat_engine::Error::Unreadable(format!("{}: {cause}", path.display())).into()
            }
            seat_store::Error::Stopped => seat_engine::Error::Cancelled.into(),
            _ => seat_jobs::Error::Corrupt {
                copy: format!("The copy of {} in {}", model.title, folder.display()),
                file: file.name.clone(),
            },
        })
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        if thread::panicking() {
            self.send(Event::Crashed {
                details: "this is a fault in the program".to_owned(),
            });
        }
    }
}
