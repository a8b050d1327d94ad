//! The jobs' host in a browser.

use std::cell::RefCell;

use js_sys::Uint8Array;
use seat_engine::Error::{Cancelled, Unreadable};
use seat_engine::checkpoint::ByteSource;
use seat_jobs::{Error, Host, Result};
use seat_protocol::catalogue::{CATALOGUE, Model, ModelFile};
use seat_protocol::{Disk, Event};
use seat_store::Step;
use seat_store::browser::{describe, is_on_site, is_open, load, read_opened, stored_file};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

/// From the worker's own folder, `engine/<hash>/`.
const MODELS_FOLDER: &str = "../../models";

thread_local! {
    pub static DISK: RefCell<Disk> = RefCell::default();
}

pub struct Browser;

impl Host for Browser {
    type File = File;

    fn send(&self, event: Event) {
        seat_scope::send(&event);
    }

    async fn pause(&self) {
        seat_scope::pause().await;
    }

    fn language_model(&self, name: &str) -> Option<Model> {
        let on_disk = |disk: &Disk| disk.models.iter().find(|model| model.name == name).cloned();
        (CATALOGUE.language_model(name).cloned()).or_else(|| DISK.with_borrow(on_disk))
    }

    /// From the cache, the person's disk or the site. Only the page turns to the hub.
    async fn fetch(
        &self,
        model: &Model,
        file: &ModelFile,
        mut report: impl AsyncFnMut(u64) -> bool,
    ) -> Result<File> {
        let title = model.title.clone();
        let failed = |error| match error {
            seat_store::Error::Stopped => Cancelled.into(),
            seat_store::Error::Corrupt => Error::Corrupt {
                copy: format!("This site's copy of {}", model.title),
                file: file.name.clone(),
            },
            other => Error::Download {
                title: model.title.clone(),
                cause: other.to_string(),
            },
        };
        if let Some(stored) = stored_file(file).await {
            return Ok(File::Held(stored));
        }
        if let Some(url) = DISK.with_borrow(|disk| disk.files.get(&file.sha256).cloned())
            && is_open(&url).await
        {
            return Ok(File::OnDisk(url));
        }
        if !model.is_published() {
            return Err(Error::Closed { title });
        }
        let url = format!("{MODELS_FOLDER}/{}", model.path(file));
        if !is_on_site(&url).await.map_err(failed)? {
            return Err(Error::Missing { title });
        }
        let watch = async |step: Step| report(step.bytes).await;
        load(file, &url, watch)
            .await
            .map(File::Held)
            .map_err(failed)
    }
}

pub enum File {
    /// By the browser, outside wasm's memory.
    Held(Blob),
    /// At a `blob:` address.
    OnDisk(String),
}

impl ByteSource for File {
    async fn read_at(&mut self, offset: u64, length: usize) -> seat_engine::Result<Vec<u8>> {
        let blob = match self {
            Self::Held(blob) => blob,
            Self::OnDisk(url) => {
                let moved = |_| Unreadable("the file may have been changed or moved".to_owned());
                return read_opened(url, offset, length).await.map_err(moved);
            }
        };
        let unreadable = |error: JsValue| Unreadable(describe(&error));
        let slice = blob.slice_with_f64_and_f64(offset as f64, (offset + length as u64) as f64);
        let buffer = JsFuture::from(slice.map_err(unreadable)?.array_buffer()).await;
        Ok(Uint8Array::new(&buffer.map_err(unreadable)?).to_vec())
    }
}
