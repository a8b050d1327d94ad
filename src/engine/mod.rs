//! The page's side of the engine's worker: its jobs, their progress and their results.

mod activity;
mod client;
mod pace;
mod predictions;
mod predictor;
mod record;
mod run;
mod views;
pub mod wording;

pub use activity::{Activity, Failure};
pub use client::{Engine, Order, Outcome};
pub use pace::{Pace, Reading};
pub use predictions::{Found, Predictions};
pub use predictor::Predictor;
pub use record::StoredPrediction;
pub use run::{Run, weights_key};
pub use views::{FailureNotice, JobProgress, ScoringLink, failure_details};
