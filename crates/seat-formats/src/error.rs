//! Why a file was refused, in words for the person who chose it.

use std::fmt;

use seat_core::{EditError, Flaw, Layer, MAX_TEXT_LENGTH};

use crate::{FORMAT_VERSION, MAX_FILE_BYTES, MAX_NAMES, note::listed};

const LONG_TABLE: &str = "Make a CSV file with the columns `id`, `annotator`, `text` and a column \
                          for each layer, such as `values`, with `;` between labels.";

/// Where something stands in a file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Line(usize),
    Entry(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(line) => write!(formatter, "Line {line}"),
            Self::Entry(entry) => write!(formatter, "Entry {entry}"),
        }
    }
}

/// Which of several files was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file_name}: {error}")]
pub struct FileError {
    pub file_name: String,
    pub error: ReadError,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("The file is larger than the limit of {} MiB.", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error(
        "This is a table. Paste only the column with the texts, or save it as CSV and open that."
    )]
    Table,
    #[error(
        "Only project files, the study's JSON (both .json), tables (.csv, .tsv, .jsonl) and plain \
         text (.txt) can be opened."
    )]
    UnknownKind,
    #[error("Workbooks cannot be opened yet. Save the sheet as CSV, and open that.")]
    Workbook,
    #[error("This is {0}, which cannot be opened yet. {LONG_TABLE}")]
    Unsupported(&'static str),
    #[error("Line {line} is not readable text. If this is a text file, save it again as UTF-8.")]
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
    #[error("{place}: {source}")]
    At { place: Place, source: EditError },
    #[error("{place} gives “{annotator}” a second, different answer for {layer}.")]
    TwoAnswers {
        place: Place,
        annotator: String,
        layer: Layer,
    },
    #[error("{place} gives the id “{id}” to a second, different text. Give each text its own id.")]
    TwoTexts { place: Place, id: String },
    #[error("{0} has labels but no text.")]
    LabelsWithoutText(Place),
    #[error("{0} has labels but no annotator.")]
    LabelsWithoutAnnotator(Place),
    #[error("{0} has more than one sentiment.")]
    SeveralSentiments(Place),
    #[error(
        "{place} brings the new {what} to more than {MAX_NAMES}. Check that the column holds names."
    )]
    TooManyNames { place: Place, what: &'static str },
    #[error(
        "No column is named `text`. Give the column with the texts that name in a header row. \
         Found: {}", listed(.0)
    )]
    NoTextColumn(Vec<String>),
    #[error("Two columns are named “{0}”. Rename or remove one.")]
    RepeatedColumn(String),
    #[error(
        "Line {line} has {cells} cells, and the header has {columns}. Put double quotes around a \
         cell that holds the separator or a line break."
    )]
    UnevenRow {
        line: usize,
        cells: usize,
        columns: usize,
    },
    #[error(
        "A quoted cell on line {line} is not closed. Either the file ends early, or a double \
         quote inside the cell needs doubling."
    )]
    UnclosedQuote { line: usize },
    #[error("Line {line} has more than {MAX_NAMES} columns.")]
    TooManyColumns { line: usize },
    #[error(
        "On line {line}, `{field}` is not a list of names, or of premises that each have a `text`."
    )]
    NotAList { line: usize, field: String },
    #[error("This is another project than the project file before it. Only copies of one merge.")]
    OtherProject,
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
