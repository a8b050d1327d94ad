//! The folder `models` in the origin's private file system.

use std::io::{self, Read, Write};

use js_sys::Object;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::{describe, option, sleep};
use crate::{Error, Partial, Result};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "storage"], js_name = getDirectory)]
    async fn root() -> Result<Folder, JsValue>;

    pub type Folder;
    #[wasm_bindgen(catch, method, js_name = getDirectoryHandle)]
    async fn folder(this: &Folder, name: &str, how: Object) -> Result<Folder, JsValue>;
    #[wasm_bindgen(catch, method, js_name = getFileHandle)]
    async fn entry(this: &Folder, name: &str, how: Object) -> Result<Entry, JsValue>;
    #[wasm_bindgen(catch, method, js_name = removeEntry)]
    async fn remove_entry(this: &Folder, name: &str) -> Result<(), JsValue>;

    type Entry;
    #[wasm_bindgen(catch, method, js_name = getFile)]
    async fn blob(this: &Entry) -> Result<Blob, JsValue>;
    #[wasm_bindgen(catch, method, js_name = createSyncAccessHandle)]
    async fn access(this: &Entry) -> Result<Access, JsValue>;

    type Access;
    #[wasm_bindgen(catch, method)]
    fn read(this: &Access, buffer: &mut [u8], at: Object) -> Result<f64, JsValue>;
    #[wasm_bindgen(catch, method)]
    fn write(this: &Access, bytes: &[u8], at: Object) -> Result<f64, JsValue>;
    #[wasm_bindgen(catch, method)]
    fn truncate(this: &Access, bytes: f64) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, method, js_name = getSize)]
    fn size(this: &Access) -> Result<f64, JsValue>;
    #[wasm_bindgen(catch, method)]
    fn flush(this: &Access) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    fn close(this: &Access);
}

impl Folder {
    pub async fn open() -> Result<Self> {
        let root = root().await.map_err(refused)?;
        (root.folder("models", option("create", true)).await).map_err(refused)
    }

    /// Any number of tabs and workers can read it at once.
    pub async fn read(&self, name: &str) -> Option<Blob> {
        let entry = self.entry(name, Object::new()).await.ok()?;
        entry.blob().await.ok()
    }

    /// Creates the file if need be. It works in workers only, and in one at a time.
    pub async fn edit(&self, name: &str) -> Result<OpenFile> {
        let entry = (self.entry(name, option("create", true)).await).map_err(refused)?;
        let access = once_free(async || entry.access().await).await?;
        Ok(OpenFile { access, at: 0.0 })
    }

    pub async fn remove(&self, name: &str) -> Result<()> {
        match self.entry(name, Object::new()).await {
            Ok(_) => once_free(async || self.remove_entry(name).await).await,
            Err(_) => Ok(()),
        }
    }
}

/// A worker that was just ended may give up its locks a moment before its files.
async fn once_free<T>(attempt: impl AsyncFn() -> Result<T, JsValue>) -> Result<T> {
    let is_in_use = |thrown: &JsValue| {
        (thrown.dyn_ref::<js_sys::Error>())
            .is_some_and(|error| error.name() == "NoModificationAllowedError")
    };
    for _ in 0..30 {
        match attempt().await {
            Err(thrown) if is_in_use(&thrown) => sleep(100).await,
            ending => return ending.map_err(refused),
        }
    }
    attempt().await.map_err(refused)
}

pub fn refused(thrown: JsValue) -> Error {
    Error::Storage(describe(&thrown))
}

fn failed(thrown: JsValue) -> io::Error {
    io::Error::other(describe(&thrown))
}

pub struct OpenFile {
    access: Access,
    at: f64,
}

impl OpenFile {
    pub fn resize(&self, bytes: u64) -> io::Result<()> {
        self.access.truncate(bytes as f64).map_err(failed)?;
        // Chromium's private windows fail in silence.
        (self.access.size().map_err(failed)? == bytes as f64)
            .then_some(())
            .ok_or(io::ErrorKind::StorageFull.into())
    }
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = (self.access.read(buffer, option("at", self.at))).map_err(failed)?;
        self.at += length;
        Ok(length as usize)
    }
}

impl Write for OpenFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = (self.access.write(bytes, option("at", self.at))).map_err(failed)?;
        // Chromium's private windows report a failure as a huge length.
        if length != bytes.len() as f64 {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.at += length;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.access.flush().map_err(failed)
    }
}

impl Partial for OpenFile {
    fn clear(&mut self) -> io::Result<()> {
        self.at = 0.0;
        self.resize(0)
    }
}

impl Drop for OpenFile {
    fn drop(&mut self) {
        self.access.close();
    }
}
