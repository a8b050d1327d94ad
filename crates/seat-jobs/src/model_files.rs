//! A model's files, and the progress of fetching and reading them.

use seat_engine::checkpoint::ByteSource;
use seat_protocol::Stage;
use seat_protocol::catalogue::{Model, ModelFile};

use crate::reporter::Reporter;
use crate::{Host, Result};

/// The small files are empty where a model has none.
pub struct ModelFiles<'a, H: Host> {
    pub config: Vec<u8>,
    pub tokenizer: Vec<u8>,
    pub tokenizer_config: Option<Vec<u8>>,
    pub weights: ReportedReads<'a, H>,
}

impl<'a, H: Host> ModelFiles<'a, H> {
    pub async fn fetch(model: &Model, reporter: &'a Reporter<'a, H>) -> Result<Self> {
        let mut download = Download {
            model,
            reporter,
            received: 0,
        };
        download.report(0).await?;
        Ok(Self {
            config: download.whole(&model.config).await?.unwrap_or_default(),
            tokenizer: download.whole(&model.tokenizer).await?.unwrap_or_default(),
            tokenizer_config: download.whole(&model.tokenizer_config).await?,
            weights: ReportedReads {
                file: download.checked(&model.weights).await?,
                reporter,
                stage: Stage::Preparing {
                    model: model.title.clone(),
                },
                read: 0.0,
                size: model.weights.bytes as f64,
            },
        })
    }
}

struct Download<'a, H> {
    model: &'a Model,
    reporter: &'a Reporter<'a, H>,
    /// Of the files before this one.
    received: u64,
}

impl<H: Host> Download<'_, H> {
    async fn whole(&mut self, file: &Option<ModelFile>) -> Result<Option<Vec<u8>>> {
        let Some(file) = file else { return Ok(None) };
        let mut checked = self.checked(file).await?;
        Ok(Some(checked.read_at(0, file.bytes as usize).await?))
    }

    async fn checked(&mut self, file: &ModelFile) -> Result<H::File> {
        let report = async |bytes| self.report(bytes).await.is_ok();
        let fetched = self.reporter.host.fetch(self.model, file, report).await?;
        self.received += file.bytes;
        Ok(fetched)
    }

    async fn report(&self, bytes: u64) -> Result<()> {
        let total = self.model.bytes();
        let stage = Stage::Downloading {
            model: self.model.title.clone(),
        };
        Ok(self
            .reporter
            .progress(&stage, (self.received + bytes) as f64, total as f64)
            .await?)
    }
}

/// Loading reads each byte once, so the bytes read are its progress.
pub struct ReportedReads<'a, H: Host> {
    file: H::File,
    reporter: &'a Reporter<'a, H>,
    stage: Stage,
    read: f64,
    size: f64,
}

impl<H: Host> ByteSource for ReportedReads<'_, H> {
    async fn read_at(&mut self, offset: u64, length: usize) -> seat_engine::Result<Vec<u8>> {
        self.reporter
            .progress(&self.stage, self.read.min(self.size), self.size)
            .await?;
        self.read += length as f64;
        self.file.read_at(offset, length).await
    }
}
