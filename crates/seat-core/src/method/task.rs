//! Everything that the method needs to know, apart from the models.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::{Dimension, Dimensions, Setting};
use crate::name;

/// Predictions for one person under one setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub setting: Setting,
    pub seed: u64,
    /// The names that an answer may hold.
    pub labels: Vec<String>,
    pub texts: Vec<MarkedText>,
    /// Which of `texts` to predict. Methods take such an index, and panic on one out of range.
    pub targets: Vec<usize>,
}

/// A text with one person's marks, by name.
///
/// `None` is a layer that was not seen or was skipped. An empty list is "none applies".
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MarkedText {
    pub id: String,
    pub text: String,
    pub sentiment: Option<Vec<String>>,
    pub emotions: Option<Vec<String>>,
    /// The words of each premise.
    pub arguments: Option<Vec<String>>,
    pub topics: Option<Vec<String>>,
    pub values: Option<Vec<String>>,
    /// The values were given with a suggestion on screen.
    #[serde(default)]
    pub is_assisted: bool,
}

impl MarkedText {
    pub fn unmarked(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            text: text.into(),
            ..Self::default()
        }
    }

    pub fn marks(&self, dimension: Dimension) -> Option<&[String]> {
        match dimension {
            Dimension::Sentiment => self.sentiment.as_deref(),
            Dimension::Emotions => self.emotions.as_deref(),
            Dimension::Arguments => self.arguments.as_deref(),
            Dimension::Topics => self.topics.as_deref(),
        }
    }

    /// The values that a prediction may be scored against.
    pub fn own_values(&self) -> Option<&[String]> {
        self.values.as_deref().filter(|_| !self.is_assisted)
    }

    /// Whether the person labelled any layer of it.
    pub fn is_marked(&self) -> bool {
        self.values.is_some() || (Dimensions::All.iter()).any(|layer| self.marks(layer).is_some())
    }

    /// Whether the person labelled any of the dimensions that `setting` shows.
    pub fn has_marks_for(&self, setting: Setting) -> bool {
        let mut shown = setting.dimensions().iter();
        shown.any(|dimension| self.marks(dimension).is_some())
    }

    /// Equal for texts that differ only in letter case and spacing. Labels on such a twin would
    /// give the answer away.
    pub fn wording(&self) -> String {
        name::fold(&self.text)
    }
}

impl Task {
    /// Follows from the target's words, so it is the same in any project, order or batch.
    pub fn seed_for(&self, target: usize) -> u64 {
        xxh64(self.texts[target].wording().as_bytes(), self.seed)
    }
}

pub(super) fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
