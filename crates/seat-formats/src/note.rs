//! What a reader decided on the user's behalf.

use std::fmt;

use seat_core::Layer;

#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// Fields of the entries that are not layers.
    Metadata(Vec<String>),
    OneTextPerLine,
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
                write_names(formatter, names)
            }
            Self::OwnLabelSet { layer, names } => {
                write!(formatter, "{} taken from the file: ", layer.title())?;
                write_names(formatter, names)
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
                write_names(formatter, names)
            }
            Self::OneTextPerLine => formatter.write_str(
                "Each line became one text. For texts of several lines, paste them instead.",
            ),
        }
    }
}

fn write_names(formatter: &mut fmt::Formatter, names: &[String]) -> fmt::Result {
    const SHOWN: usize = 12;
    write!(
        formatter,
        "“{}”",
        names[..names.len().min(SHOWN)].join("”, “")
    )?;
    match names.len().saturating_sub(SHOWN) {
        0 => formatter.write_str("."),
        rest => write!(formatter, " and {rest} more."),
    }
}
