//! Which predictions belong together.

use seat_core::{AnnotatorId, EmbedderChoice, ProjectId, method::Setting, reading::Reader};
use seat_protocol::{EngineChoice, Quantization, catalogue::CATALOGUE};

use crate::models::language_model;

/// One person, one setting and one pair of models. The device is no part of it: it changes
/// only the rounding.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub project: ProjectId,
    pub annotator: AnnotatorId,
    pub setting: Setting,
    pub model: String,
    pub quantization: Quantization,
    pub embedder: EmbedderChoice,
}

impl Run {
    pub fn new(
        project: ProjectId,
        annotator: AnnotatorId,
        setting: Setting,
        choice: EngineChoice,
    ) -> Self {
        Self {
            project,
            annotator,
            setting,
            model: choice.model,
            quantization: choice.quantization,
            embedder: choice.embedder,
        }
    }

    pub(super) fn key(&self, text_id: &str) -> String {
        let Self {
            annotator,
            setting,
            model,
            quantization,
            embedder,
            ..
        } = self;
        let [embedder, model] =
            Reader::ALL.map(|reader| weights_key(reader, *embedder, model, *quantization));
        format!("{annotator}/{setting}/{embedder}/{model}/{text_id}")
    }
}

pub fn weights_key(
    reader: Reader,
    embedder: EmbedderChoice,
    model: &str,
    quantization: Quantization,
) -> String {
    let listed = match reader {
        Reader::MiniLm => Some(CATALOGUE.embedder(embedder).clone()),
        Reader::Llama => language_model(model),
    };
    listed.map_or_else(
        || model.to_owned(),
        |model| model.weights_key(reader, quantization),
    )
}
