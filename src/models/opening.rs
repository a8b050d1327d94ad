//! Opens model files where they lie on a person's disk.

use gloo::file::{File, ObjectUrl};
use leptos::prelude::*;
use seat_protocol::{
    DeviceChoice, Disk, Event, Job,
    catalogue::{CATALOGUE, Model, ModelFile},
};
use seat_store::Transfer;

use super::{Capacity, Shelf, Task, disk, engine_job, solo::transfer};
use crate::{engine::Engine, state::app_wide};

#[derive(Clone, Copy)]
pub struct Opening {
    shelf: Shelf,
    engine: Engine,
    pub task: StoredValue<Task>,
    /// A sentence about each of the latest files: what it is, or why it was refused.
    pub outcomes: RwSignal<Vec<Result<String, String>>>,
}

impl Opening {
    pub fn get() -> Self {
        app_wide(|| Self {
            shelf: Shelf::get(),
            engine: Engine::get(),
            task: StoredValue::default(),
            outcomes: RwSignal::default(),
        })
    }

    pub fn open(self, files: Vec<File>) {
        self.outcomes.set(Vec::new());
        self.task.get_value().start(async move {
            for file in files {
                let name = file.name();
                let outcome = self.open_one(file).await;
                self.outcomes.write().push(match outcome {
                    Ok(sentence) => Ok(format!("{name} {sentence}")),
                    Err(reason) => Err(format!("{name} was not opened. {reason}")),
                });
            }
        });
    }

    async fn open_one(self, file: File) -> Result<String, String> {
        let mut weights = ModelFile {
            name: file.name(),
            bytes: file.size(),
            sha256: String::new(),
        };
        let (task, url) = (self.task.get_value(), ObjectUrl::from(file));

        // Hashing takes a while, so only a good header or a published file's length earns it.
        let inspected = inspect(&task, Model::of_file(weights.clone()), &url).await;
        if !(CATALOGUE.models().flat_map(Model::files)).any(|known| known.bytes == weights.bytes) {
            self.check_fit(inspected.as_ref()?)?;
        }
        let order = Transfer::Hash(url.to_string());
        let hashed = transfer(&task, order, (&weights.name, weights.bytes)).await?;
        weights.sha256 = (hashed.ok().flatten()).ok_or("It could not be read.")?;

        let from_disk = untrack(disk::models);
        let has_it = |model: &&Model| model.files().any(|known| known.sha256 == weights.sha256);
        let model = match CATALOGUE.models().chain(&from_disk).find(has_it) {
            Some(known) => known.clone(),
            None => inspected.map(|found| Model {
                quantization: found.quantization,
                footprint: found.footprint,
                ..Model::of_file(weights.clone())
            })?,
        };
        self.check_fit(&model)?;
        if !model.is_published() && !from_disk.contains(&model) {
            disk::change_models(|known| known.push(model.clone()));
        }
        let is_the_weights = model.weights.sha256 == weights.sha256;
        disk::open(weights.sha256, url);
        self.shelf.announce().await;
        if !is_the_weights {
            return Ok("is open, as one of a published model's small files.".to_owned());
        }
        self.shelf.put_to_use(&model);
        Ok(match model.title == weights.name {
            true => "is open.".to_owned(),
            false => format!("is open, and was recognised as {}.", model.title),
        })
    }

    fn check_fit(self, model: &Model) -> Result<(), String> {
        let refusal = untrack(|| Capacity::of(self.engine)?.refusal(model));
        refusal.map_or(Ok(()), |reason| Err(format!("It {reason}")))
    }
}

/// Fills in what the engine finds in the header.
async fn inspect(task: &Task, mut model: Model, url: &str) -> Result<Model, String> {
    let disk = Disk {
        files: [(model.weights.sha256.clone(), url.to_owned())].into(),
        ..Disk::default()
    };
    let job = Job::Inspect {
        model: Box::new(model.clone()),
    };
    let hear = |event| {
        if let Event::Inspected {
            quantization,
            footprint,
            ..
        } = event
        {
            (model.quantization, model.footprint) = (quantization, footprint);
        }
    };
    engine_job(task, (DeviceChoice::Cpu, disk), job, hear).await?;
    Ok(model)
}
