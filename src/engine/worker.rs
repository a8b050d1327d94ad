//! One Web Worker, from its start to its end.

use gloo::{events::EventListener, utils::document};
use seat_protocol::{Event, Request};
use wasm_bindgen::JsCast;
use web_sys::{ErrorEvent, MessageEvent, WorkerOptions, WorkerType};

use super::Failure;

/// Dropping it ends the worker and frees its models.
pub struct Worker {
    worker: web_sys::Worker,
    _listeners: [EventListener; 2],
}

impl Worker {
    /// Whatever makes the worker unusable reaches `hear` as [`Event::Crashed`].
    pub fn start(hear: impl Fn(Event) + Copy + 'static) -> Result<Self, Failure> {
        let folder = engine_folder().ok_or_else(|| {
            Failure::plain("This site was built without its engine, so it cannot run models.")
        })?;
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = web_sys::Worker::new_with_options(&format!("{folder}worker.js"), &options)
            .map_err(|error| Failure {
                message: "This browser refused to start the engine.".to_owned(),
                details: Some(format!("{error:?}")),
            })?;

        let on_message = EventListener::new(&worker, "message", move |message| {
            let json = message.unchecked_ref::<MessageEvent>().data().as_string();
            let event = serde_json::from_str(&json.unwrap_or_default());
            hear(event.unwrap_or_else(|error| Event::Crashed {
                details: format!("The engine's message could not be read: {error}"),
            }));
        });
        // A script that fails to load gives a bare event, with no message.
        let on_error = EventListener::new(&worker, "error", move |error| {
            let details = error.dyn_ref().map(ErrorEvent::message);
            hear(Event::Crashed {
                details: details.unwrap_or_else(|| "The engine could not be loaded.".to_owned()),
            });
        });
        Ok(Self {
            worker,
            _listeners: [on_message, on_error],
        })
    }

    /// The worker queues requests that arrive while it is starting.
    pub fn send(&self, request: &Request) {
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
fn engine_folder() -> Option<String> {
    document()
        .query_selector("meta[name=seat-engine]")
        .ok()??
        .get_attribute("content")
}
