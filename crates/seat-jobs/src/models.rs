//! The models on one device, loaded when first needed and kept for later jobs.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use seat_core::EmbedderChoice;
use seat_engine::checkpoint::{Gguf, Safetensors};
use seat_engine::{Device, Embedder, Format, LanguageModel, Precision};
use seat_protocol::catalogue::CATALOGUE;
use seat_protocol::{DeviceInfo, Quantization, Stage};

use crate::model_files::ModelFiles;
use crate::reporter::Reporter;
use crate::{Error, Host, Result};

/// Cancelling loses at most this many embeddings.
const TEXTS_AT_ONCE: usize = 256;

pub struct Models {
    pub device: Device,
    pub on_gpu: bool,
    embedder: Option<(Embedder, EmbedderChoice)>,
    /// By text. They outlast their model, since a study may take turns with another project.
    embeddings: BTreeMap<EmbedderChoice, HashMap<String, Vec<f32>>>,
    /// With its name and quantization.
    language_model: Option<(LanguageModel, (String, Quantization))>,
}

impl Models {
    /// Keeps what `loaded` has if it is on this device.
    pub fn on<'a>(loaded: &'a mut Option<Self>, device: Device, info: &DeviceInfo) -> &'a mut Self {
        let on_gpu = matches!(info, DeviceInfo::Gpu { .. });
        loaded.take_if(|models| models.on_gpu != on_gpu);
        let (embedder, embeddings, language_model) = Default::default();
        loaded.get_or_insert(Self {
            device,
            on_gpu,
            embedder,
            embeddings,
            language_model,
        })
    }

    pub async fn language_model(
        &mut self,
        reporter: &Reporter<'_, impl Host>,
    ) -> Result<&mut LanguageModel> {
        let choice = &reporter.entry.engine;
        let model = reporter.host.language_model(&choice.model);
        let model = &model.ok_or_else(|| Error::UnknownModel(choice.model.clone()))?;
        let quantization = model.held_as(choice.quantization);
        let too_large = (model.footprint.too_large_for_wasm(quantization))
            .filter(|_| cfg!(target_arch = "wasm32") && !self.on_gpu);
        if let Some(reason) = too_large {
            let title = model.title.clone();
            return Err(Error::TooLarge { title, reason });
        }
        let wanted = (choice.model.clone(), quantization);
        // Another model is dropped first, so that two are never in memory.
        let model = match self
            .language_model
            .take()
            .filter(|(_, loaded)| *loaded == wanted)
        {
            Some((model, _)) => model,
            None => {
                let files = ModelFiles::fetch(model, reporter).await?;
                let (size, format) = (model.weights.bytes, format(quantization));
                if model.is_gguf() {
                    let file = Gguf::open(files.weights, size).await?;
                    LanguageModel::load_gguf(&self.device, file, format).await?
                } else {
                    let weights = &mut Safetensors::open(files.weights, size).await?;
                    let (config, tokenizer) = (&files.config, &files.tokenizer);
                    (LanguageModel::load(&self.device, config, tokenizer, weights, format).await?)
                        .with_chat_template(files.tokenizer_config.as_deref())
                }
            }
        };
        Ok(&mut self.language_model.insert((model, wanted)).0)
    }

    /// One embedding for each text. Only those not seen before go through the model.
    pub async fn embed(
        &mut self,
        texts: &[&str],
        reporter: &Reporter<'_, impl Host>,
    ) -> Result<Vec<Vec<f32>>> {
        let choice = reporter.entry.engine.embedder;
        let seen = self.embeddings.entry(choice).or_default();
        let unseen = texts
            .iter()
            .copied()
            .filter(|&text| !seen.contains_key(text));
        let unseen = Vec::from_iter(BTreeSet::from_iter(unseen));
        for (index, batch) in unseen.chunks(TEXTS_AT_ONCE).enumerate() {
            let embedder = self.embedder(reporter).await?;
            let report = async |fraction: f64| {
                let done = (index * TEXTS_AT_ONCE) as f64 + (fraction * batch.len() as f64).round();
                reporter
                    .progress(&Stage::Reading, done, unseen.len() as f64)
                    .await
            };
            report(0.0).await?;
            let embeddings = embedder.embed(batch, Precision::Full, report).await?;
            (self.embeddings.entry(choice).or_default())
                .extend(batch.iter().map(|&text| text.to_owned()).zip(embeddings));
        }
        Ok(texts
            .iter()
            .map(|&text| self.embeddings[&choice][text].clone())
            .collect())
    }

    pub async fn embedder(&mut self, reporter: &Reporter<'_, impl Host>) -> Result<&mut Embedder> {
        let wanted = reporter.entry.engine.embedder;
        let embedder = match self.embedder.take().filter(|(_, loaded)| *loaded == wanted) {
            Some((embedder, _)) => embedder,
            None => {
                let model = CATALOGUE.embedder(wanted);
                let files = ModelFiles::fetch(model, reporter).await?;
                let weights = &mut Safetensors::open(files.weights, model.weights.bytes).await?;
                let (config, tokenizer) = (&files.config, &files.tokenizer);
                Embedder::load(
                    &self.device,
                    config,
                    tokenizer,
                    weights,
                    wanted.token_limit(),
                )
                .await?
            }
        };
        Ok(&mut self.embedder.insert((embedder, wanted)).0)
    }
}

pub fn format(quantization: Quantization) -> Format {
    match quantization {
        Quantization::F32 => Format::F32,
        Quantization::Q8_0 => Format::Q8_0,
        Quantization::Q4_0 => Format::Q4_0,
    }
}
