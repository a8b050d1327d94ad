//! What the page asks of a light worker about model files, and how any transfer reports.

use seat_protocol::catalogue::ModelFile;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// Each has a worker to itself, and ending that worker pauses it.
#[derive(Debug, Serialize, Deserialize)]
pub enum Transfer {
    /// Puts each file in the cache, from its address.
    Store(Vec<(ModelFile, String)>),
    /// Of the file at a `blob:` address.
    Hash(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum News {
    /// Over all files.
    Step(Step),
    /// With the SHA-256, if that was asked for.
    Ended(Result<Option<String>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub bytes: u64,
    /// These bytes were here already, and are only being hashed.
    pub is_checking: bool,
}

/// Hears each step, and says whether to go on.
pub trait Watcher: AsyncFnMut(Step) -> bool {}
impl<F: AsyncFnMut(Step) -> bool> Watcher for F {}

impl Step {
    pub(crate) async fn tell(self, watch: &mut impl Watcher) -> Result<()> {
        watch(self).await.then_some(()).ok_or(Error::Stopped)
    }
}
