use seat_engine::checkpoint::ByteSource;
use seat_protocol::Event;
use seat_protocol::catalogue::{Model, ModelFile};

use crate::Result;

/// What differs between front ends.
pub trait Host {
    type File: ByteSource;

    fn send(&self, event: Event);

    /// Lets new requests reach the queue.
    async fn pause(&self);

    /// Gets one of a model's files, showing all its bytes, in order, to `inspect`.
    async fn fetch(
        &self,
        model: &Model,
        file: &ModelFile,
        inspect: impl AsyncFnMut(&[u8]) -> Result<()>,
    ) -> Result<Self::File>;
}
