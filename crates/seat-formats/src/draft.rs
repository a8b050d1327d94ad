//! What a file says, still in its own words. Every format but the project file is read into this.

use seat_core::{Layer, Span, Text, name};

use crate::{Note, Place};

#[derive(Default)]
pub(crate) struct Draft {
    pub texts: Vec<(Place, Text)>,
    pub answers: Vec<DraftAnswers>,
    pub notes: Vec<Note>,
}

/// What one person says about one text.
pub(crate) struct DraftAnswers {
    pub place: Place,
    /// An index into the draft's texts.
    pub text: usize,
    pub annotator: String,
    /// Only the layers that are labelled. Without items, none applies.
    pub layers: Vec<(Layer, Vec<Item>)>,
}

/// A label's name, or a premise.
#[derive(Clone)]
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
