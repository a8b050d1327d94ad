//! The messages between the page and the light worker, which cross as JSON strings.
//!
//! The page links this file and its modules alone, so none of the worker's maths reaches it.

mod import;
mod study;
mod team;

use std::{borrow::Cow, collections::BTreeMap};

pub use import::{Batch, ImportErrand, ImportNews, Preview, Proposal};
use seat_agreement::frequencies;
use seat_core::{
    LabelId, PassageId, ProjectId, Records, TextId,
    browsing::{Column, Sight, TextFilter},
    reading::{Passage, Reader, Reading},
    study::{Design, Record, Trial},
};
use seat_learn::{Answer, Error, Query, Question};
use serde::{Deserialize, Serialize};
pub use study::{
    Errand, ErrandNews, HeldId, Outline, Scoring, StudyAnswer, StudyPart, StudyQuestion,
};
pub use team::{RoundOutline, TeamErrand, TeamNews};

/// Chosen by the page, and repeated in every event about that question.
pub type QuestionId = u32;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request<'a> {
    /// Comes first, and once: a worker serves one project. Without it, a worker only imports.
    Open {
        project: ProjectId,
        records: Records,
        /// How many times [`Request::Part`] follows. Other requests wait for the last.
        #[serde(default)]
        parts: usize,
    },
    Part(Records),
    /// In place of `Open`: the worker does this alone, and answers with [`seat_store::News`].
    Transfer(seat_store::Transfer),
    Merge(Cow<'a, Records>),
    /// Names the weights behind a reader's readings from now on, and loads those in the cache.
    UseModel {
        reader: Reader,
        model: String,
    },
    /// The question stands, and is answered anew after every change, until it is withdrawn.
    Ask {
        id: QuestionId,
        query: Query,
        question: Cow<'a, Question>,
    },
    /// It stands as a question does, and is answered anew after every edit.
    Analyse {
        id: QuestionId,
        analysis: Cow<'a, Analysis>,
    },
    Withdraw(QuestionId),
    AddReadings {
        reader: Reader,
        readings: Vec<Reading>,
    },
    /// The engine has dropped what it was told to [`Event::Read`], which must be ordered again.
    Reorder(Reader),
    /// Begins a run afresh, with no trials.
    Hold {
        run: HeldId,
        record: Option<Box<Record>>,
    },
    AddTrials {
        run: HeldId,
        trials: Cow<'a, [Trial]>,
    },
    Release(HeldId),
    Errand {
        id: QuestionId,
        errand: Errand,
    },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Answered {
        id: QuestionId,
        answer: Result<Answer, Error>,
        /// Something changed while it was worked out, so another follows.
        is_outdated: bool,
    },
    Analysed {
        id: QuestionId,
        finding: Finding,
        is_outdated: bool,
    },
    Errand {
        id: QuestionId,
        news: ErrandNews,
    },
    /// Another answer follows.
    Outdated(QuestionId),
    Working {
        id: QuestionId,
        fraction: f64,
    },
    /// For the engine, ahead of what it has been given before.
    Read {
        reader: Reader,
        /// With the ids that their readings will carry.
        passages: Vec<(PassageId, Passage)>,
    },
    /// Nothing that the engine has been given is needed any more.
    StopReading(Reader),
    Backlog {
        reader: Reader,
        backlog: Backlog,
    },
    /// The worker panicked or could not start, and must be replaced.
    Crashed {
        details: String,
    },
}

/// A question that is not for Lens. Each is answered by the [`Finding`] of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Analysis {
    Agreement(seat_agreement::Options),
    Study(StudyQuestion),
    Outline(Design),
    Stale(Box<Record>),
    LabelUses,
    Language,
    Team,
    Round(seat_core::Round),
    Disputes(Option<seat_core::Layer>),
    Columns,
    Texts(TextFilter, Sight),
    Frequencies(frequencies::Counting),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Agreement {
        tables: seat_agreement::Tables,
        csv: String,
    },
    Study(Result<StudyAnswer, seat_study::ScoreError>),
    /// An error is a message for the user.
    Outline(Result<Outline, String>),
    Stale(bool),
    LabelUses(BTreeMap<LabelId, usize>),
    /// Whether to offer the multilingual MiniLM.
    Language(bool),
    Team(seat_core::Overview),
    Round(RoundOutline),
    Disputes(seat_agreement::Disputes),
    Columns(Vec<(Column, Vec<String>)>),
    /// In the order of their ids, for looking up.
    Texts(Vec<TextId>),
    Frequencies(frequencies::Presentation),
}

/// The passages that the standing questions need from one reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backlog {
    /// Since none was last left.
    pub done: usize,
    pub left: usize,
}

/// The IndexedDB database that caches a project's readings. Deleting it loses no work.
pub fn readings_database(project: ProjectId) -> String {
    format!("seat-lens-readings/{project}")
}

/// Whether an answer can change when this reader reads more.
pub fn depends_on(query: &Query, question: &Question, reader: Reader) -> bool {
    match question {
        _ if query.method == seat_learn::Method::BaseRate => false,
        Question::Profile => false,
        Question::MostInformative { .. } => reader == Reader::MiniLm,
        _ => reader == Reader::MiniLm || query.inputs.llama,
    }
}

/// Whether merging these records can leave readings of words that must be erased.
pub fn withdraws_words(records: &Records) -> bool {
    records.texts().removed_ids().next().is_some()
        || records.annotators().removed_ids().next().is_some()
}
