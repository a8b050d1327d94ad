//! The engine's Web Worker: it fetches models and runs jobs.

mod browser;

use std::cell::Cell;
use std::rc::Rc;

use seat_jobs::{Host, Queue, Runner};
use seat_protocol::{Event, Request};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::browser::{Browser, DISK};

thread_local! {
    static QUEUE: Rc<Queue> = Rc::default();
    /// Absent while it is draining the queue.
    static IDLE_RUNNER: Cell<Option<Runner<Browser>>> = Cell::new(Some(Runner::new(Browser)));
}

fn main() {
    run_constructors_once();
    std::panic::set_hook(Box::new(|panic| {
        Browser.send(Event::Crashed {
            details: panic.to_string(),
        })
    }));
}

/// Takes one request from the page, as JSON.
#[wasm_bindgen]
pub fn receive(request: &str) {
    let queue = QUEUE.with(Rc::clone);
    match serde_json::from_str(request).expect("the page is of the same build") {
        Request::Disk(disk) => return DISK.set(disk),
        request => queue.accept(request),
    }
    if let Some(mut runner) = IDLE_RUNNER.take() {
        wasm_bindgen_futures::spawn_local(async move {
            runner.drain(&queue).await;
            IDLE_RUNNER.set(Some(runner));
        });
    }
}

/// Unless something calls them, the linker makes every export run the static constructors anew,
/// which costs 20 ms for each read from the GPU.
#[expect(unsafe_code)]
fn run_constructors_once() {
    unsafe extern "C" {
        fn __wasm_call_ctors();
    }
    // SAFETY: the linker defines this function, and `main` runs once, before anything else.
    unsafe { __wasm_call_ctors() }
}
