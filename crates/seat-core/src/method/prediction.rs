//! Turns the model's samples into a prediction, by vote.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Example, Prompt, Task};

/// Answers drawn for each prompt.
pub const SAMPLES: usize = 5;
/// Samples that must name a label for it to be predicted.
pub const VOTES_NEEDED: usize = 3;
/// The sampling defaults of the paper's checkpoint.
pub const TEMPERATURE: f32 = 0.6;
pub const TOP_P: f32 = 0.9;
/// However short the list of labels, this many may well all apply.
const MOST_LABELS_BELIEVED: usize = 5;

/// The result for one text, with all that led to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub text_id: String,
    /// The labels with enough votes, most votes first.
    pub labels: Vec<String>,
    /// Every label that a sample named, most votes first.
    pub votes: Vec<Vote>,
    /// Each answer as the model gave it.
    pub samples: Vec<Vec<String>>,
    pub examples: Vec<Example>,
    pub dropped: Vec<Example>,
    pub prompt: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vote {
    pub label: String,
    pub count: usize,
}

impl Task {
    /// Whether a prediction holds so many of the labels that the model probably copied their
    /// list. Small models do, above all when no example shows them an answer.
    pub fn looks_copied(&self, prediction: &Prediction) -> bool {
        prediction.labels.len() > MOST_LABELS_BELIEVED.max(self.labels.len() / 2)
    }

    /// `samples` hold indexes into `labels`. A sample that repeats a label votes for it once.
    pub fn prediction(
        &self,
        target: usize,
        prompt: Prompt,
        samples: Vec<Vec<usize>>,
    ) -> Prediction {
        let mut votes: Vec<Vote> = (self.labels.iter().enumerate())
            .map(|(index, label)| Vote {
                label: label.clone(),
                count: samples
                    .iter()
                    .filter(|named| named.contains(&index))
                    .count(),
            })
            .filter(|vote| vote.count > 0)
            .collect();
        votes.sort_by_key(|vote| Reverse(vote.count));

        let elected = votes.iter().filter(|vote| vote.count >= VOTES_NEEDED);
        let name = |index: usize| self.labels[index].clone();
        Prediction {
            text_id: self.texts[target].id.clone(),
            labels: elected.map(|vote| vote.label.clone()).collect(),
            votes,
            samples: samples
                .into_iter()
                .map(|sample| sample.into_iter().map(name).collect())
                .collect(),
            examples: prompt.examples,
            dropped: prompt.dropped,
            prompt: prompt.text,
        }
    }
}
