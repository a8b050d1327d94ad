//! Which predictions belong together.

use seat_core::{AnnotatorId, ProjectId, method::Setting, reading::Reader};
use seat_protocol::{EngineChoice, Quantization, catalogue::CATALOGUE};

/// Enough of a SHA-256 to tell a model's revisions apart.
const HASH_DIGITS: usize = 12;

/// One person, one setting and one pair of models. The device is no part of it: it changes
/// only the rounding.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub project: ProjectId,
    pub annotator: AnnotatorId,
    pub setting: Setting,
    pub model: String,
    pub quantization: Quantization,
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
        }
    }

    pub(super) fn key(&self, text_id: &str) -> String {
        let Self {
            annotator,
            setting,
            model,
            quantization,
            ..
        } = self;
        let [embedder, model] = Reader::ALL.map(|reader| weights_key(reader, model, *quantization));
        format!("{annotator}/{setting}/{embedder}/{model}/{text_id}")
    }
}

/// Names a reader's weights by hash, so that a catalogue update cannot revive their old results.
pub fn weights_key(reader: Reader, model: &str, quantization: Quantization) -> String {
    match reader {
        Reader::MiniLm => CATALOGUE.embedder.weights.sha256[..HASH_DIGITS].to_owned(),
        Reader::Llama => {
            let model = (CATALOGUE.language_model(model))
                .map_or(model, |model| &model.weights.sha256[..HASH_DIGITS]);
            format!("{model}/{quantization:?}")
        }
    }
}
