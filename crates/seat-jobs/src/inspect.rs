//! What a GGUF file is, before any of its weights are read.

use seat_engine::checkpoint::Gguf;
use seat_protocol::catalogue::Model;
use seat_protocol::{Event, Footprint, JobId};

use crate::{Host, Result};

pub async fn inspect(id: JobId, model: &Model, host: &impl Host) -> Result<Event> {
    let file = host.fetch(model, &model.weights, async |_| true).await?;
    let file = Gguf::open(file, model.weights.bytes).await?;
    file.check_tokenizer()?;
    let mut footprint = Footprint {
        cache_bytes: file.cache_bytes(),
        ..Footprint::default()
    };
    for (parameters, packed_bytes) in file.matrices() {
        footprint.parameters += parameters;
        match packed_bytes {
            Some(bytes) => footprint.packed_bytes += bytes,
            None => footprint.float_parameters += parameters,
        }
    }
    Ok(Event::Inspected {
        id,
        quantization: file.quantization(),
        footprint,
    })
}
