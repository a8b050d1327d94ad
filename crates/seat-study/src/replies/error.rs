//! Why a file of replies was refused, in words for the person who chose it.

use seat_core::{
    method::UnknownSetting,
    study::{DesignError, MOST_SEEDS},
};

use super::{MAX_LINE_BYTES, MAX_LINES, MAX_REPLIES_BYTES};

const SAME_DATA: &str = "Use the annotations that the study was run on.";
const APART: &str = "Score different runs one at a time.";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file_name}, line {line}: {problem}")]
pub struct RepliesError {
    pub file_name: String,
    /// From 1, in the unpacked file.
    pub line: usize,
    pub problem: Problem,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error(
        "The replies pass the limit of {} GiB unpacked, or of {MAX_LINES} lines.",
        MAX_REPLIES_BYTES >> 30
    )]
    TooLarge,
    #[error(
        "The line is longer than {} MiB. Each reply needs a line of its own.",
        MAX_LINE_BYTES >> 20
    )]
    LineTooLong,
    #[error("The file is cut short or damaged ({0}). Get a complete copy.")]
    Unreadable(String),
    #[error("This is not UTF-8 text. Replies are JSON Lines in UTF-8, plain or gzipped.")]
    NotText,
    #[error(
        "The line ends early. If the run was stopped, finish it or delete this line. Otherwise \
         get a complete copy, with each reply on one line."
    )]
    CutShort,
    #[error(
        "This is not a reply: {0}. Each line is a JSON object with `setting`, `annotator`, \
         `seed`, `reply`, and `row` or `id`."
    )]
    NotAReply(String),
    #[error("There are no replies.")]
    NoReplies,
    #[error(transparent)]
    Setting(#[from] UnknownSetting),
    #[error("The annotations have no annotator “{0}”. {SAME_DATA}")]
    UnknownAnnotator(String),
    #[error(
        "There is no row {row}: the annotations have {texts} texts, counted from 0. {SAME_DATA}"
    )]
    UnknownRow { row: usize, texts: usize },
    #[error("No text has the id “{0}”. {SAME_DATA}")]
    UnknownId(String),
    #[error("Several texts have the id “{0}”, so the line needs a `row`.")]
    SharedId(String),
    #[error("The text in row {row} has the id “{found}”, not “{id}”. {SAME_DATA}")]
    RowAndId {
        row: usize,
        id: String,
        found: String,
    },
    #[error("This seed makes more than {MOST_SEEDS} different seeds.")]
    TooManySeeds,
    #[error("{earlier} has another {what} for the same setting, annotator and text. {APART}")]
    Conflict { what: &'static str, earlier: String },
    #[error("This run differs in its {what} from the one recorded at {earlier}. {APART}")]
    OtherRun { what: &'static str, earlier: String },
    #[error("This {what} is no part of the run recorded at {earlier}. {APART}")]
    Unplanned { what: &'static str, earlier: String },
    #[error("The record of the run is damaged. {0}")]
    Design(#[from] DesignError),
}
