//! A study's replies: their files, their scores, and what a paper needs of them.
//!
//! This crate runs no model, and knows no browser, clock or file system.

pub mod export;
mod replies;
mod report;
mod rules;
mod scored;
mod statistics;

pub use replies::{
    MAX_REPLIES_BYTES, Problem, Replies, RepliesError, RepliesNote, RepliesReader, differences,
    read_replies, write_replies, write_trial,
};
pub use report::*;
pub use scored::{ScoreError, Scored};
pub use statistics::{holm, sign_flip};
