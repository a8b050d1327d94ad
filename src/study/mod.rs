//! The runs of studies: what is known of them, and the one that is under way.

mod client;
mod earlier;
mod pace;
mod run;
mod runner;
mod runs;
mod withdrawn;

pub use client::{HeldRun, read_replies};
pub use pace::{Conditions, Estimate, Paces};
pub use run::{Run, RunId, RunKey};
pub use runner::{Halt, Runner, Session};
pub use runs::{Runs, TrialNews};
pub use withdrawn::Withdrawn;
