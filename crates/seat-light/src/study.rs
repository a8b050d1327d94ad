//! The messages about a study's runs.

use std::ops::Range;

use seat_core::{
    Layer, Records, Stamps,
    method::Setting,
    reading::Reader,
    study::{Trial, Workload},
};
use seat_formats::export::{Format, Scope};
use seat_study::{
    Baseline, CellId, CellTexts, LabelScore, Options, Replies,
    export::{Export, Presentation},
};
use serde::{Deserialize, Serialize};

/// Names a run's trials in the worker. Chosen by the page.
pub type HeldId = u32;

/// What a design comes to, before it is run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub trials: usize,
    /// Those that are predicted for anyone.
    pub texts: usize,
    /// Those that someone gave a category without a fine value, where the design needs one.
    pub bare_texts: usize,
    /// The layers that its settings show, and that none of its annotators marked.
    pub unmarked: Vec<Layer>,
    pub workload: Workload,
    /// A prompt for each of its settings.
    pub samples: Vec<(Setting, String)>,
}

/// A run, and how to score it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scoring {
    pub run: HeldId,
    pub options: Options,
    /// What may read for the baselines. With neither reader, the base rate is the only one.
    pub readers: Vec<Reader>,
    /// The name of what reads as [`Reader::Llama`].
    pub language_model: String,
}

/// It is answered anew after every edit, trial and finished baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyQuestion {
    pub scoring: Scoring,
    pub part: StudyPart,
}

/// Each is answered by the [`StudyAnswer`] of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StudyPart {
    Presentation,
    Cell { cell: CellId, page: Range<usize> },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StudyAnswer {
    /// A baseline that needs readings has no row until they are all in.
    Presentation(Box<Presentation>),
    Cell {
        labels: Vec<LabelScore>,
        texts: CellTexts,
    },
}

impl StudyQuestion {
    /// Whether an answer to one may stay on screen until the other's arrives.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same_part = match (&self.part, &other.part) {
            (StudyPart::Cell { cell: a, .. }, StudyPart::Cell { cell: b, .. }) => a == b,
            (a, b) => a == b,
        };
        self.scoring.run == other.scoring.run && is_same_part
    }
}

impl Scoring {
    pub fn baselines(&self) -> impl Iterator<Item = Baseline> + use<> {
        let has_readings = self.readers.contains(&Reader::MiniLm);
        (Baseline::ALL.into_iter()).filter(move |&one| has_readings || one == Baseline::BaseRate)
    }
}

/// Done once. Files cross as `blob:` addresses, so the page never handles their bytes.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Errand {
    /// Each file's name and address.
    ReadReplies(Vec<(String, String)>),
    Write(Scoring, Export),
    Export(Format, Scope),
    WriteCodebook,
    ReadCodebook {
        name: String,
        address: String,
        stamps: Stamps,
    },
    /// One person's share of the project, with these columns of metadata.
    WriteShare(seat_core::AnnotatorId, Vec<String>),
    Import(crate::ImportErrand),
    Team(crate::TeamErrand),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrandNews {
    /// A few at a time, so that the page never has much to take in.
    Trials(Vec<Trial>),
    /// All else that the files hold. It follows the last trials.
    Read(Box<Replies>),
    /// What a codebook's sheet would change, in words and as an edit.
    Codebook {
        changes: Vec<String>,
        edit: Box<Records>,
    },
    /// What the user must know about the file that follows.
    Notes(Vec<String>),
    /// The file's address, which lasts until the next is written.
    Written(String),
    Import(crate::ImportNews),
    Team(crate::TeamNews),
    /// For the user.
    Failed(String),
}
