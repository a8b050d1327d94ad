//! What scoring gives. These types hold no logic, since the page links them.
//!
//! Wherever a list has an entry for each annotator, it is in the order of [`Report::annotators`].

mod caveats;
mod cell;
mod figure;
mod method;

pub(crate) use caveats::STALE;
pub use cell::{CellId, CellText, CellTexts, LabelScore, Named, ReadReply, TextStatus, Votes};
pub use figure::{Bar, Figure, Figures};
pub use method::{Baseline, Method, Options, Rules, shots_name, shown_name};
use seat_core::{
    AnnotatorId, Level,
    method::Setting,
    scoring::{FEWEST_TEXTS_TO_JUDGE, Interval},
    study::Record,
};
use serde::{Deserialize, Serialize};

/// A difference is significant if its corrected p is at most this.
pub const SIGNIFICANCE: f64 = 0.05;
pub const BOOTSTRAP_RESAMPLES: usize = 2_000;
/// The smallest p is then 0.0001, which Holm's correction for all 39 settings leaves significant.
pub const SIGN_FLIPS: usize = 9_999;
/// Fewer texts get no interval and no test.
pub const FEWEST_TEXTS: usize = FEWEST_TEXTS_TO_JUDGE;
/// To follow "a" in a sentence.
pub const TEST_NAME: &str =
    "two-sided paired sign-flip permutation test over texts, with Holm's correction";

/// A study's scores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub rules: Rules,
    pub level: Level,
    /// How many labels there are at that level.
    pub labels: usize,
    /// Each text needs a reply for each.
    pub seeds: Vec<u32>,
    pub votes_needed: usize,
    /// Absent if the replies do not say how they were run.
    pub record: Option<Record>,
    /// The annotations are no longer those that the run saw.
    pub is_stale: bool,
    pub annotators: Vec<Person>,
    /// Those of the project who gave values, and have no part in a file without a record.
    pub absent_annotators: Vec<String>,
    /// The different texts that are scored in any cell.
    pub texts: usize,
    /// Table 3: the settings in the paper's order, then its controls, then the baselines.
    pub rows: Vec<Row>,
    /// What read the texts for Lens, in words.
    pub lens_readers: String,
    /// Those whose two settings are both present.
    pub contrasts: Vec<Contrast>,
    pub figures: Figures,
    /// Summed over all settings and annotators.
    pub counts: Counts,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: AnnotatorId,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub method: Method,
    pub annotators: Vec<Cell>,
    /// Its scores are means over the annotators who have any, and its counts are sums.
    pub mean: Cell,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// Absent if no text could be scored.
    pub scores: Option<F1>,
    pub standing: Standing,
    /// This cell less the best setting's in its column. Absent for the best itself.
    pub against_best: Option<Difference>,
    pub counts: Counts,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct F1 {
    /// The mean of each text's F1: the paper's score, and the one that is tested.
    pub text: Estimate,
    pub micro: Estimate,
    pub macro_: Estimate,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    /// 95%, by a percentile bootstrap over texts. Absent below [`FEWEST_TEXTS`].
    pub interval: Option<Interval>,
}

/// Against the best setting of the same annotator, or of the mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// Bold. It has the highest text F1 of the complete settings, or of all if none is complete.
    /// A baseline is never the best.
    Best,
    /// Underlined: not significantly different.
    Tied,
    Worse,
    /// Significantly so, which only a baseline or an incomplete cell can be.
    Better,
    /// It shares fewer than [`FEWEST_TEXTS`] with the best.
    Untested,
}

/// Between two methods in text F1, on the texts that both have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub estimate: Estimate,
    pub texts: usize,
    /// Corrected. One family is a column's settings, one its baselines, and one its contrasts.
    /// Absent below [`FEWEST_TEXTS`].
    pub p: Option<f64>,
}

/// `setting` minus `against`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contrast {
    pub setting: Setting,
    pub against: Setting,
    /// Absent where the two share no text.
    pub annotators: Vec<Option<Difference>>,
    pub mean: Option<Difference>,
    /// Neither setting lacks a reply.
    pub is_complete: bool,
}

/// A text counts once for each annotator and setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// Texts in the score.
    pub scored: usize,
    /// Texts left out, since they lack the reply of at least one seed.
    pub missing_texts: usize,
    /// The replies that those texts lack.
    pub missing_replies: usize,
    /// Texts left out, since they are too long for the model.
    pub too_long: usize,
    /// Texts left out, since their values were given with a suggestion on screen.
    pub assisted: usize,
    /// Texts with replies that are left out, since the person gave them no values at this level.
    pub unlabelled: usize,
    /// The labels predicted for the scored texts. The counts that follow are of those texts too.
    pub predicted: usize,
    /// The labels that the person gave.
    pub given: usize,
    pub replies: usize,
    /// Replies with no closed list, which cast no vote.
    pub unclosed: usize,
    /// The items of all lists.
    pub mentions: usize,
    /// The items that are no label.
    pub off_list: usize,
}

impl Counts {
    pub fn is_complete(&self) -> bool {
        self.missing_texts == 0
    }

    /// The mean number of labels that were predicted for a text, and that the person gave it.
    pub fn list_lengths(&self) -> Option<[f64; 2]> {
        let mean = |labels| labels as f64 / self.scored as f64;
        (self.scored > 0).then(|| [self.predicted, self.given].map(mean))
    }
}

impl std::iter::Sum for Counts {
    fn sum<All: Iterator<Item = Self>>(all: All) -> Self {
        all.fold(Self::default(), |sum, one| Self {
            scored: sum.scored + one.scored,
            missing_texts: sum.missing_texts + one.missing_texts,
            missing_replies: sum.missing_replies + one.missing_replies,
            too_long: sum.too_long + one.too_long,
            assisted: sum.assisted + one.assisted,
            unlabelled: sum.unlabelled + one.unlabelled,
            predicted: sum.predicted + one.predicted,
            given: sum.given + one.given,
            replies: sum.replies + one.replies,
            unclosed: sum.unclosed + one.unclosed,
            mentions: sum.mentions + one.mentions,
            off_list: sum.off_list + one.off_list,
        })
    }
}

impl Report {
    pub fn row(&self, method: impl Into<Method>) -> Option<&Row> {
        let method = method.into();
        self.rows.iter().find(|row| row.method == method)
    }
}

impl Row {
    /// Each annotator's, and then the mean.
    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.annotators.iter().chain([&self.mean])
    }
}
