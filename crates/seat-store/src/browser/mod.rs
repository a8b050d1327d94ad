//! The cache in the origin's file system, and what fills it.

mod cache;
mod file_system;
mod http;
mod in_memory;
mod transfers;

pub use cache::{Stored, delete, stored, stored_file};
pub use http::{is_on_site, is_open, read_opened};
use js_sys::{Function, Object, Promise, Reflect};
use seat_protocol::catalogue::ModelFile;
pub use transfers::run;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::{Error, Result, Watcher};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(ring: &Function, milliseconds: u32);
}

/// A checked file from the site. It is cached if there is room, and otherwise held in memory.
pub async fn load(file: &ModelFile, url: &str, mut watch: impl Watcher) -> Result<Blob> {
    match cache::store(file, url, &mut watch).await {
        Err(Error::NoRoom | Error::Storage(_)) => in_memory::load(file, url, watch).await,
        ending => ending,
    }
}

pub fn describe(thrown: &JsValue) -> String {
    let error = thrown.dyn_ref::<js_sys::Error>();
    error.map_or_else(|| format!("{thrown:?}"), |error| error.message().into())
}

async fn sleep(milliseconds: u32) {
    let alarm = Promise::new(&mut |ring, _| set_timeout(&ring, milliseconds));
    (JsFuture::from(alarm).await).expect("nothing rejects the alarm");
}

/// `{ key: value }`
fn option(key: &str, value: impl Into<JsValue>) -> Object {
    let options = Object::new();
    set(&options, key, value);
    options
}

fn set(options: &Object, key: &str, value: impl Into<JsValue>) {
    Reflect::set(options, &key.into(), &value.into()).expect("a plain object takes any key");
}
