//! What is kept of one target, in memory and in storage.

use std::sync::Arc;

use seat_core::{
    AnnotatorId, Project,
    method::{Fingerprint, Prediction},
};
use seat_protocol::DeviceInfo;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredPrediction {
    pub annotator: AnnotatorId,
    /// Of the inputs when the job started.
    pub fingerprint: Fingerprint,
    pub device: DeviceInfo,
    pub prediction: Prediction,
    /// Made by "Score me", which shows that a score was begun.
    pub is_for_score: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Record {
    Predicted(Arc<StoredPrediction>),
    /// Kept so that a score without this text is still complete after a reload.
    TooLong {
        annotator: AnnotatorId,
        fingerprint: Fingerprint,
        text_id: String,
    },
}

impl Record {
    pub fn text_id(&self) -> &str {
        match self {
            Self::Predicted(stored) => &stored.prediction.text_id,
            Self::TooLong { text_id, .. } => text_id,
        }
    }

    /// Whether its person, or a text that it quotes, has been removed.
    pub fn is_withdrawn(&self, project: &Project) -> bool {
        let (annotator, examples) = match self {
            Self::Predicted(stored) => (stored.annotator, &stored.prediction.examples[..]),
            Self::TooLong { annotator, .. } => (*annotator, &[][..]),
        };
        let mut quoted = (examples.iter().map(|example| &*example.text_id))
            .chain([self.text_id()])
            .filter_map(|id| id.parse().ok());
        project.annotators().is_removed(annotator)
            || quoted.any(|text| project.texts().is_removed(text))
    }
}
