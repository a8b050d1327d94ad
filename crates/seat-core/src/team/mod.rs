//! Working as a team: what it keeps on a text besides answers, and who gets which texts.

mod overview;
mod round;
mod settling;
mod share;

pub use overview::{Overview, Standing};
pub use round::Round;
use serde::{Deserialize, Serialize};

use crate::{AnnotatorId, CellKey, Layer, TextId};

/// In characters.
pub const MAX_NOTE_LENGTH: usize = 5_000;

impl AnnotatorId {
    /// Stands in a [`CellKey`] for the team's agreed answer. It is never among a project's
    /// annotators, nor its cells among [`Records::cells`](crate::Records::cells), so nothing that
    /// counts people counts it.
    pub const AGREED: Self = Self(0xa9ee_d000_0000_0000);
}

impl CellKey {
    /// Where the team's agreed answer is read and written, like anyone's.
    pub fn agreed(text: TextId, layer: Layer) -> Self {
        Self {
            text,
            annotator: AnnotatorId::AGREED,
            layer,
        }
    }

    pub fn is_agreed(self) -> bool {
        self.annotator == AnnotatorId::AGREED
    }
}

/// One person's note on one text, and their doubt about it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Remark {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unsure: bool,
}

impl Remark {
    pub fn is_empty(&self) -> bool {
        self.note.is_empty() && !self.unsure
    }
}

/// Whether one text is one person's to label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Assignment {
    TakenBack,
    /// Rounds count from 1.
    Round(u32),
}
