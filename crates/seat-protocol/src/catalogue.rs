//! The models that the app knows, pinned by revision and hash. `./dev` reads the same file.

use std::sync::LazyLock;

use serde::Deserialize;

pub const DEFAULT_LANGUAGE_MODEL: &str = "smollm2-135m";

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../catalogue.json")).expect("the catalogue is valid")
});

#[derive(Debug, Deserialize)]
pub struct Catalogue {
    pub embedder: Model,
    pub language_models: Vec<Model>,
}

impl Catalogue {
    pub fn language_model(&self, name: &str) -> Option<&Model> {
        self.language_models.iter().find(|model| model.name == name)
    }
}

#[derive(Debug, Deserialize)]
pub struct Model {
    pub name: String,
    pub title: String,
    pub licence: String,
    /// `./dev serve` and `./dev dist` put it in the site's `models/` folder unasked.
    pub starter: bool,
    pub repository: String,
    pub revision: String,
    pub config: ModelFile,
    pub tokenizer: ModelFile,
    pub weights: ModelFile,
}

impl Model {
    /// Where a file lies below the hub's address, and below the site's `models/` folder.
    pub fn path(&self, file: &ModelFile) -> String {
        format!(
            "{}/resolve/{}/{}",
            self.repository, self.revision, file.name
        )
    }
}

#[derive(Debug, Deserialize)]
pub struct ModelFile {
    pub name: String,
    pub bytes: u64,
    pub sha256: String,
}
