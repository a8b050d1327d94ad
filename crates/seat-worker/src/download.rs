//! Model files from the site's `models/` folder, held by the browser outside wasm's memory.

use futures::StreamExt;
use js_sys::{Array, Uint8Array};
use seat_engine::checkpoint::ByteSource;
use seat_jobs::{Error, Result};
use seat_protocol::catalogue::{Model, ModelFile};
use seat_scope::scope;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use wasm_streams::ReadableStream;
use web_sys::{Blob, RequestCache, RequestInit, Response};

/// From the worker's own folder, `engine/<hash>/`.
const MODELS_FOLDER: &str = "../../models";

pub struct Downloaded(Blob);

pub async fn download(
    model: &Model,
    file: &ModelFile,
    mut inspect: impl AsyncFnMut(&[u8]) -> Result<()>,
) -> Result<Downloaded> {
    let failed = |cause: String| Error::Download {
        title: model.title.clone(),
        cause,
    };
    let thrown = |error: JsValue| failed(describe(&error));

    // Asking the site each time lets a repaired file replace a damaged one in the browser's cache.
    let options = RequestInit::new();
    options.set_cache(RequestCache::NoCache);
    let url = format!("{MODELS_FOLDER}/{}", model.path(file));
    let response = JsFuture::from(scope().fetch_with_str_and_init(&url, &options)).await;
    let response: Response = response.map_err(thrown)?.unchecked_into();
    if response.status() == 404 {
        return Err(Error::Missing {
            title: model.title.clone(),
            name: model.name.clone(),
        });
    }
    let body = response.body().filter(|_| response.ok());
    let body = body.ok_or_else(|| failed(format!("the site answered {}", response.status())))?;

    // Dropping the stream cancels the download.
    let mut chunks = ReadableStream::from_raw(body).into_stream();
    let parts = Array::new();
    while let Some(chunk) = chunks.next().await {
        let chunk: Uint8Array = chunk.map_err(thrown)?.unchecked_into();
        inspect(&chunk.to_vec()).await?;
        parts.push(&chunk);
    }
    Blob::new_with_u8_array_sequence(&parts)
        .map(Downloaded)
        .map_err(thrown)
}

impl ByteSource for Downloaded {
    async fn read_at(&mut self, offset: u64, length: usize) -> seat_engine::Result<Vec<u8>> {
        let unreadable = |error: JsValue| seat_engine::Error::Unreadable(describe(&error));
        let slice = self
            .0
            .slice_with_f64_and_f64(offset as f64, (offset + length as u64) as f64);
        let buffer = JsFuture::from(slice.map_err(unreadable)?.array_buffer()).await;
        Ok(Uint8Array::new(&buffer.map_err(unreadable)?).to_vec())
    }
}

fn describe(thrown: &JsValue) -> String {
    let error = thrown.dyn_ref::<js_sys::Error>();
    error.map_or_else(|| format!("{thrown:?}"), |error| error.message().into())
}
