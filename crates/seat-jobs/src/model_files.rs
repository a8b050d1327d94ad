//! A catalogue model's files, fetched and checked against their hashes.

use seat_engine::checkpoint::ByteSource;
use seat_protocol::Stage;
use seat_protocol::catalogue::{Model, ModelFile};
use sha2::{Digest, Sha256};

use crate::reporter::Reporter;
use crate::{Error, Host, Result};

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
        download.report().await?;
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
    /// Over all of the model's files.
    received: u64,
}

impl<H: Host> Download<'_, H> {
    async fn whole(&mut self, file: &Option<ModelFile>) -> Result<Option<Vec<u8>>> {
        let Some(file) = file else { return Ok(None) };
        let mut checked = self.checked(file).await?;
        Ok(Some(checked.read_at(0, file.bytes as usize).await?))
    }

    async fn checked(&mut self, file: &ModelFile) -> Result<H::File> {
        let (model, host) = (self.model, self.reporter.host);
        let corrupt = || Error::Corrupt {
            copy: host.describe_copy(model),
            file: file.name.clone(),
        };
        let end = self.received + file.bytes;
        let mut hash = Sha256::new();
        let inspect = async |bytes: &[u8]| {
            self.received += bytes.len() as u64;
            if self.received > end {
                return Err(corrupt());
            }
            hash.update(bytes);
            self.report().await
        };
        let fetched = host.fetch(model, file, inspect).await?;
        if format!("{:x}", hash.finalize()) == file.sha256 {
            Ok(fetched)
        } else {
            Err(corrupt())
        }
    }

    async fn report(&self) -> Result<()> {
        let total = self.model.bytes();
        let stage = Stage::Downloading {
            model: self.model.title.clone(),
        };
        Ok(self
            .reporter
            .progress(&stage, self.received as f64, total as f64)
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
