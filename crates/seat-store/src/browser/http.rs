//! Requests that carry no referrer, and no credentials beyond the site itself.

use std::time::Duration;

use futures::StreamExt;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use wasm_streams::{ReadableStream, readable::IntoStream};
use web_sys::{RequestCache, RequestInit, Response};

use super::{describe, option, set, sleep};
use crate::{Error, Result, Source};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn fetch(url: &str, options: &RequestInit) -> Result<Response, JsValue>;

    type Head;
    #[wasm_bindgen(method, getter)]
    fn headers(this: &Head) -> Headers;

    type Headers;
    #[wasm_bindgen(method)]
    fn get(this: &Headers, name: &str) -> Option<String>;
}

pub struct Http<'a> {
    url: &'a str,
    /// Dropping it cancels the download.
    body: Option<IntoStream<'static>>,
}

impl<'a> Http<'a> {
    pub fn new(url: &'a str) -> Self {
        Self { url, body: None }
    }
}

impl Source for Http<'_> {
    async fn request(&mut self, range: Option<&str>) -> Result<u16> {
        let options = options();
        if let Some(range) = range {
            options.set_headers(&option("Range", range));
        }
        let response = fetch(self.url, &options).await.map_err(failed)?;
        self.body = (response.body()).map(|body| ReadableStream::from_raw(body).into_stream());
        Ok(response.status())
    }

    async fn next_bytes(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(body) = &mut self.body else {
            return Ok(None);
        };
        let chunk = body.next().await.transpose().map_err(failed)?;
        Ok(chunk.map(|chunk| chunk.unchecked_into::<Uint8Array>().to_vec()))
    }

    async fn wait(&self, time: Duration) {
        sleep(time.as_millis() as u32).await;
    }
}

/// For a file that they lack, some hosts answer 403, and some send their start page.
pub async fn is_on_site(url: &str) -> Result<bool> {
    let options = options();
    options.set_method("HEAD");
    let response = fetch(url, &options).await.map_err(failed)?;
    let kind = response
        .unchecked_ref::<Head>()
        .headers()
        .get("content-type");
    let is_a_page = response.ok() && kind.is_some_and(|kind| kind.starts_with("text/html"));
    Ok(!is_a_page && !matches!(response.status(), 403 | 404 | 410))
}

/// Whether a `blob:` address still leads to its file.
pub async fn is_open(url: &str) -> bool {
    Http::new(url).request(None).await.is_ok()
}

/// Part of the file on disk behind a `blob:` address. `Response.blob` would copy the whole file.
pub async fn read_opened(url: &str, offset: u64, length: usize) -> Result<Vec<u8>> {
    let (mut source, mut bytes) = (Http::new(url), Vec::with_capacity(length));
    if length == 0 {
        return Ok(bytes);
    }
    let range = format!("bytes={offset}-{}", offset + length as u64 - 1);
    let status = source.request(Some(&range)).await?;
    while status == 206
        && let Some(more) = source.next_bytes().await?
    {
        bytes.extend(more);
    }
    (bytes.len() == length)
        .then_some(bytes)
        .ok_or(Error::Refused(status))
}

fn options() -> RequestInit {
    let options = RequestInit::new();
    // The browser's own cache would hold a second copy, and could bring a damaged one back.
    options.set_cache(RequestCache::NoStore);
    set(&options, "credentials", "same-origin");
    set(&options, "referrerPolicy", "no-referrer");
    options
}

fn failed(thrown: JsValue) -> Error {
    Error::Connection(describe(&thrown))
}
