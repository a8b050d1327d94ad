//! Chooses the texts that a prompt shows as examples.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::{MarkedText, Task};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    /// Its place in the task's `texts`. Outside that task, go by `text_id`.
    pub index: usize,
    pub text_id: String,
    /// The cosine between its embedding and the target's.
    pub similarity: f32,
}

impl Task {
    /// The targets and every text that could be their example, or nothing if no prompt will
    /// show one.
    pub fn texts_to_embed(&self) -> Vec<usize> {
        let mut texts: BTreeSet<usize> = self.usable_examples().map(|(index, _)| index).collect();
        if !texts.is_empty() {
            texts.extend(&self.targets);
        }
        texts.into_iter().collect()
    }

    /// The target's nearest usable texts, nearest first, never one with its own wording.
    ///
    /// `embeddings` holds those of [`Task::texts_to_embed`], by index.
    pub fn examples(&self, target: usize, embeddings: &HashMap<usize, Vec<f32>>) -> Vec<Example> {
        let Some(embedding) = embeddings.get(&target) else {
            return Vec::new();
        };
        let candidates = self
            .candidates(target)
            .filter_map(|index| Some((index, embeddings.get(&index)?.as_slice())));
        nearest(embedding, candidates, self.setting.neighbours())
            .into_iter()
            .map(|(index, similarity)| Example {
                index,
                text_id: self.texts[index].id.clone(),
                similarity,
            })
            .collect()
    }

    /// Whether the setting shows examples, and no text can be one for this target.
    pub fn lacks_examples(&self, target: usize) -> bool {
        self.setting.neighbours() > 0 && self.candidates(target).next().is_none()
    }

    fn candidates(&self, target: usize) -> impl Iterator<Item = usize> {
        let wording = self.texts[target].wording();
        self.usable_examples()
            .filter(move |(_, text)| text.wording() != wording)
            .map(|(index, _)| index)
    }

    /// The texts on which the person labelled what this setting's examples are there to show.
    pub(super) fn usable_examples(&self) -> impl Iterator<Item = (usize, &MarkedText)> {
        let setting = self.setting;
        self.texts.iter().enumerate().filter(move |(_, text)| {
            if setting.shows_example_values() {
                text.values.is_some()
            } else {
                setting.neighbours() > 0 && text.has_marks_for(setting)
            }
        })
    }
}

/// The `count` candidates with the highest cosine to `target`, highest first. Ties go to the
/// lower index.
pub fn nearest<'a>(
    target: &[f32],
    candidates: impl Iterator<Item = (usize, &'a [f32])>,
    count: usize,
) -> Vec<(usize, f32)> {
    let mut ranked: Vec<(usize, f32)> = candidates
        .map(|(index, embedding)| (index, cosine(target, embedding)))
        .collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    ranked.truncate(count);
    ranked
}

/// Zero where it is undefined, since JSON has no NaN.
fn cosine(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let cosine = dot(a, b) / (dot(a, a) * dot(b, b)).sqrt();
    if cosine.is_finite() { cosine } else { 0.0 }
}
