//! One Web Worker, from its start to its end.

use gloo::{events::EventListener, utils::document};
use leptos::prelude::untrack;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::JsCast;
use web_sys::{ErrorEvent, MessageEvent, WorkerOptions, WorkerType};

use crate::engine::Failure;

/// Dropping it ends the worker and frees all that it holds.
pub struct Worker {
    worker: web_sys::Worker,
    _listeners: [EventListener; 2],
}

/// What `worker.js` posts when the wasm traps or cannot start.
#[derive(Deserialize)]
struct Trap {
    details: String,
}

impl Worker {
    /// Starts the `engine` or the `light` worker. An error in place of an event has the details
    /// of what made it unusable.
    pub fn start<Event: DeserializeOwned>(
        name: &str,
        hear: impl Fn(Result<Event, String>) + Clone + 'static,
    ) -> Result<Self, Failure> {
        let folder = folder_of(name).ok_or_else(|| {
            Failure::plain("This site was built without its engine, so it cannot run models.")
        })?;
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = web_sys::Worker::new_with_options(&format!("{folder}worker.js"), &options)
            .map_err(|error| Failure {
                message: "This browser refused to start the engine.".to_owned(),
                details: Some(format!("{error:?}")),
            })?;

        let hear_error = hear.clone();
        let on_message = EventListener::new(&worker, "message", move |message| {
            let json = message.unchecked_ref::<MessageEvent>().data().as_string();
            let json = json.unwrap_or_default();
            let event = serde_json::from_str(&json).map_err(|error| {
                serde_json::from_str(&json).map_or_else(
                    |_| format!("The worker's message could not be read: {error}"),
                    |Trap { details }| details,
                )
            });
            untrack(|| hear(event));
        });
        // A script that fails to load gives a bare event, with no message.
        let on_error = EventListener::new(&worker, "error", move |error| {
            let details = error.dyn_ref().map(ErrorEvent::message);
            let details = details.unwrap_or_else(|| "The engine could not be loaded.".to_owned());
            untrack(|| hear_error(Err(details)));
        });
        Ok(Self {
            worker,
            _listeners: [on_message, on_error],
        })
    }

    /// The worker queues requests that arrive while it is starting.
    pub fn send(&self, request: &impl Serialize) {
        let json = serde_json::to_string(request).expect("a request has only string keys");
        self.worker
            .post_message(&json.into())
            .expect("a string can be posted");
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// The build names the folder by its contents, so a page never meets another version's worker.
fn folder_of(name: &str) -> Option<String> {
    document()
        .query_selector(&format!("meta[name=seat-{name}]"))
        .ok()??
        .get_attribute("content")
}
