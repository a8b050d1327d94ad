//! Finds a model's files: in a folder of the user's, in the cache, or else on the hub.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail};
use futures::executor::block_on;
use seat_core::EmbedderChoice;
use seat_engine::checkpoint::Gguf;
use seat_protocol::catalogue::{CATALOGUE, Model, ModelFile};
use seat_store::{Check, HUB, Step};

use crate::{arguments::NO_MODEL, http::Http, progress::Progress};

/// A model, and the folder that holds its files or will.
#[derive(Clone)]
pub struct LocalModel {
    pub model: Model,
    pub folder: PathBuf,
}

impl LocalModel {
    pub fn embedder(choice: EmbedderChoice) -> Result<Self> {
        Self::of_catalogue(CATALOGUE.embedder(choice))
    }

    /// Nothing for MiniLM alone.
    pub fn language_model(name: &str) -> Result<Option<Self>> {
        let path = Path::new(name);
        Ok(Some(match CATALOGUE.language_model(name) {
            Some(model) => Self::of_catalogue(model)?,
            None if name == NO_MODEL => return Ok(None),
            None if path.is_dir() => Self::of_folder(path)?,
            None if path.is_file() => Self::of_gguf(path)?,
            None => {
                let names: Vec<&str> = CATALOGUE
                    .language_models
                    .iter()
                    .map(|model| &*model.name)
                    .collect();
                bail!(
                    "“{name}” is not a model. Choose {}, {NO_MODEL}, a GGUF file, or a folder with config.json, tokenizer.json and model.safetensors.",
                    names.join(", ")
                )
            }
        }))
    }

    fn of_catalogue(model: &Model) -> Result<Self> {
        let folder = models_folder()?.join(model.folder());
        Ok(Self {
            model: model.clone(),
            folder,
        })
    }

    fn of_folder(folder: &Path) -> Result<Self> {
        let file = |name| describe(&folder.join(name));
        let chat = "tokenizer_config.json";
        let model = Model {
            config: Some(file("config.json")?),
            tokenizer: Some(file("tokenizer.json")?),
            tokenizer_config: (folder.join(chat).exists().then(|| file(chat))).transpose()?,
            weights: file("model.safetensors")?,
            ..named_after(folder)
        };
        Ok(Self {
            model,
            folder: folder.to_owned(),
        })
    }

    /// The header is checked first, since hashing a large file takes a while.
    fn of_gguf(path: &Path) -> Result<Self> {
        let open = || -> Result<_> {
            let file = File::open(path)?;
            let size = file.metadata()?.len();
            Ok(block_on(Gguf::open(file, size))?)
        };
        let model = Model {
            quantization: (open().with_context(|| path.display().to_string())?).quantization(),
            weights: describe(path)?,
            ..named_after(path)
        };
        Ok(Self {
            model,
            folder: path.parent().unwrap_or(path).to_owned(),
        })
    }

    pub fn download_if_missing(&self) -> Result<()> {
        let title = &self.model.title;
        let hub = env::var("HF_ENDPOINT").unwrap_or_else(|_| HUB.to_owned());
        for file in self.model.files() {
            if !self.folder.join(&file.name).exists() {
                let url = format!("{}/{}", hub.trim_end_matches('/'), self.model.path(file));
                (self.download(file, &url))
                    .with_context(|| format!("{title} could not be downloaded from {url}"))?;
            }
        }
        Ok(())
    }

    /// The file gets its name only once its hash is right. A later run goes on with the part.
    fn download(&self, file: &ModelFile, url: &str) -> Result<()> {
        let path = self.folder.join(&file.name);
        let part = self.folder.join(format!("{}.part", file.name));
        fs::create_dir_all(&self.folder)?;
        let mut partial = (File::options().read(true).write(true))
            .create(true)
            .truncate(false)
            .open(&part)?;
        // Shards of a study may start together.
        partial.lock()?;
        if path.exists() {
            return Ok(());
        }

        let doing = format!(
            "Downloading {} of {} ({:.1} MB)",
            file.name,
            self.model.title,
            file.bytes as f64 / 1e6
        );
        let mut progress = Progress::start(&doing, file.bytes as usize);
        let mut furthest = 0;
        let watch = async |Step { bytes, .. }| {
            progress.advance(bytes.saturating_sub(furthest) as usize);
            furthest = furthest.max(bytes);
            true
        };
        let mut source = Http::new(url);
        let ending = block_on(seat_store::download(file, &mut source, &mut partial, watch));
        if partial.metadata()?.len() == 0 {
            fs::remove_file(&part)?;
        }
        ending?;
        Ok(fs::rename(part, path)?)
    }
}

/// A study's record holds the name, so the folders above stay out of it.
fn named_after(path: &Path) -> Model {
    let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let name = path.file_name().or(whole.file_name()).unwrap_or_default();
    Model {
        name: name.to_string_lossy().into_owned(),
        title: path.display().to_string(),
        ..Model::default()
    }
}

fn describe(path: &Path) -> Result<ModelFile> {
    let read = async { Check::of(&mut File::open(path)?, &mut async |_| true).await };
    let check = block_on(read).map_err(|error| match error {
        seat_store::Error::Storage(cause) => anyhow!("{} cannot be read: {cause}", path.display()),
        other => other.into(),
    })?;
    Ok(ModelFile {
        name: path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        bytes: check.bytes,
        sha256: check.sha256(),
    })
}

/// The folder that `./dev` fills too.
fn models_folder() -> Result<PathBuf> {
    let variable = |name| {
        env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let caches = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let cache = || variable("SEAT_CACHE_DIR").or_else(|| Some(caches()?.join("seat-lens")));
    (variable("SEAT_MODELS_DIR").or_else(|| Some(cache()?.join("models"))))
        .context("There is no home folder to keep models in. Set SEAT_MODELS_DIR.")
}
