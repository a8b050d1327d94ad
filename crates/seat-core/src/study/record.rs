//! How a run's replies came about.

use serde::{Deserialize, Serialize};

use super::{Design, Plan};
use crate::{
    AnnotatorId, EmbedderChoice, Project,
    method::{TEMPERATURE, TOP_P},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record<Person = AnnotatorId> {
    pub design: Design<Person>,
    pub model: ModelRecord,
    pub temperature: f32,
    pub top_p: f32,
    /// [`Plan::data_hash`] when the run began.
    pub data_hash: String,
    /// Of SEAT Lens.
    pub version: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelRecord {
    /// In the catalogue, or else of its folder.
    pub name: String,
    /// Of the weights' file.
    pub sha256: String,
    /// Such as `Q8_0`.
    pub quantization: String,
    /// What finds the examples.
    #[serde(default, skip_serializing_if = "EmbedderChoice::is_english")]
    pub embedder: EmbedderChoice,
    /// Of its weights.
    pub embedder_sha256: String,
}

impl Record {
    pub fn new(plan: &Plan, model: ModelRecord) -> Self {
        Self {
            design: plan.design().clone(),
            model,
            temperature: TEMPERATURE,
            top_p: TOP_P,
            data_hash: plan.data_hash(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
        }
    }

    /// Whether the project's annotations are no longer those that the run saw.
    pub fn is_stale(&self, project: &Project) -> bool {
        Plan::new(project, self.design.clone())
            .map_or(true, |plan| plan.data_hash() != self.data_hash)
    }

    /// Whether one prompt and seed give the same reply in both runs.
    pub fn draws_like(&self, other: &Self) -> bool {
        let conditions = |record: &Self| {
            let Self { design, model, .. } = record;
            // The grammar holds the labels, which an edited prompt need not list.
            let grammar = (design.decoding.constrained).then(|| record.data_hash.clone());
            let weights = (model.sha256.clone(), model.quantization.clone());
            let sampling = (record.temperature, record.top_p, design.decoding);
            (weights, sampling, grammar, record.version.clone())
        };
        conditions(self) == conditions(other)
    }
}

impl<Person> Record<Person> {
    /// The same record, with its people given another way.
    pub fn with_annotators<Other>(self, annotators: Vec<Other>) -> Record<Other> {
        Record {
            design: self.design.with_annotators(annotators),
            model: self.model,
            temperature: self.temperature,
            top_p: self.top_p,
            data_hash: self.data_hash,
            version: self.version,
        }
    }
}
