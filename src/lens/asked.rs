//! One component's standing question, and its latest answer.

use std::sync::Arc;

use leptos::prelude::*;
use seat_core::{ProjectId, reading::Reader};
use seat_learn::{Answer, Error, Query, Question};
use seat_light::{Analysis, Finding};

use super::LensClient;

#[derive(Debug, PartialEq)]
pub(super) struct Subject {
    pub project: ProjectId,
    pub inquiry: Inquiry,
}

#[derive(Debug, PartialEq)]
pub(super) enum Inquiry {
    Lens(Query, Question),
    Analysis(Analysis),
}

impl Subject {
    /// Whether an answer about one may stay on screen until the other's arrives.
    fn is_like(&self, other: &Self) -> bool {
        let is_same_question = match (&self.inquiry, &other.inquiry) {
            (
                Inquiry::Lens(ours, Question::Prediction { target: a, .. }),
                Inquiry::Lens(theirs, Question::Prediction { target: b, .. }),
            ) => ours == theirs && a == b,
            (Inquiry::Analysis(Analysis::Study(a)), Inquiry::Analysis(Analysis::Study(b))) => {
                a.is_like(b)
            }
            (
                Inquiry::Analysis(
                    a @ (Analysis::Outline(_) | Analysis::Round(_) | Analysis::Frequencies(_)),
                ),
                Inquiry::Analysis(b),
            ) => std::mem::discriminant(a) == std::mem::discriminant(b),
            (a, b) => a == b,
        };
        self.project == other.project && is_same_question
    }

    fn depends_on(&self, reader: Reader) -> bool {
        match &self.inquiry {
            Inquiry::Lens(query, question) => seat_light::depends_on(query, question, reader),
            Inquiry::Analysis(Analysis::Study(study)) => study.scoring.readers.contains(&reader),
            Inquiry::Analysis(_) => false,
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Outcome {
    Lens(Result<Arc<Answer>, Error>),
    Analysis(Arc<Finding>),
}

#[derive(Clone, Copy)]
pub struct Asked {
    client: LensClient,
    subject: Memo<Option<Arc<Subject>>>,
    /// With what it is about.
    latest: RwSignal<Option<(Arc<Subject>, Outcome)>>,
    /// `latest`, for as long as it suits the subject.
    answer: Memo<Option<Outcome>>,
    is_answered: Memo<bool>,
    is_outdated: RwSignal<bool>,
    fraction: RwSignal<Option<f64>>,
}

impl Asked {
    pub(super) fn new(client: LensClient, subject: Memo<Option<Arc<Subject>>>) -> Self {
        let latest = RwSignal::new(None::<(Arc<Subject>, Outcome)>);
        let answer = Memo::new(move |_| {
            let (subject, (answered, outcome)) = subject.get().zip(latest.get())?;
            let is_an_answer = !matches!(outcome, Outcome::Lens(Err(Error::Unread)));
            (is_an_answer && answered.is_like(&subject)).then_some(outcome)
        });
        Self {
            client,
            subject,
            latest,
            answer,
            is_answered: Memo::new(move |_| subject.get() == latest.get().map(|(about, _)| about)),
            is_outdated: RwSignal::new(false),
            fraction: RwSignal::new(None),
        }
    }

    /// The latest answer to the present question. It stays while that is answered anew, and while
    /// only a `what_if` differs. There is none while the texts are unread.
    pub fn answer(self) -> Option<Result<Arc<Answer>, Error>> {
        match self.answer.get()? {
            Outcome::Lens(answer) => Some(answer),
            Outcome::Analysis(_) => None,
        }
    }

    /// As [`Asked::answer`], for what was asked with [`LensClient::analyse`].
    pub fn finding(self) -> Option<Arc<Finding>> {
        match self.answer.get()? {
            Outcome::Analysis(finding) => Some(finding),
            Outcome::Lens(_) => None,
        }
    }

    /// Whether a newer answer is on its way, which it is while a model that it uses reads.
    pub fn is_pending(self) -> bool {
        self.awaits(Reader::MiniLm) || self.awaits(Reader::Llama)
    }

    /// As [`Asked::is_pending`], but for this reader's readings alone.
    pub fn awaits(self, reader: Reader) -> bool {
        let Some(subject) = self.subject.get().filter(|_| !self.client.has_failed()) else {
            return false;
        };
        !self.is_answered.get()
            || self.is_outdated.get()
            || (subject.depends_on(reader) && self.client.readers.is_reading(reader))
    }

    /// How much is done of a long answer that is being worked out.
    pub fn fraction(self) -> Option<f64> {
        self.fraction.get()
    }

    pub(super) fn settle(self, subject: Arc<Subject>, outcome: Outcome, is_outdated: bool) {
        self.latest.set(Some((subject, outcome)));
        self.is_outdated.set(is_outdated);
        self.fraction.set(None);
    }

    pub(super) fn outdate(self) {
        self.is_outdated.set(true);
    }

    pub(super) fn advance(self, fraction: Option<f64>) {
        self.fraction.set(fraction);
    }
}
