//! Model files: checked downloads that resume, and their cache in a browser.

// Everything runs on one thread, so the futures need no `Send` bound.
#![allow(async_fn_in_trait)]

#[cfg(target_arch = "wasm32")]
pub mod browser;
mod check;
mod download;
mod error;
mod transfer;

pub use check::{Check, check};
pub use download::{Partial, Source, download};
pub use error::{Error, Result};
pub use transfer::{News, Step, Transfer, Watcher};

pub const HUB: &str = "https://huggingface.co";
