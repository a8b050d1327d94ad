//! What lies behind one cell of the table.

use seat_core::{AnnotatorId, TextId};
use serde::{Deserialize, Serialize};

use super::Method;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellId {
    pub method: Method,
    /// Absent for the mean, which pools everyone's texts.
    pub annotator: Option<AnnotatorId>,
}

/// One label's score in a cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabelScore {
    pub label: Named,
    /// The texts that were given it.
    pub support: usize,
    /// The texts that it was predicted for.
    pub predicted: usize,
    pub hits: usize,
    /// Absent if it was never predicted.
    pub precision: Option<f64>,
    /// Absent if it was never given.
    pub recall: Option<f64>,
    /// Absent if it was neither.
    pub f1: Option<f64>,
}

/// A label, or something else that a reply's list holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Named {
    pub name: String,
    pub is_off_list: bool,
}

/// One page of a cell's texts, in the project's order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellTexts {
    /// Of all pages.
    pub total: usize,
    pub texts: Vec<CellText>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellText {
    pub text: TextId,
    pub annotator: AnnotatorId,
    pub status: TextStatus,
    pub truth: Vec<String>,
    /// Empty unless the text is scored.
    pub predicted: Vec<String>,
    /// Most first. A baseline has none, and no prompt or replies.
    pub votes: Vec<Votes>,
    /// Absent too if the file has none, or if it quotes a text that was withdrawn.
    pub prompt: Option<String>,
    pub replies: Vec<ReadReply>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TextStatus {
    Scored { f1: f64 },
    Missing { replies: usize },
    TooLong,
    Assisted,
    Unlabelled,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Votes {
    pub label: Named,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadReply {
    pub seed: u32,
    pub text: String,
    /// The items of its first list, repeats included. Absent if it has no closed list.
    pub items: Option<Vec<Named>>,
}
