//! How well predictions match a person's labels, beside what their habits alone would score.

mod base_rate;
mod bootstrap;
mod expected_f1;
mod f1;
mod report;

pub use base_rate::BaseRate;
pub use bootstrap::{Interval, mean_interval};
pub use expected_f1::{SetSizes, best_label_set};
pub use f1::{LabelSet, Outcome, Scores};
pub use report::{FEWEST_TEXTS_TO_JUDGE, Report, Verdict};
