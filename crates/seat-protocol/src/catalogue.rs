//! The models that the app knows, pinned by revision and hash. `./dev` reads the same file.

use std::sync::LazyLock;

use seat_core::EmbedderChoice;
use seat_core::reading::Reader;
use seat_core::study::ModelRecord;
use serde::Deserialize;

use crate::{EngineChoice, Quantization};

/// Enough of a SHA-256 to tell a model's revisions apart.
const HASH_DIGITS: usize = 12;

pub const DEFAULT_LANGUAGE_MODEL: &str = "smollm2-135m";

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../catalogue.json")).expect("the catalogue is valid")
});

#[derive(Debug, Deserialize)]
pub struct Catalogue {
    embedder: Model,
    multilingual_embedder: Model,
    pub language_models: Vec<Model>,
}

impl Catalogue {
    pub fn embedder(&self, choice: EmbedderChoice) -> &Model {
        match choice {
            EmbedderChoice::English => &self.embedder,
            EmbedderChoice::Multilingual => &self.multilingual_embedder,
        }
    }

    pub fn language_model(&self, name: &str) -> Option<&Model> {
        self.language_models.iter().find(|model| model.name == name)
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Model {
    pub name: String,
    pub title: String,
    pub licence: String,
    /// `./dev serve` and `./dev dist` put it in the site's `models/` folder unasked.
    pub starter: bool,
    pub repository: String,
    pub revision: String,
    /// A GGUF file has these three within it.
    pub config: Option<ModelFile>,
    pub tokenizer: Option<ModelFile>,
    /// Holds the chat template.
    pub tokenizer_config: Option<ModelFile>,
    pub weights: ModelFile,
    /// Of weights that come quantized, and are held as they come.
    pub quantization: Option<String>,
}

impl Model {
    /// Where its files lie below the hub's address, and below the site's `models/` folder.
    pub fn folder(&self) -> String {
        format!("{}/resolve/{}", self.repository, self.revision)
    }

    pub fn path(&self, file: &ModelFile) -> String {
        format!("{}/{}", self.folder(), file.name)
    }

    pub fn files(&self) -> impl Iterator<Item = &ModelFile> {
        let small = [&self.config, &self.tokenizer, &self.tokenizer_config];
        small.into_iter().flatten().chain([&self.weights])
    }

    pub fn is_gguf(&self) -> bool {
        self.config.is_none()
    }

    pub fn bytes(&self) -> u64 {
        self.files().map(|file| file.bytes).sum()
    }

    /// What a study notes about the language model that it ran.
    pub fn record(&self, choice: &EngineChoice) -> ModelRecord {
        ModelRecord {
            name: self.name.clone(),
            sha256: self.weights.sha256.clone(),
            quantization: (self.quantization.clone())
                .unwrap_or_else(|| format!("{:?}", choice.quantization)),
            embedder: choice.embedder,
            embedder_sha256: CATALOGUE.embedder(choice.embedder).weights.sha256.clone(),
        }
    }

    /// Names the weights in caches by their hash, so that a catalogue update cannot revive their
    /// old results. MiniLM is never quantized.
    pub fn weights_key(&self, reader: Reader, quantization: Quantization) -> String {
        let hash = &self.weights.sha256[..HASH_DIGITS];
        match reader {
            Reader::MiniLm => hash.to_owned(),
            Reader::Llama => format!("{hash}/{quantization:?}"),
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct ModelFile {
    pub name: String,
    pub bytes: u64,
    pub sha256: String,
}
