//! The jobs' host in a browser.

use js_sys::Promise;
use seat_jobs::{Host, Result};
use seat_protocol::Event;
use seat_protocol::catalogue::{Model, ModelFile};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel};

use crate::download::{Downloaded, download};

pub struct Browser;

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

impl Host for Browser {
    type File = Downloaded;

    fn send(&self, event: Event) {
        let json = serde_json::to_string(&event).expect("events are plain data");
        scope()
            .post_message(&json.into())
            .expect("a string can be posted");
    }

    /// Waits for a message to itself: unlike a timer, that is not slowed in a background tab.
    async fn pause(&self) {
        let channel = MessageChannel::new().expect("a worker can make a channel");
        let echo = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
        channel
            .port2()
            .post_message(&0.into())
            .expect("a number can be posted");
        JsFuture::from(echo)
            .await
            .expect("nothing rejects the echo");
        channel.port1().close();
    }

    async fn fetch(
        &self,
        model: &Model,
        file: &ModelFile,
        inspect: impl AsyncFnMut(&[u8]) -> Result<()>,
    ) -> Result<Downloaded> {
        download(model, file, inspect).await
    }
}
