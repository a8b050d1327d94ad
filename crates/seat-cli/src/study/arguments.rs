//! The options of `seat study`, and the design that they stand for.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use seat_core::{
    AnnotatorId, Level,
    method::{Setting, Templates, UnknownSetting},
    study::{Decoding, Design, Shard},
};

use crate::arguments::{ModelOptions, one_of};

#[derive(Args)]
pub struct Study {
    #[command(flatten)]
    pub inputs: crate::sources::Sources,
    /// The replies file, gzipped if its name ends in .gz. A run that was cut short goes on in it
    #[arg(
        short,
        long,
        value_name = "REPLIES",
        required_unless_present = "dry_run"
    )]
    pub output: Option<PathBuf>,
    /// Such as ZS,FS-5-all,FS-5-values,FS-5-all-novalues. `paper` is its 21, and `controls` their 6
    /// controls [default: paper]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = settings)]
    settings: Vec<Vec<Setting>>,
    /// ZS, and FS-5-all with its controls, on the first ten texts. With a small model, add
    /// --constrained --templates repeating
    #[arg(long, conflicts_with = "settings")]
    quick: bool,
    /// Predict only the first N labelled texts. Examples still come from all
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// Whose labels to predict. It may be repeated [default: everyone]
    #[arg(long = "annotator", value_name = "NAME")]
    pub annotators: Vec<String>,
    /// The seeds themselves, not how many. Each gives one reply [default: 0,1,2,3,4]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    seeds: Vec<u32>,
    /// How many replies must name a value [default: more than half]
    #[arg(long, value_name = "N")]
    votes: Option<usize>,
    /// Value categories, or the values within them
    #[arg(long, default_value = "categories", value_parser = one_of::<Level>(&["categories", "fine"]))]
    level: Level,
    /// Put each prompt in the model's chat template
    #[arg(long)]
    chat_template: bool,
    /// Allow no reply but a list of the values
    #[arg(long)]
    constrained: bool,
    /// Whether examples show their values
    #[arg(long, value_name = "WHEN", default_value = "as-published")]
    example_values: ExampleValues,
    /// `published`, `repeating`, or a file of your own prompt templates
    #[arg(long, value_name = "TEMPLATES", default_value = "published")]
    templates: PathBuf,
    /// Run the I-th of N parts, counted from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    pub shard: Shard,
    /// Check everything, and print the size of the work and the templates, without running a model
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub model: ModelOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum ExampleValues {
    /// Only beside all four dimensions
    AsPublished,
    Always,
    Never,
}

impl Study {
    pub fn design(&self, annotators: Vec<AnnotatorId>) -> Result<Design> {
        let mut design = Design::published(annotators);
        if self.quick {
            design = design.quick();
        } else if !self.settings.is_empty() {
            design.settings = self.settings.concat();
        }
        let mut settings = Vec::new();
        for setting in design.settings {
            let setting = match self.example_values {
                ExampleValues::AsPublished => setting,
                ExampleValues::Always => setting.with_example_values(true),
                ExampleValues::Never => setting.with_example_values(false),
            };
            if !settings.contains(&setting) {
                settings.push(setting);
            }
        }
        if !self.seeds.is_empty() {
            design.seeds.clone_from(&self.seeds);
        }
        Ok(Design {
            settings,
            votes_needed: self.votes.unwrap_or(design.seeds.len() / 2 + 1),
            level: self.level,
            text_limit: self.first.or(design.text_limit),
            decoding: Decoding {
                chat_template: self.chat_template,
                constrained: self.constrained,
            },
            templates: self.templates()?,
            ..design
        })
    }

    fn templates(&self) -> Result<Templates> {
        let path = &self.templates;
        let read = || Ok::<_, anyhow::Error>(seat_formats::read_text(&fs::read(path)?)?.parse()?);
        match path.to_str() {
            Some("published") => Ok(Templates::published()),
            Some("repeating") => Ok(Templates::repeating()),
            _ => read().with_context(|| path.display().to_string()),
        }
    }
}

fn settings(name: &str) -> Result<Vec<Setting>, UnknownSetting> {
    Ok(match &*name.trim().to_lowercase() {
        "paper" | "all" => Setting::ALL.into(),
        "controls" => (Setting::ALL.into_iter().flat_map(Setting::controls)).collect(),
        _ => vec![name.trim().parse()?],
    })
}
