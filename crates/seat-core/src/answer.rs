//! What one person says about one text in one layer.

use serde::{Deserialize, Serialize};

use crate::{AnnotatorId, LabelId, Layer, Register, Span, TextId};

/// The unit of change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellKey {
    pub text: TextId,
    pub annotator: AnnotatorId,
    pub layer: Layer,
}

pub type Cell = Register<Annotation>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Annotation {
    pub answer: Answer,
    /// A prediction was on screen, so the answer may not be the person's own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub suggestion_shown: bool,
}

impl From<Answer> for Annotation {
    fn from(answer: Answer) -> Self {
        Self {
            answer,
            suggestion_shown: false,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// Also written as a revision, when an answer is taken back.
    #[default]
    NotSeen,
    Skipped,
    NoneApplies,
    /// Never empty.
    Labels(Vec<LabelId>),
    /// Never empty.
    Premises(Vec<Premise>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Premise {
    Span(Span),
    /// A premise in other words than the text's.
    Summary(String),
}

impl Premise {
    /// A span if `text` has these very words, and otherwise a summary.
    pub fn from_wording(text: &str, wording: &str) -> Self {
        Span::find(text, wording).map_or_else(|| Self::Summary(wording.to_owned()), Self::Span)
    }

    pub fn wording<'a>(&'a self, text: &'a str) -> &'a str {
        match self {
            Self::Span(span) => span.quote(text).unwrap_or_default(),
            Self::Summary(summary) => summary,
        }
    }

    pub fn span(&self) -> Option<Span> {
        match self {
            Self::Span(span) => Some(*span),
            Self::Summary(_) => None,
        }
    }
}

impl Answer {
    pub fn labels(&self) -> &[LabelId] {
        if let Self::Labels(labels) = self {
            labels
        } else {
            &[]
        }
    }

    pub fn premises(&self) -> &[Premise] {
        if let Self::Premises(premises) = self {
            premises
        } else {
            &[]
        }
    }

    /// Only labelled layers, "none applies" included, are learned from or scored.
    pub fn is_labelled(&self) -> bool {
        !matches!(self, Self::NotSeen | Self::Skipped)
    }

    /// Unticking the last label is not a claim that none applies, so it gives `NotSeen`.
    pub fn with_label_toggled(&self, label: LabelId, layer: Layer) -> Self {
        let mut labels = self.labels().to_vec();
        if labels.contains(&label) {
            labels.retain(|&other| other != label);
        } else if layer.takes_one_label() {
            labels = vec![label];
        } else {
            labels.push(label);
        }
        if labels.is_empty() {
            Self::NotSeen
        } else {
            Self::Labels(labels)
        }
    }

    pub fn with_premise(&self, premise: Premise) -> Self {
        let mut premises = self.premises().to_vec();
        if !premises.contains(&premise) {
            premises.push(premise);
        }
        Self::Premises(premises)
    }

    pub fn without_premise(&self, premise: &Premise) -> Self {
        let mut premises = self.premises().to_vec();
        premises.retain(|other| other != premise);
        if premises.is_empty() {
            Self::NotSeen
        } else {
            Self::Premises(premises)
        }
    }

    /// Equal but for the order in which labels or premises were chosen.
    pub fn agrees_with(&self, other: &Self) -> bool {
        fn same_members<T: PartialEq>(ours: &[T], theirs: &[T]) -> bool {
            ours.iter().all(|item| theirs.contains(item))
                && theirs.iter().all(|item| ours.contains(item))
        }
        std::mem::discriminant(self) == std::mem::discriminant(other)
            && same_members(self.labels(), other.labels())
            && same_members(self.premises(), other.premises())
    }
}
