//! The models that the app knows, pinned by revision and hash. `./dev` reads the same file.

use std::sync::LazyLock;

use seat_core::EmbedderChoice;
use seat_core::reading::Reader;
use seat_core::study::ModelRecord;
use serde::{Deserialize, Serialize};

use crate::{EngineChoice, Footprint, Quantization};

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

    pub fn models(&self) -> impl Iterator<Item = &Model> {
        let embedders = [&self.embedder, &self.multilingual_embedder];
        embedders.into_iter().chain(&self.language_models)
    }

    pub fn language_model(&self, name: &str) -> Option<&Model> {
        self.language_models.iter().find(|model| model.name == name)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub name: String,
    pub title: String,
    pub licence: String,
    pub terms: Option<Terms>,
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
    #[serde(default)]
    pub footprint: Footprint,
}

impl Model {
    /// A GGUF file of a person's own. Its name holds its hash, so two files of one name stay apart.
    pub fn of_file(weights: ModelFile) -> Self {
        Self {
            name: format!("{}@{:.HASH_DIGITS$}", weights.name, weights.sha256),
            title: weights.name.clone(),
            weights,
            ..Self::default()
        }
    }

    pub fn is_published(&self) -> bool {
        !self.repository.is_empty()
    }

    /// The choice has no effect on a model that comes quantized.
    pub fn held_as(&self, chosen: Quantization) -> Quantization {
        match self.quantization {
            Some(_) => Quantization::default(),
            None => chosen,
        }
    }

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
            Reader::Llama => format!("{hash}/{:?}", self.held_as(quantization)),
        }
    }
}

/// What a licence asks of those who offer the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub notice: String,
    pub licence_url: String,
    pub policy_url: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelFile {
    pub name: String,
    pub bytes: u64,
    pub sha256: String,
}
