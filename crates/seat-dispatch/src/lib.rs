//! Deals the engine's jobs out to as many workers as are worth having.
//!
//! A front end tells the [`Dispatcher`] of its jobs and its workers' events, and carries out the
//! [`Action`]s that follow. Each job's events then read as if one worker had run it, except that
//! results may come in another order.
//!
//! The main worker has a hand in every job, and is the only one to use a GPU. Helpers join long
//! jobs on the CPU. This crate knows no clock, thread or browser.

mod dealing;
mod dispatcher;
mod ledger;
mod machine;
mod worker;

pub use dispatcher::{Action, Dispatcher};
pub use ledger::Assignment;
pub use machine::Machine;
pub use worker::{MAIN, WorkerId};
