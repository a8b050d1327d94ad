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
    fn language_model(&self, name: &str) -> Option<Model> {
        CATALOGUE.language_model(name).cloned()
    }

    /// Gets one of a model's files, checked against its hash. `report` hears how many bytes are
    /// done, and says whether to go on.
    async fn fetch(
        &self,
        model: &Model,
        file: &ModelFile,
        report: impl AsyncFnMut(u64) -> bool,
    ) -> Result<Self::File>;
}
