//! Where each model's files are, and the downloads under way. They go on while other pages are open.

use std::collections::{BTreeMap, BTreeSet};

use leptos::{prelude::*, task::spawn_local};
use seat_protocol::catalogue::{CATALOGUE, DEFAULT_LANGUAGE_MODEL, Model, ModelFile};
use seat_store::{
    Error, HUB, Transfer,
    browser::{Stored, delete, is_on_site, stored},
};
use web_sys::Url;

use super::{Capacity, Task, disk, language_model, solo::transfer};
use crate::{
    engine::Engine,
    state::{Tabs, app_wide},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whereabouts {
    Stored,
    /// On the person's disk.
    Open,
    Closed,
    Site,
    Hub,
}

/// Why a model could not be had.
#[derive(Clone, PartialEq)]
pub struct Setback {
    pub message: String,
    /// The cause lies with this model alone, so another may well download.
    pub is_its_own: bool,
}

#[derive(Clone, Copy)]
pub struct Shelf {
    engine: Engine,
    tabs: Tabs,
    /// By SHA-256. The others are by the model's name.
    stored: RwSignal<BTreeMap<String, Stored>>,
    on_site: RwSignal<BTreeMap<String, bool>>,
    tasks: StoredValue<BTreeMap<String, Task>>,
    setbacks: RwSignal<BTreeMap<String, Setback>>,
    agreed: StoredValue<BTreeSet<String>>,
    /// The model whose download from the hub awaits a yes.
    pub asking: RwSignal<Option<Model>>,
}

impl Shelf {
    pub fn get() -> Self {
        app_wide(|| {
            let (stored, on_site, tasks, setbacks, agreed, asking) = Default::default();
            let (engine, tabs) = (Engine::get(), Tabs::join("seat-lens/models"));
            let shelf = Self {
                engine,
                tabs,
                stored,
                on_site,
                tasks,
                setbacks,
                agreed,
                asking,
            };
            tabs.listen(move |models: Vec<Model>| {
                disk::change_models(|known| *known = models);
                shelf.replace_forgotten_choice();
                spawn_local(shelf.look_in_storage());
            });
            shelf
        })
    }

    pub async fn look(self) {
        self.look_in_storage().await;
        for model in CATALOGUE.models() {
            let is_there = is_on_site(&site_address(model, &model.weights)).await;
            (self.on_site.write()).insert(model.name.clone(), is_there == Ok(true));
        }
    }

    /// `None` until that is known.
    pub fn whereabouts(self, model: &Model) -> Option<Whereabouts> {
        self.stored.read().get(&model.weights.sha256)?;
        Some(match () {
            () if model.files().all(|file| self.is_stored(file)) => Whereabouts::Stored,
            () if self.missing_files(model).next().is_none() => Whereabouts::Open,
            () if !model.is_published() => Whereabouts::Closed,
            () if *self.on_site.read().get(&model.name)? => Whereabouts::Site,
            () => Whereabouts::Hub,
        })
    }

    /// Of its weights, whole or not. Its small files may be those of another model.
    pub fn stored_bytes(self, model: &Model) -> u64 {
        self.of(&model.weights).bytes
    }

    pub fn missing_bytes(self, model: &Model) -> u64 {
        let missing = |file: &ModelFile| file.bytes.saturating_sub(self.of(file).bytes);
        self.missing_files(model).map(missing).sum()
    }

    pub fn task(self, model: &Model) -> Task {
        let mut tasks = self.tasks.write_value();
        tasks.entry(model.name.clone()).or_default().clone()
    }

    pub fn setback(self, model: &Model) -> Option<Setback> {
        self.setbacks.read().get(&model.name).cloned()
    }

    /// Stores the model, unless it does not fit. If that takes the hub, it only asks.
    pub fn request(self, model: Model) {
        self.setbacks.write().remove(&model.name);
        let capacity = Capacity::of(self.engine);
        let must_ask = self.whereabouts(&model) == Some(Whereabouts::Hub)
            && !self.agreed.read_value().contains(&model.name);
        spawn_local(async move {
            match async { capacity?.probe(&model).await }.await {
                Some(reason) => self.fail(&model, format!("{} {reason}", model.title), true),
                None if must_ask => self.asking.set(Some(model)),
                None => self.download(model),
            }
        });
    }

    pub fn agree(self, model: Model) {
        self.asking.set(None);
        self.agreed.write_value().insert(model.name.clone());
        self.download(model);
    }

    pub fn pause(self, model: &Model) {
        let task = self.task(model);
        // Storage is read first, so that the row goes from its progress straight to its part.
        spawn_local(async move {
            self.look_in_storage().await;
            task.stop();
            self.announce().await;
        });
    }

    /// From the cache, and a model from disk also from the list. Files on disk are never touched.
    pub async fn remove(self, model: Model) {
        self.setbacks.write().remove(&model.name);
        let is_shared = |file: &ModelFile| {
            let keeps = |other: &Model| {
                other.files().any(|its| its == file) && self.stored_bytes(other) > 0
            };
            untrack(|| {
                CATALOGUE
                    .models()
                    .any(|other| *other != model && keeps(other))
            })
        };
        for file in model.files().filter(|file| !is_shared(file)) {
            let cause = match delete(file).await {
                Ok(false) => "it is being downloaded, perhaps in another tab".to_owned(),
                Err(error) if untrack(|| self.of(file)).bytes > 0 => error.to_string(),
                _ => {
                    disk::close(file);
                    continue;
                }
            };
            return self.fail(
                &model,
                format!("{} could not be deleted: {cause}.", model.title),
                true,
            );
        }
        disk::change_models(|known| known.retain(|other| *other != model));
        self.replace_forgotten_choice();
        self.announce().await;
    }

    /// The largest smaller language model that fits, and that the same cause would not stop.
    pub fn alternative(self, refused: &Model, setback: &Setback) -> Option<&'static Model> {
        let capacity = Capacity::of(self.engine)?;
        let works = |model: &&Model| {
            model.footprint.parameters < refused.footprint.parameters
                && capacity.refusal(model).is_none()
                && match self.whereabouts(model) {
                    Some(Whereabouts::Hub) => setback.is_its_own && self.setback(model).is_none(),
                    known => known.is_some(),
                }
        };
        let candidates = CATALOGUE.language_models.iter().filter(works);
        candidates.max_by_key(|model| model.footprint.parameters)
    }

    /// Makes it the language model, if it is one. Either way, jobs that lacked it are tried again.
    pub fn put_to_use(self, model: &Model) {
        let mut choice = self.engine.choice.write();
        if language_model(&model.name).is_some() {
            choice.model.clone_from(&model.name);
        }
    }

    /// Reads the cache again, and has other tabs do so.
    pub(super) async fn announce(self) {
        self.tabs.tell(&untrack(disk::models));
        self.look_in_storage().await;
    }

    fn download(self, model: Model) {
        let from_hub = untrack(|| self.whereabouts(&model)) == Some(Whereabouts::Hub);
        let with_address = |file: &ModelFile| {
            let published = || match from_hub {
                true => format!("{HUB}/{}", model.path(file)),
                false => site_address(&model, file),
            };
            (file.clone(), disk::address(file).unwrap_or_else(published))
        };
        let order = Transfer::Store(untrack(|| model.files().map(with_address).collect()));
        let task = self.task(&model);
        task.clone().start(async move {
            let ending = transfer(&task, order, (&model.title, model.bytes())).await;
            self.announce().await;
            match ending {
                Ok(Ok(_)) => self.put_to_use(&model),
                Ok(Err(error)) => {
                    let is_its_own = matches!(error, Error::Refused(..500) | Error::Corrupt);
                    let message = format!("{} could not be downloaded: {error}.", model.title);
                    self.fail(&model, message, is_its_own);
                }
                Err(message) => self.fail(&model, message, false),
            }
        });
    }

    fn fail(self, model: &Model, message: String, is_its_own: bool) {
        (self.setbacks.write()).insert(
            model.name.clone(),
            Setback {
                message,
                is_its_own,
            },
        );
    }

    async fn look_in_storage(self) {
        let (from_disk, mut found) = (untrack(disk::models), BTreeMap::new());
        for file in CATALOGUE.models().chain(&from_disk).flat_map(Model::files) {
            found.insert(file.sha256.clone(), stored(file).await);
        }
        self.stored.write().extend(found);
    }

    fn replace_forgotten_choice(self) {
        let choice = self.engine.choice;
        if language_model(&choice.get_untracked().model).is_none() {
            choice.write().model = DEFAULT_LANGUAGE_MODEL.to_owned();
        }
    }

    fn of(self, file: &ModelFile) -> Stored {
        (self.stored.read().get(&file.sha256).copied()).unwrap_or_default()
    }

    fn is_stored(self, file: &ModelFile) -> bool {
        self.of(file).is_checked
    }

    fn missing_files(self, model: &Model) -> impl Iterator<Item = &ModelFile> {
        (model.files()).filter(move |file| !self.is_stored(file) && disk::address(file).is_none())
    }
}

/// Whole, since a worker would resolve it against its own folder.
fn site_address(model: &Model, file: &ModelFile) -> String {
    let page = window().location().href().unwrap_or_default();
    let url = Url::new_with_base(&format!("models/{}", model.path(file)), &page);
    url.expect("the page has an address").href()
}
