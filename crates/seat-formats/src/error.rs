//! Why a file was refused, in words for the person who chose it.

use std::fmt;

use seat_core::{EditError, Flaw, Layer, MAX_TEXT_LENGTH};

use serde::{Deserialize, Serialize};

use crate::{
    FORMAT_VERSION, MAX_CELLS, MAX_FILE_BYTES, MAX_FILES, MAX_NAMES, MAX_ROWS, MAX_UNPACKED_BYTES,
    Role, note::listed,
};

/// Where something stands in a file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Place {
    Line(usize),
    /// Of a workbook's sheet.
    Row(usize),
    Entry(usize),
}

impl Place {
    pub(crate) fn parts(self) -> (&'static str, usize) {
        match self {
            Self::Line(line) => ("Line", line),
            Self::Row(row) => ("Row", row),
            Self::Entry(entry) => ("Entry", entry),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (word, number) = self.parts();
        write!(formatter, "{word} {number}")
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
    #[error("Together, the files are larger than the limit of {} MiB.", MAX_FILE_BYTES >> 20)]
    TooLargeTogether,
    #[error("Unpacked, the file is larger than the limit of {} MiB.", MAX_UNPACKED_BYTES >> 20)]
    TooLargeUnpacked,
    #[error("One import can have at most {MAX_FILES} files, and a workbook as many sheets.")]
    TooManyFiles,
    #[error("{0} is past the limit of {MAX_ROWS} rows or {MAX_CELLS} cells. Split the file.")]
    TooManyRows(Place),
    #[error("This is a table, not a list of texts.")]
    Table,
    #[error(
        "Only tables (.csv, .tsv, .xlsx), JSON (.json, .jsonl), plain text (.txt) and zip files of \
         these can be opened."
    )]
    UnknownKind,
    #[error(
        "This workbook has a password, or a format other than xlsx. Save it as .xlsx without a \
         password, or as CSV."
    )]
    OtherWorkbook,
    #[error("The workbook or zip file is damaged or incomplete ({0}). Get another copy.")]
    DamagedArchive(String),
    #[error("A workbook or zip file that is packed with others is not read. Unpack them first.")]
    PackedTwice,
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
    #[error("This JSON is neither a SEAT Lens project file nor a list of texts or rows.")]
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
    #[error(
        "{place} has labels for the id “{id}”, which is not the id of exactly one text. Import the \
         file with the texts along with this one."
    )]
    UnknownId { place: Place, id: String },
    #[error("{place} has “{cell}” under “{column}”, which takes 1, 0 or nothing.")]
    NotATick {
        place: Place,
        column: String,
        cell: String,
    },
    #[error("{0} has a span that does not lie within its text.")]
    SpanOutsideText(Place),
    #[error("Only one column can be the {0}.")]
    RepeatedRole(Role),
    #[error(
        "With several columns of texts, it is unclear which the labels are for. Choose one column \
         of texts, or make the labels metadata."
    )]
    LabelsOfSeveralTexts,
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
    #[error("No column seems to hold the texts. Choose one, or name it `text`. Found: {}", listed(.0))]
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
    #[error("{0} has more than {MAX_NAMES} columns.")]
    TooManyColumns(Place),
    #[error("{place} has neither a list of names nor of spans under “{column}”.")]
    NotAList { place: Place, column: String },
    #[error("A project file is pooled, not imported. Open it without the other kinds of file.")]
    ProjectAmongOthers,
    #[error("This is another project than the project file before it. Only copies of one merge.")]
    OtherProject,
    #[error(transparent)]
    Codebook(#[from] crate::codebook::SheetError),
    #[error(transparent)]
    Edit(#[from] EditError),
}

impl ReadError {
    pub(crate) fn of(self, file_name: &str) -> FileError {
        FileError {
            file_name: file_name.to_owned(),
            error: self,
        }
    }

    pub(crate) fn at(place: Place) -> impl Fn(EditError) -> Self {
        move |source| Self::At { place, source }
    }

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
