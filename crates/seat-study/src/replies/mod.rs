//! Files of replies: JSON Lines, plain or gzipped, with one reply on each line.

mod error;
mod line;
mod names;
mod read;
mod records;
mod write;

use std::fmt;

pub use error::{Problem, RepliesError};
pub use read::{RepliesReader, read_replies};
pub use records::differences;
use seat_core::study::{Record, Trial};
use serde::{Deserialize, Serialize};
pub(crate) use write::quotable_prompt;
pub use write::{write_replies, write_trial};

/// Of all the files that are read together, once unpacked.
pub const MAX_REPLIES_BYTES: u64 = if cfg!(target_arch = "wasm32") {
    1 << 30
} else {
    8 << 30
};
const MAX_LINE_BYTES: u64 = 4 << 20;
const MAX_LINES: usize = 10_000_000;

/// What one or more files hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replies {
    /// Absent where the files have none, as the authors' has not.
    pub record: Option<Record>,
    /// In the order in which they first come, each with its replies in the order of their seeds.
    pub trials: Vec<Trial>,
    pub notes: Vec<RepliesNote>,
}

/// What is worth knowing about files that were read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RepliesNote {
    /// The record's hash of the data is not the project's.
    Stale,
    /// How many lines say the same as an earlier one.
    Repeats(usize),
    /// A file with no replies, by name.
    Empty(String),
    /// A file with no record, beside others that have one.
    Unrecorded(String),
    /// The prompts may be from before a respondent withdrew, so they were left out.
    PromptsLeftOut,
}

impl fmt::Display for RepliesNote {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stale => formatter.write_str(crate::report::STALE),
            Self::Repeats(count) => write!(
                formatter,
                "Replies that come twice, and are counted once: {count}."
            ),
            Self::PromptsLeftOut => formatter.write_str(
                "The prompts were left out, since they may quote a withdrawn respondent.",
            ),
            Self::Empty(file) => write!(formatter, "{file} holds no replies."),
            Self::Unrecorded(file) => write!(
                formatter,
                "{file} does not say how it was run, and is taken to be part of the same run as \
                 the other files."
            ),
        }
    }
}
