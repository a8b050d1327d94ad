//! The model catalogue, and the messages between the page and the engine's worker.
//!
//! Messages cross as JSON strings. The page links this crate, so it must not depend on Burn.

mod benchmark;
pub mod catalogue;
mod choice;
mod event;
mod footprint;
mod request;

pub use benchmark::{Rates, Shape};
pub use choice::{DeviceChoice, EngineChoice, Quantization};
pub use event::{DeviceInfo, Event, NextToken, Progress, Stage};
pub use footprint::{Footprint, size};
pub use request::{Disk, Job, JobId, Request};
