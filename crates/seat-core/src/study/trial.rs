//! One prompt and its replies.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::{AnnotatorId, PromptHash, TextId, method::Setting};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TrialKey {
    pub text: TextId,
    pub setting: Setting,
    pub annotator: AnnotatorId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub key: TrialKey,
    /// Absent where a file of replies has none.
    pub prompt: Option<String>,
    /// The texts that the prompt quotes besides the target, nearest first.
    pub examples: Vec<TextId>,
    /// Empty if the text is too long for the model, which leaves it out of the scores.
    pub replies: Vec<Reply>,
}

impl Trial {
    pub fn too_long(key: TrialKey) -> Self {
        Self {
            key,
            prompt: None,
            examples: Vec::new(),
            replies: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    pub seed: u32,
    pub text: String,
}

impl PromptHash {
    pub fn of(prompt: &str) -> Self {
        Self(xxh64(prompt.as_bytes(), 0))
    }
}

/// Replies that need not be drawn again. Fill it only from runs that
/// [draw alike](super::Record::draws_like).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct KnownReplies(HashMap<PromptHash, Vec<Reply>>);

impl KnownReplies {
    pub fn add(&mut self, trial: &Trial) {
        let Some(prompt) = &trial.prompt else { return };
        let known = self.0.entry(PromptHash::of(prompt)).or_default();
        for reply in &trial.replies {
            if known.iter().all(|other| other.seed != reply.seed) {
                known.push(reply.clone());
            }
        }
    }

    pub fn get(&self, prompt: PromptHash, seed: u32) -> Option<&Reply> {
        (self.0.get(&prompt)?.iter()).find(|reply| reply.seed == seed)
    }
}
