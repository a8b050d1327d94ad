//! What both Web Workers ask of the browser. `worker.js`, beside this crate, starts either.

mod lock;

use js_sys::Promise;
pub use lock::Lock;
use serde::Serialize;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel};

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// To the page, as JSON.
pub fn send(event: &impl Serialize) {
    let json = serde_json::to_string(event).expect("events are plain data");
    (scope().post_message(&json.into())).expect("a string can be posted");
}

/// Waits for a message to itself: unlike a timer, that is not slowed in a background tab.
pub async fn pause() {
    let channel = MessageChannel::new().expect("the browser makes a channel");
    let echo = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    (channel.port2().post_message(&0.into())).expect("a number can be posted");
    (JsFuture::from(echo).await).expect("nothing rejects the echo");
    channel.port1().close();
}
