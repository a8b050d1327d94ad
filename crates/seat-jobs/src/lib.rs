//! Predictions and measurements that run on the engine, with progress and cancelling.
//!
//! A front end supplies a [`Host`], puts requests in a [`Queue`], and lets a [`Runner`] drain it.

// Everything runs on one thread, so the futures need no `Send` bound.
#![allow(async_fn_in_trait)]

mod devices;
mod error;
mod host;
mod inspect;
pub mod measure;
mod model_files;
mod models;
mod predict;
mod prompting;
mod queue;
mod read;
mod reporter;
mod runner;
mod study;

pub use error::{Error, Result};
pub use host::Host;
pub use queue::Queue;
pub use runner::Runner;
