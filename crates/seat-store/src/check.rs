//! Whether some bytes are a published file.

use std::io::Read;

use seat_protocol::catalogue::ModelFile;
use sha2::{Digest, Sha256};

use crate::{Error, Result, Step, Watcher};

const READ_BYTES: usize = 4 << 20;

/// The length and the hash of the bytes so far.
#[derive(Default)]
pub struct Check {
    pub bytes: u64,
    hash: Sha256,
}

impl Check {
    /// Takes in all that `source` holds.
    pub async fn of(source: &mut impl Read, watch: &mut impl Watcher) -> Result<Self> {
        let (mut check, mut buffer) = (Self::default(), vec![0; READ_BYTES]);
        while let length @ 1.. = source.read(&mut buffer)? {
            check.add(&buffer[..length]);
            check.step(true).tell(watch).await?;
        }
        Ok(check)
    }

    pub fn sha256(&self) -> String {
        format!("{:x}", self.hash.clone().finalize())
    }

    pub(crate) fn add(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len() as u64;
        self.hash.update(bytes);
    }

    pub(crate) fn step(&self, is_checking: bool) -> Step {
        let bytes = self.bytes;
        Step { bytes, is_checking }
    }

    pub(crate) fn against(&self, file: &ModelFile) -> Result<()> {
        (self.sha256() == file.sha256)
            .then_some(())
            .ok_or(Error::Corrupt)
    }
}

pub async fn check(file: &ModelFile, copy: &mut impl Read, mut watch: impl Watcher) -> Result<()> {
    Check::of(copy, &mut watch).await?.against(file)
}
