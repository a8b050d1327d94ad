//! Runs the same jobs as the page's worker: on the GPU, or on a thread for each core.

use std::{
    collections::HashMap,
    fs::File,
    io::Read,
    path::Path,
    sync::mpsc::{Receiver, Sender, channel},
    thread,
};

use anyhow::{Context, Result, anyhow, bail};
use futures::executor::block_on;
use seat_core::{
    Project,
    method::{Prediction, Task},
};
use seat_jobs::{Host, Queue, Runner};
use seat_protocol::{
    DeviceChoice, DeviceInfo, EngineChoice, Event, Job, Request,
    catalogue::{Model, ModelFile},
};

use crate::{arguments::ModelOptions, models::LocalModel, progress::Progress};

/// Each thread loads the model for itself, and their files together stay below this.
const MOST_BYTES_OF_WEIGHTS: u64 = 3_000_000_000;
const MOST_THREADS: usize = 16;

pub struct Engine {
    pub embedder: LocalModel,
    pub language_model: Option<LocalModel>,
    pub choice: EngineChoice,
    /// How many threads may work at once. Unknown until the device is open.
    capacity: Option<usize>,
    threads: Vec<Sender<Request>>,
    events: (Sender<Event>, Receiver<Event>),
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
            capacity: None,
            threads: Vec::new(),
            events: channel(),
        })
    }

    pub fn download_if_missing(&self) -> Result<()> {
        (self.language_model.iter().chain([&self.embedder]))
            .try_for_each(LocalModel::download_if_missing)
    }

    /// Deals `items` out to as many jobs as can run at once, but at least `least` to each.
    pub fn share<Item: Clone>(
        &mut self,
        items: &[Item],
        least: usize,
        job: impl Fn(Vec<Item>) -> Job,
        hear: impl FnMut(Event) -> Result<()>,
    ) -> Result<()> {
        let jobs = (items.len() / least).clamp(1, self.capacity()?);
        let hand = |first| job(items.iter().skip(first).step_by(jobs).cloned().collect());
        self.run((0..jobs).map(hand).collect(), hear)
    }

    /// The paper's method, in the order of the task's targets. One that is too long is left out.
    pub fn predict(&mut self, task: &Task, person: &str) -> Result<Vec<(usize, Prediction)>> {
        self.download_if_missing()?;
        let doing = format!("Predicting {} texts for {person}", task.targets.len());
        let mut progress = Progress::start(&doing, task.targets.len());
        let mut predictions = HashMap::new();
        let job = |targets| Job::Predict {
            task: task.clone().with_targets(targets),
        };
        self.share(&task.targets, 2, job, |event| {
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

    fn capacity(&mut self) -> Result<usize> {
        if let Some(capacity) = self.capacity {
            return Ok(capacity);
        }
        let mut is_on_gpu = false;
        self.run(vec![Job::OpenDevice], |event| {
            is_on_gpu |= matches!(
                event,
                Event::Device {
                    device: DeviceInfo::Gpu { .. },
                    ..
                }
            );
            Ok(())
        })?;
        if is_on_gpu {
            return Ok(*self.capacity.insert(1));
        }
        self.choice.device = DeviceChoice::Cpu;
        let largest = self.language_model.as_ref().unwrap_or(&self.embedder);
        let fitting = (MOST_BYTES_OF_WEIGHTS / largest.model.weights.bytes.max(1)) as usize;
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Ok(*self
            .capacity
            .insert(cores.min(fitting).clamp(1, MOST_THREADS)))
    }

    fn run(&mut self, jobs: Vec<Job>, mut hear: impl FnMut(Event) -> Result<()>) -> Result<()> {
        while self.threads.len() < jobs.len() {
            self.threads.push(self.start_thread());
        }
        let mut running = jobs.len();
        for (job, thread) in jobs.into_iter().zip(&self.threads) {
            let request = Request::Start {
                id: 0,
                engine: self.choice.clone(),
                job,
            };
            thread
                .send(request)
                .map_err(|_| anyhow!("The engine stopped."))?;
        }
        while running > 0 {
            match self.events.1.recv().context("The engine stopped.")? {
                Event::Finished { .. } => running -= 1,
                Event::Failed { message, .. } => bail!(message),
                Event::Crashed { details } => bail!("The engine stopped: {details}"),
                event => hear(event)?,
            }
        }
        Ok(())
    }

    fn start_thread(&self) -> Sender<Request> {
        let (sender, requests) = channel();
        let shell = Shell {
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
    embedder: LocalModel,
    language_model: Option<LocalModel>,
    events: Sender<Event>,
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
        let _ = self.events.send(event);
    }

    async fn pause(&self) {}

    fn language_model(&self, _name: &str) -> Option<&Model> {
        self.language_model.as_ref().map(|local| &local.model)
    }

    async fn fetch(
        &self,
        model: &Model,
        file: &ModelFile,
        mut inspect: impl AsyncFnMut(&[u8]) -> seat_jobs::Result<()>,
    ) -> seat_jobs::Result<File> {
        let path = self.folder_of(model).join(&file.name);
        let unreadable =
            |error| seat_engine::Error::Unreadable(format!("{}: {error}", path.display()));
        let mut opened = File::open(&path).map_err(unreadable)?;
        let mut buffer = vec![0; 1 << 20];
        while let length @ 1.. = opened.read(&mut buffer).map_err(unreadable)? {
            inspect(&buffer[..length]).await?;
        }
        Ok(opened)
    }

    fn describe_copy(&self, model: &Model) -> String {
        format!(
            "The copy of {} in {}",
            model.title,
            self.folder_of(model).display()
        )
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
