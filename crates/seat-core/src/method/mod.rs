//! The paper's method: nearest annotated texts, a prompt, five samples, three votes.
//!
//! The caller runs the models. For a [`Task`] it embeds [`Task::texts_to_embed`], and then for
//! each target takes [`Task::examples`], builds [`Task::prompt`], draws [`SAMPLES`] answers from
//! [`Task::seed_for`], and hands them to [`Task::prediction`].

mod fingerprint;
mod from_project;
mod neighbours;
mod prediction;
mod prompt;
mod setting;
mod task;
mod templates;

pub use fingerprint::Fingerprint;
pub use from_project::TYPED_TEXT_ID;
pub use neighbours::{Example, nearest};
pub use prediction::{Prediction, SAMPLES, TEMPERATURE, TOP_P, VOTES_NEEDED, Vote};
pub use prompt::{Prompt, TooLong};
pub use setting::{Dimension, Dimensions, Setting, UnknownSetting};
pub use task::{MarkedText, Task};
pub use templates::{Part, Placeholder, TemplateError, Templates};
