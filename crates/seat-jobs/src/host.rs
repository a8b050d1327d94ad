use seat_engine::checkpoint::ByteSource;
use seat_protocol::Event;
use seat_protocol::catalogue::{CATALOGUE, Model, ModelFile};

use crate::Result;

/// What differs between front ends.
pub trait Host {
    type File: ByteSource;

    fn send(&self, event: Event);

    /// Lets new requests reach the queue.
    async fn pause(&self);

    /// The model that [`EngineChoice::model`](seat_protocol::EngineChoice) names.
    fn language_model(&self, name: &str) -> Option<&Model> {
        CATALOGUE.language_model(name)
    }

    /// Begins a sentence about the files that `fetch` gets.
    fn describe_copy(&self, model: &Model) -> String {
        format!("This site's copy of {}", model.title)
    }

    /// Gets one of a model's files, showing all its bytes, in order, to `inspect`.
    async fn fetch(
        &self,
        model: &Model,
        file: &ModelFile,
        inspect: impl AsyncFnMut(&[u8]) -> Result<()>,
    ) -> Result<Self::File>;
}
