//! Codebooks, projects, annotations, prompts and metrics.
//!
//! This crate knows no browser, GPU, clock or file system: edits take their time and their ids
//! from the caller's [`Stamps`].

mod answer;
pub mod browsing;
mod codebook;
mod embedder;
mod history;
mod id;
pub mod method;
pub mod name;
pub mod pooling;
mod project;
pub mod reading;
mod records;
mod register;
mod roster;
pub mod scoring;
mod span;
pub mod study;
mod team;

pub use answer::{Annotation, Answer, Cell, CellKey, Premise};
pub use codebook::{Codebook, Label, Layer, Level};
pub use embedder::EmbedderChoice;
pub use history::History;
pub use id::{
    AnnotatorId, InvalidId, LabelId, PassageId, ProjectId, PromptHash, RevisionId, Stamps, TextId,
    Timestamp, WithdrawalMark,
};
pub use project::{
    Addition, EditError, Flaw, MAX_NAME_LENGTH, MAX_TEXT_LENGTH, MAX_TEXTS, Progress, Project,
    Status, checked_name,
};
pub use records::{Annotator, Details, Records, Text};
pub use register::{Merge, Register, Revision};
pub use roster::Roster;
pub use span::Span;
pub use team::{Assignment, MAX_NOTE_LENGTH, Overview, Remark, Round, Standing};
