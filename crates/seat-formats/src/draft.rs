//! What a file says, still in its own words. Every format but the project file is read into this.

use seat_core::{Layer, Remark, Span, Text, name};

use crate::{Note, Place, Tally};

#[derive(Default)]
pub(crate) struct Draft {
    /// Without content, a text is only an id by which to find it in another file.
    pub texts: Vec<(Place, Text)>,
    pub rows: Vec<DraftRow>,
    /// So far, of the rows that the reader left out.
    pub tally: Tally,
    pub notes: Vec<Note>,
    /// It is one of this crate's exports.
    pub is_exported: bool,
}

impl Draft {
    /// A row with a text of its own.
    pub fn push(&mut self, place: Place, text: Text, answers: Vec<DraftAnswers>) {
        self.rows.push(DraftRow {
            place,
            text: self.texts.len(),
            answers,
        });
        self.texts.push((place, text));
    }

    pub fn lacks_words(&self) -> bool {
        self.texts.iter().any(|(_, text)| text.content.is_empty())
    }
}

pub(crate) struct DraftRow {
    pub place: Place,
    /// An index into the draft's texts.
    pub text: usize,
    pub answers: Vec<DraftAnswers>,
}

impl DraftRow {
    pub fn is_labelled(&self) -> bool {
        self.answers.iter().any(|one| !one.layers.is_empty())
    }
}

/// What one person says about a text.
pub(crate) struct DraftAnswers {
    pub annotator: String,
    /// Without the layers that were not seen.
    pub layers: Vec<(Layer, Given)>,
    pub details: Option<Box<Details>>,
}

/// What our own exports say besides the answers.
#[derive(Default, PartialEq)]
pub(crate) struct Details {
    /// The layers that were answered with a suggestion on screen.
    pub assisted: Vec<Layer>,
    pub remark: Remark,
    pub model_labelled: bool,
}

pub(crate) enum Given {
    Skipped,
    /// Without any, none applies.
    Items(Vec<Item>),
}

/// A label's name, or a premise.
#[derive(Clone, PartialEq)]
pub(crate) struct Item {
    pub wording: String,
    pub span: Option<Span>,
}

impl Item {
    /// Nothing for a blank, or for `none`.
    pub fn new(wording: &str) -> Option<Self> {
        let wording = wording.trim();
        (!wording.is_empty() && !wording.eq_ignore_ascii_case("none")).then(|| Self {
            wording: wording.to_owned(),
            span: None,
        })
    }

    pub fn all<'a>(wordings: impl IntoIterator<Item = &'a str>) -> Vec<Self> {
        wordings.into_iter().filter_map(Self::new).collect()
    }
}

/// Equal but for white space and how accents are composed, which editors change.
pub(crate) fn same_words(one: &str, other: &str) -> bool {
    one == other || name::tidy(one) == name::tidy(other)
}
