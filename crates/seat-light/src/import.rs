//! The messages about importing. A worker that has no project open imports into a new one.

use seat_core::{ProjectId, Records, Stamps};
use seat_formats::{Account, Choices, UnknownLabel};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ImportErrand {
    /// Prepares a change, which the worker holds in place of any before.
    Read(Box<Batch>),
    /// The change comes in pieces, so that the page never has much to take in at once.
    Take,
    Discard,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Batch {
    /// Each file's name and address.
    pub files: Vec<(String, String)>,
    pub choices: Choices,
    /// The projects in this browser, whose files are pooled instead.
    pub stored: Vec<ProjectId>,
    pub stamps: Stamps,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ImportNews {
    Preview(Box<Preview>),
    /// The files are to be pooled into this project.
    ForPooling(ProjectId),
    Piece {
        records: Box<Records>,
        is_last: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// A project file has none.
    pub accounts: Vec<Account>,
    /// An error is a message for the user.
    pub outcome: Result<Proposal, String>,
}

/// What an import would add.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub project: ProjectId,
    pub name: String,
    pub texts: usize,
    pub annotators: usize,
    /// One for each text and annotator with an answer in any layer.
    pub annotations: usize,
    pub adds_anything: bool,
    pub notes: Vec<String>,
    /// Those that nearly have another label's name.
    pub offers: Vec<UnknownLabel>,
}
