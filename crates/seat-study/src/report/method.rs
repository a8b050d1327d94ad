//! What is scored, and how.

use std::fmt;

use seat_core::{
    Level,
    method::{Dimension, Dimensions, Setting},
    study::Record,
};
use serde::{Deserialize, Serialize};

/// How replies are scored. None of it needs another run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub rules: Rules,
    /// By default the record's, or else a majority of the seeds.
    pub votes_needed: Option<usize>,
    /// By default the record's, or else the categories.
    pub level: Option<Level>,
}

impl Options {
    pub fn level_for(self, record: Option<&Record>) -> Level {
        (self.level.or(record.map(|record| record.design.level))).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rules {
    /// A reply votes once for a label, and what is no label is dropped.
    #[default]
    Default,
    /// The authors': every mention is a vote, and what is no label can be a false positive.
    Published,
}

impl Rules {
    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Published => "published",
        }
    }
}

/// A row of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Method {
    Baseline(Baseline),
    Setting(Setting),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Baseline {
    BaseRate,
    Neighbours,
    Lens,
}

impl Baseline {
    pub const ALL: [Self; 3] = [Self::BaseRate, Self::Neighbours, Self::Lens];

    /// As written in files.
    pub fn key(self) -> &'static str {
        match self {
            Self::BaseRate => "base-rate",
            Self::Neighbours => "neighbours",
            Self::Lens => "lens",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::BaseRate => "Base rate",
            Self::Neighbours => "Nearest-neighbour vote",
            Self::Lens => "Lens",
        }
    }
}

impl Method {
    pub fn setting(self) -> Option<Setting> {
        match self {
            Self::Setting(setting) => Some(setting),
            Self::Baseline(_) => None,
        }
    }

    /// As written in files: `FS-10-all`, `base-rate`.
    pub fn key(self) -> String {
        match self {
            Self::Setting(setting) => setting.to_string(),
            Self::Baseline(baseline) => baseline.key().to_owned(),
        }
    }
}

/// For people: `FS-10-all`, `Base rate`.
impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Setting(setting) => setting.fmt(formatter),
            Self::Baseline(baseline) => formatter.write_str(baseline.title()),
        }
    }
}

impl From<Setting> for Method {
    fn from(setting: Setting) -> Self {
        Self::Setting(setting)
    }
}

impl From<Baseline> for Method {
    fn from(baseline: Baseline) -> Self {
        Self::Baseline(baseline)
    }
}

/// A setting's row in the paper's table: `Zero-shot`, `One-shot`, `Few-shot (5)`.
pub fn shots_name(setting: Setting) -> String {
    match setting.neighbours() {
        0 if setting == Setting::ZERO_SHOT => "Zero-shot".to_owned(),
        0 => "One-shot".to_owned(),
        others => format!("Few-shot ({})", others + 1),
    }
}

/// A setting's column in the paper's table: `Sentiment`, `All`, or for a control `Values alone`.
pub fn shown_name(setting: Setting) -> String {
    let dimensions = match setting.dimensions() {
        Dimensions::None if setting == Setting::ZERO_SHOT => return "Nothing".to_owned(),
        Dimensions::None => return "Values alone".to_owned(),
        Dimensions::Only(Dimension::Sentiment) => "Sentiment",
        Dimensions::Only(Dimension::Emotions) => "Emotion",
        Dimensions::Only(Dimension::Arguments) => "Argument",
        Dimensions::Only(Dimension::Topics) => "Topic",
        Dimensions::All => "All",
    };
    match setting.shows_example_values() {
        _ if Setting::ALL.contains(&setting) => dimensions.to_owned(),
        true => format!("{dimensions} with values"),
        false => format!("{dimensions} without values"),
    }
}
