//! The texts on which people disagree, the worst first.

use seat_core::{Answer, Layer, Project, TextId};
use serde::{Deserialize, Serialize};

use crate::words::Words;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Disputes {
    /// Settled ones too, so that settling a text does not move it.
    pub texts: Vec<TextId>,
    pub settled: usize,
}

impl Disputes {
    /// In one layer, or in all that are switched on. Ties keep the project's order.
    pub fn of(project: &Project, layer: Option<Layer>) -> Self {
        let layers = Vec::from_iter(
            project
                .layers()
                .filter(|&one| layer.is_none_or(|only| only == one)),
        );
        let mut ranked = Vec::new();
        let mut settled = 0;
        for text in project.texts().ids() {
            let mut disputed = layers.clone();
            disputed.retain(|&layer| project.is_disputed(text, layer));
            if !disputed.is_empty() {
                let distances = disputed
                    .iter()
                    .map(|&layer| disagreement(project, text, layer));
                ranked.push((distances.sum::<f64>(), text));
                let is_open = |&layer| project.needs_settling(text, layer);
                settled += usize::from(!disputed.iter().any(is_open));
            }
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        Self {
            texts: ranked.into_iter().map(|(_, text)| text).collect(),
            settled,
        }
    }
}

/// The mean Jaccard distance between two people's answers: 0 if all are alike, and 1 if no two
/// have anything in common. Labels count with their parents, and premises by their words.
fn disagreement(project: &Project, text: TextId, layer: Layer) -> f64 {
    let content = project.texts().get(text).map_or("", |text| &text.content);
    let words = (layer == Layer::Arguments).then(|| Words::of(content));
    let marks = |answer: &Answer| {
        let mut marks: Vec<u64> = match &words {
            Some(words) => (answer.premises().chunks(1))
                // A paraphrase has no words in the text, but is not nothing.
                .flat_map(|premise| words.in_premises(premise).unwrap_or(vec![usize::MAX]))
                .map(|place| place as u64)
                .collect(),
            None => (answer.labels().iter())
                .flat_map(|&label| project.codebook().lineage(label))
                .map(|label| label.0)
                .collect(),
        };
        marks.sort_unstable();
        marks.dedup();
        marks
    };
    let answers = Vec::from_iter(project.given_answers(text, layer).iter().map(marks));
    let (mut sum, mut pairs) = (0.0, 0.0_f64);
    for (index, one) in answers.iter().enumerate() {
        for other in &answers[..index] {
            let both = (one.iter().filter(|mark| other.binary_search(mark).is_ok())).count();
            let either = one.len() + other.len() - both;
            sum += (either - both) as f64 / either.max(1) as f64;
            pairs += 1.0;
        }
    }
    sum / pairs.max(1.0)
}
