//! The command line of `seat score`.

use std::path::PathBuf;

use clap::Args;
use seat_core::Level;
use seat_study::{Options, Rules};

use crate::arguments::{ModelOptions, one_of};

#[derive(Args)]
pub struct Score {
    #[command(flatten)]
    pub inputs: crate::sources::Sources,
    /// Files of replies, plain or gzipped, such as a run's shards. It may be repeated
    #[arg(long, required = true, num_args = 1.., value_name = "FILE")]
    pub replies: Vec<PathBuf>,
    /// `published` counts every mention as a vote, and keeps what is no label
    #[arg(long, default_value = "default", value_parser = one_of::<Rules>(&["default", "published"]))]
    rules: Rules,
    /// The votes that a label needs [default: as the run recorded, or a majority of the seeds]
    #[arg(long, value_name = "N")]
    votes: Option<usize>,
    /// Labels without a parent, or those without members [default: as the run recorded, or categories]
    #[arg(long, value_parser = one_of::<Level>(&["categories", "fine"]))]
    level: Option<Level>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Also write the table, the figures, tidy scores and a methods paragraph here
    #[arg(long, value_name = "FOLDER")]
    pub export: Option<PathBuf>,
    /// Also score the nearest-neighbour vote and Lens, which loads models
    #[arg(long)]
    pub baselines: bool,
    #[command(flatten, next_help_heading = "For --baselines")]
    pub model: ModelOptions,
    /// Keep the models' readings here, so that a later run need not read the same texts again
    #[arg(long, value_name = "FOLDER")]
    pub readings: Option<PathBuf>,
}

impl Score {
    pub fn options(&self) -> Options {
        Options {
            rules: self.rules,
            votes_needed: self.votes,
            level: self.level,
        }
    }
}
