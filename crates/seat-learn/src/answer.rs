//! What Lens answers.

use seat_core::{LabelId, TextId, scoring::Report};
use serde::{Deserialize, Serialize};

use crate::Calibration;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Prediction(Prediction),
    Guesses(Guesses),
    Evaluation(Evaluation),
    Ablation(Vec<Ablated>),
    Curve(Vec<CurvePoint>),
    Profile(Profile),
    /// Texts that the person has not answered in this layer, the most informative first.
    MostInformative(Vec<TextId>),
}

/// Why there is no answer. The messages are shown to users.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Error {
    /// Passes by itself, once MiniLM has read what [`Lens::unread`](crate::Lens::unread) lists.
    #[error("The texts have not been read yet.")]
    Unread,
    #[error("This layer has no labels yet. They can be added while annotating.")]
    NoLabels,
    #[error("That text or person is no longer in this project.")]
    Missing,
    #[error(
        "This person has labelled no texts that can be scored. That takes an answer given with no \
         suggestion on screen and, for fine labels, more than a category."
    )]
    NothingToScore,
}

/// The prediction for one text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guess {
    /// The set with the best expected F1, likeliest first. It may hold labels under 50%.
    pub chosen: Vec<LabelId>,
    /// For every label at the query's level, in the codebook's order.
    pub probabilities: Vec<f32>,
    /// How many of the person's texts it rests on. With none, it is a general reading.
    pub learned_from: usize,
    /// Whether Llama's reading of this text went into it.
    pub used_llama: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub guess: Guess,
    /// One for each of the guess's probabilities.
    pub reasons: Vec<Reasons>,
}

/// The terms of one label's log-odds, which is their sum. Where a layer takes one label, the
/// probabilities are then scaled to add up to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reasons {
    pub label: LabelId,
    /// How readily the person gives this label to any text.
    pub habit: f32,
    /// How well the text's words fit the label's description.
    pub text: f32,
    /// How well the words of the person's marks on it fit that description.
    pub marks: f32,
    /// Other people's labels on this text. Zero but for `lens-team`.
    pub team: f32,
    /// The sum over the person's earlier texts, by their likeness in words and marks.
    pub earlier: f32,
    /// The largest terms of `earlier` that come from similar texts, for or against, largest first.
    pub strongest: Vec<Influence>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Influence {
    pub text: TextId,
    pub log_odds: f32,
    /// Whether the person gave that text this label.
    pub has_label: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guesses {
    /// What each guess's probabilities are of.
    pub labels: Vec<LabelId>,
    /// In the order asked, without texts that are gone or that MiniLM has not read.
    pub texts: Vec<(TextId, Guess)>,
}

/// The labels chosen for each of a person's texts, from their others.
pub type Guessed = Vec<(TextId, Vec<LabelId>)>;

/// Every labelled text, predicted from others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    pub report: Report,
    pub calibration: Calibration,
    pub base_rate_calibration: Calibration,
    pub guesses: Guesses,
    /// Absent if each text was left out by itself. Many texts are left out in this many parts.
    pub folds: Option<usize>,
    /// Texts not scored because a suggestion was on screen.
    pub assisted_left_out: usize,
}

/// The score with all inputs, or with some taken away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ablated {
    /// Such as "Everything" or "Without Llama".
    pub name: String,
    pub text_f1: f64,
    pub brier: f64,
}

/// Text F1 on other texts after learning from this many, as a mean over several draws.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurvePoint {
    pub labelled: usize,
    pub method: f64,
    pub base_rate: f64,
}

/// How often a person reads each label in texts. It needs no readings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub texts: usize,
    /// In the codebook's order, which for the paper's values is the Schwartz circle's.
    pub labels: Vec<Tendency>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tendency {
    pub label: LabelId,
    /// Of the person's texts.
    pub share: f64,
    /// Of other people's answers on those same texts, if there are any.
    pub others_share: Option<f64>,
}
