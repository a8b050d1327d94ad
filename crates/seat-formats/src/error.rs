//! Why a file was refused, in words for the person who chose it.

use seat_core::{EditError, Flaw, MAX_TEXT_LENGTH};

use crate::{FORMAT_VERSION, MAX_FILE_BYTES};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("The file is larger than the limit of {} MiB.", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error(
        "This is a table, and tables cannot be opened yet. \
         Copy only the column with the texts, and paste that."
    )]
    Table,
    #[error(
        "Only project files, the study's JSON (both .json) and plain text (.txt) can be opened."
    )]
    UnknownKind,
    #[error("Line {line} is not UTF-8 text. If this is a text file, save it again as UTF-8.")]
    NotText { line: usize },
    #[error("There are no texts in it.")]
    NoTexts,
    #[error("The file ends early, at line {line}, column {column}. Get a complete copy.")]
    CutShort { line: usize, column: usize },
    #[error("The JSON is broken at line {line}, column {column}: {reason}.")]
    BrokenJson {
        line: usize,
        column: usize,
        reason: String,
    },
    #[error("This is not {expected}: {reason} at line {line}, column {column}.")]
    WrongShape {
        expected: &'static str,
        line: usize,
        column: usize,
        reason: String,
    },
    #[error("This JSON is neither a SEAT Lens project file nor a list of texts like the study's.")]
    UnknownJson,
    #[error(
        "This project file has format version {0}, and this SEAT Lens reads version \
         {FORMAT_VERSION}. Open it with a newer SEAT Lens."
    )]
    NewerVersion(u64),
    #[error("The project file is damaged: its `version` is not a whole number from 1 up.")]
    NoVersion,
    #[error("The project file is damaged: {0}.")]
    Damaged(#[from] Flaw),
    #[error("The text at line {line} has more than {MAX_TEXT_LENGTH} characters.")]
    TextTooLong { line: usize },
    #[error("Entry {entry} has a blank `sentence`.")]
    BlankEntry { entry: usize },
    #[error("Entry {entry}: {source}")]
    InEntry { entry: usize, source: EditError },
    #[error("Entry {entry} gives “{annotator}” two different answers for {layer}.")]
    TwoAnswers {
        entry: usize,
        annotator: String,
        layer: seat_core::Layer,
    },
    #[error(transparent)]
    Edit(#[from] EditError),
}

impl ReadError {
    pub(crate) fn from_json(error: &serde_json::Error, expected: &'static str) -> Self {
        let (line, column) = (error.line(), error.column());
        let message = error.to_string();
        let reason = message
            .rsplit_once(" at line ")
            .map_or(&*message, |(reason, _)| reason);
        // serde quotes the offending value, which may be a whole text.
        let reason = reason.chars().take(200).collect();
        if error.is_eof() {
            Self::CutShort { line, column }
        } else if error.is_data() {
            Self::WrongShape {
                expected,
                line,
                column,
                reason,
            }
        } else {
            Self::BrokenJson {
                line,
                column,
                reason,
            }
        }
    }
}
