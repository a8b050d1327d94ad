//! The page's side of Lens. The light worker answers questions and says what they need read; the
//! page passes that to the engine, and the readings back.

mod asked;
mod client;
mod errands;
mod language;
mod readers;
mod status;

pub use asked::Asked;
pub use client::LensClient;
pub use errands::failure;
pub use language::{EmbedderSelect, LanguageOffer};
pub use status::{ReadingStatus, WorkerFailure};
