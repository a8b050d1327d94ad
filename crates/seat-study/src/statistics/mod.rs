//! Intervals and tests. All randomness is seeded, and the same in a browser and a shell.

mod bootstrap;
mod significance;

pub use bootstrap::{Resamples, Sampled};
pub use significance::{holm, sign_flip};
