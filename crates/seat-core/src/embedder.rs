//! Which MiniLM reads a project's texts.

use serde::{Deserialize, Serialize};

/// It belongs to the project, since everyone who works on the same texts needs the same one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EmbedderChoice {
    /// The paper's.
    #[default]
    English,
    Multilingual,
}

impl EmbedderChoice {
    pub const ALL: [Self; 2] = [Self::English, Self::Multilingual];

    pub fn is_english(&self) -> bool {
        *self == Self::English
    }

    /// For the middle of a sentence.
    pub fn title(self) -> &'static str {
        match self {
            Self::English => "MiniLM",
            Self::Multilingual => "multilingual MiniLM",
        }
    }

    /// As a paper would cite it.
    pub fn published_name(self) -> &'static str {
        match self {
            Self::English => "all-MiniLM-L6-v2",
            Self::Multilingual => "paraphrase-multilingual-MiniLM-L12-v2",
        }
    }

    /// `max_seq_length` in the model's `sentence_bert_config.json`. A text is cut there.
    pub fn token_limit(self) -> usize {
        match self {
            Self::English => 256,
            Self::Multilingual => 128,
        }
    }
}
