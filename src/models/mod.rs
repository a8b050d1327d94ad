//! Which models this browser has, how it gets more, and which its device can hold.

mod capacity;
pub mod disk;
mod opening;
mod shelf;
mod solo;

pub use capacity::Capacity;
pub use opening::Opening;
use seat_protocol::catalogue::{CATALOGUE, Model};
pub use shelf::{Setback, Shelf, Whereabouts};
pub use solo::{Task, engine_job};

/// From the catalogue, or from disk.
pub fn language_model(name: &str) -> Option<Model> {
    (CATALOGUE.language_model(name).cloned()).or_else(|| disk::model(name))
}

pub fn language_models() -> Vec<Model> {
    [CATALOGUE.language_models.clone(), disk::models()].concat()
}

/// Whether a person's choice of quantization applies to it.
pub fn can_be_quantized(name: &str) -> bool {
    language_model(name).is_none_or(|model| model.quantization.is_none())
}
