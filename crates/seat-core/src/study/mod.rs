//! A study: the paper's method over many people and settings, with every reply kept.
//!
//! A [`Design`] and a project give a [`Plan`], which lists the trials to run. Each gives a
//! [`Trial`], and a [`Record`] says how they all came about.

mod design;
mod plan;
mod record;
mod trial;

pub use design::{Decoding, Design, DesignError, MOST_SEEDS};
pub use plan::{MOST_REPLIES, Plan, Shard, Workload};
pub use record::{ModelRecord, Record};
pub use trial::{KnownReplies, Reply, Trial, TrialKey};
