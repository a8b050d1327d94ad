//! What the dispatcher knows of one worker.

use std::collections::{BTreeMap, VecDeque};

use seat_core::reading::Reader;
use seat_protocol::{EngineChoice, JobId};

use crate::machine::Memory;

/// A helper's id is never used again.
pub type WorkerId = u32;
pub const MAIN: WorkerId = 0;

#[derive(Default)]
pub(crate) struct Worker {
    /// At most one of each job, so a part goes by its job's id. It stays until the worker has
    /// ended it, even if the job has ended before.
    pub parts: BTreeMap<JobId, Part>,
    /// What its latest result was made with.
    pub loaded: Option<Models>,
    pub memory: Memory,
    pub has_idled: bool,
}

/// What a job needs loaded.
#[derive(Clone, PartialEq)]
pub(crate) struct Models {
    pub engine: EngineChoice,
    /// Nothing where both are needed.
    pub reader: Option<Reader>,
}

pub(crate) struct Part {
    /// The job's items that it has yet to deliver, in the order in which it will.
    pub items: VecDeque<usize>,
    pub models: Models,
    pub delivered: usize,
    /// Of the item under way.
    pub fraction: f64,
    pub is_loading: bool,
    /// Its items are still there for others to take, so nobody waits for this worker to load.
    pub is_warm_up: bool,
}
