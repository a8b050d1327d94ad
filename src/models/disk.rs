//! A person's own model files. What they are is remembered, but they stay open only with the page.

use std::{cell::OnceCell, collections::BTreeMap};

use gloo::file::ObjectUrl;
use leptos::prelude::*;
use seat_protocol::{
    Disk,
    catalogue::{Model, ModelFile},
};

use crate::state::remembered;

#[derive(Clone, Copy)]
struct Files {
    models: RwSignal<Vec<Model>>,
    /// By SHA-256.
    open: RwSignal<BTreeMap<String, ObjectUrl>, LocalStorage>,
}

thread_local!(static FILES: OnceCell<Files> = const { OnceCell::new() });

/// Comes first. Results are filed under a model's hash outside components too, so this is no context.
pub fn start() {
    let start = || Files {
        models: remembered("seat-lens/disk-models"),
        open: RwSignal::new_local(BTreeMap::new()),
    };
    FILES.with(|files| _ = files.get_or_init(start));
}

fn files() -> Files {
    FILES.with(|files| {
        *files
            .get()
            .expect("the engine's client starts with the app")
    })
}

/// Those that are not in the catalogue.
pub fn models() -> Vec<Model> {
    files().models.get()
}

pub(super) fn model(name: &str) -> Option<Model> {
    let models = files().models.read_untracked();
    models.iter().find(|model| model.name == name).cloned()
}

/// `None` if there is nothing to tell.
pub fn for_engine() -> Option<Disk> {
    let Files { models, open } = files();
    let address = |(hash, url): (&String, &ObjectUrl)| (hash.clone(), url.to_string());
    let disk = Disk {
        models: models.get_untracked(),
        files: open.read_untracked().iter().map(address).collect(),
    };
    (disk != Disk::default()).then_some(disk)
}

pub(super) fn address(file: &ModelFile) -> Option<String> {
    (files().open.read().get(&file.sha256)).map(|url| url.to_string())
}

pub(super) fn open(sha256: String, url: ObjectUrl) {
    files().open.write().insert(sha256, url);
}

pub(super) fn close(file: &ModelFile) {
    files().open.write().remove(&file.sha256);
}

pub(super) fn change_models(change: impl FnOnce(&mut Vec<Model>)) {
    files().models.update(change);
}
