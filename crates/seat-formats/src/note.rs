//! What a reader decided on the user's behalf.

use std::fmt;

use seat_core::Layer;

use crate::codebook::Change;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Note {
    /// Labels that the codebook did not have, and now has.
    NewLabels {
        layer: Layer,
        names: Vec<String>,
    },
    /// None of the file's labels in this layer is the paper's, so it has the file's instead.
    OwnLabelSet {
        layer: Layer,
        names: Vec<String>,
    },
    /// How many premises are not substrings of their texts.
    Summaries(usize),
    SameAnnotator {
        spelling: String,
        kept: String,
    },
    /// Fields or columns that are not layers.
    Metadata(Vec<String>),
    /// What a codebook's sheet changed.
    Codebook(Change),
    /// A new project has a sheet's codebook, and uses these layers.
    OwnCodebook(Vec<Layer>),
    OneTextPerLine,
    /// The name of the legacy encoding that the file was taken to have.
    Encoding(&'static str),
    /// Columns that were not stored, because they could tell who wrote a text.
    Identifying(Vec<String>),
    /// Metadata in which the rows of one text differ.
    FirstOfSeveral(Vec<String>),
    /// The name given to the annotator of a table that names none.
    AnnotatorFromFileName(String),
    PredictionsLeftOut,
    NoHeader,
    LiteralQuotes,
    /// How many texts have the id of another text in an earlier file.
    ReusedIds(usize),
    /// What pooling copies of a project file decided or lost.
    Pooling(String),
    /// The ids of texts that a later file words otherwise.
    Reworded(Vec<String>),
    /// How many answers differ from the same person's in the open project.
    Conflicts(usize),
    /// Columns that were taken for texts, going by their cells.
    GuessedTexts(Vec<String>),
    /// Columns of 0 and 1 that no known label heads.
    GuessedTopics(Vec<String>),
    /// Columns of label names, beside columns of 0 and 1 for the same layer.
    Overruled(Vec<String>),
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NewLabels { layer, names } => {
                write!(
                    formatter,
                    "{} not in the codebook, now added: ",
                    layer.title()
                )?;
                formatter.write_str(&listed(names))
            }
            Self::OwnLabelSet { layer, names } => {
                write!(formatter, "{} taken from the file: ", layer.title())?;
                formatter.write_str(&listed(names))
            }
            Self::Summaries(count) => write!(
                formatter,
                "Premises kept as summaries, since their texts do not have those exact words: \
                 {count}."
            ),
            Self::SameAnnotator { spelling, kept } => {
                write!(
                    formatter,
                    "“{spelling}” and “{kept}” were read as one annotator."
                )
            }
            Self::Metadata(names) => {
                formatter.write_str("Fields kept with the texts, but not read as labels: ")?;
                formatter.write_str(&listed(names))
            }
            Self::Codebook(change) => change.fmt(formatter),
            Self::OwnCodebook(layers) => {
                let layers = Vec::from_iter(layers.iter().map(|layer| layer.key())).join(", ");
                write!(
                    formatter,
                    "The project has the sheet's codebook. The layers that are on: {layers}."
                )
            }
            Self::OneTextPerLine => formatter.write_str(
                "Each line became one text. For texts of several lines, paste them instead.",
            ),
            Self::Encoding(name) => write!(
                formatter,
                "The file is not UTF-8, and was read as {name}. If accents look wrong, save it \
                 again as UTF-8."
            ),
            Self::Identifying(names) => write!(
                formatter,
                "Columns left out, since they could identify people: {}",
                listed(names)
            ),
            Self::FirstOfSeveral(names) => write!(
                formatter,
                "Columns that differ between the rows of one text, which keeps the first: {}",
                listed(names)
            ),
            Self::AnnotatorFromFileName(name) => write!(
                formatter,
                "No column is named `annotator`, so the labels were given to “{name}”."
            ),
            Self::Pooling(sentence) => formatter.write_str(sentence),
            Self::PredictionsLeftOut => formatter
                .write_str("The predictions were left out, since they are no one's labels."),
            Self::NoHeader => {
                formatter.write_str("No header was found, so the first row became a text too.")
            }
            Self::Reworded(ids) => write!(
                formatter,
                "Texts that a later file words differently, which keep their first wording: {}",
                listed(ids)
            ),
            Self::Conflicts(count) => write!(
                formatter,
                "Answers that differ from the same person's in the project: {count}. Both are \
                 kept, to settle on the Annotate page."
            ),
            Self::GuessedTexts(names) => {
                write!(formatter, "Columns read as texts: {}", listed(names))
            }
            Self::GuessedTopics(names) => write!(
                formatter,
                "Columns of 0 and 1 that were read as topics: {}",
                listed(names)
            ),
            Self::Overruled(names) => write!(
                formatter,
                "Columns left out, since the columns of 0 and 1 count instead: {}",
                listed(names)
            ),
            Self::LiteralQuotes => formatter.write_str(
                "Double quotes were kept as part of the texts, since they do not enclose cells.",
            ),
            Self::ReusedIds(count) => write!(
                formatter,
                "Texts kept apart, since an earlier file has other words under their ids: {count}."
            ),
        }
    }
}

/// The first of the names, as the end of a sentence.
pub(crate) fn listed(names: &[String]) -> String {
    const SHOWN: usize = 12;
    let shown = names[..names.len().min(SHOWN)].join("”, “");
    match names.len().saturating_sub(SHOWN) {
        0 => format!("“{shown}”."),
        rest => format!("“{shown}” and {rest} more."),
    }
}
