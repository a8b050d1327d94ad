//! The messages about pooling and handing out.

use seat_core::{AnnotatorId, Records, Round, Stamps, pooling::Decisions};
use seat_formats::PilePreview;
use serde::{Deserialize, Serialize};

/// The first two prepare a change, which the worker holds in place of any before.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TeamErrand {
    Pool {
        /// Each file's name and address.
        files: Vec<(String, String)>,
        decisions: Decisions,
    },
    HandOut(Round, Stamps),
    /// The page takes the change a piece at a time, so that it never has much to take in.
    /// The worker merges each into its own copy, so the page need not send it back.
    NextPiece,
    Discard,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TeamNews {
    Preview(PilePreview),
    Done,
    Piece { records: Box<Records>, left: usize },
}

/// What a round comes to, before it is handed out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundOutline {
    pub texts: usize,
    /// Those that go to more than one coder.
    pub shared: usize,
    /// For each of the round's coders.
    pub loads: Vec<(AnnotatorId, usize)>,
}
