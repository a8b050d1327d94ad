//! The standing questions, and whose turn it is.

use std::collections::BTreeMap;

use seat_core::reading::Reader;
use seat_learn::{Answer, Error, Lens, Query, Question, Step, Work};
use seat_light::{Analysis, Event, Finding, QuestionId, StudyQuestion};
use seat_scope::send;

use crate::{
    analyses,
    clock::{Time, now},
    studies::Studies,
};

/// After an answer, a question rests for this many times as long as that took. A stream of
/// changes then costs a quarter of a core, and every answer that is begun is finished.
const REST: f64 = 3.0;
/// More often, a view would flicker as readings arrive.
const SHORTEST_REST: Time = 250.0;
const REPORT_INTERVAL: Time = 100.0;

pub enum Subject {
    Lens(Query, Question),
    Analysis(Analysis),
}

enum Outcome {
    Lens(Result<Answer, Error>),
    Analysis(Finding),
}

impl Subject {
    fn for_lens(&self) -> Option<(&Query, &Question)> {
        match self {
            Self::Lens(query, question) => Some((query, question)),
            Self::Analysis(_) => None,
        }
    }

    fn for_studies(&self) -> Option<&StudyQuestion> {
        match self {
            Self::Analysis(Analysis::Study(question)) => Some(question),
            _ => None,
        }
    }

    fn begin(&self, lens: &mut Lens, studies: &mut Studies) -> Work<Outcome> {
        match self {
            Self::Lens(query, question) => match lens.answer(query, question) {
                Ok(work) => work.map(|answer| Outcome::Lens(Ok(answer))),
                Err(error) => Work::ready(Outcome::Lens(Err(error))),
            },
            Self::Analysis(analysis) => {
                analyses::begin(analysis, lens, studies).map(Outcome::Analysis)
            }
        }
    }
}

struct Standing {
    subject: Subject,
    /// Something has changed since its latest answer was begun.
    is_outdated: bool,
    work: Option<Work<Outcome>>,
    /// On the answer under way.
    spent: Time,
    reported: Time,
    rests_until: Time,
}

#[derive(Default)]
pub struct Questions(BTreeMap<QuestionId, Standing>);

impl Questions {
    pub fn ask(&mut self, id: QuestionId, subject: Subject) {
        let standing = Standing {
            subject,
            is_outdated: true,
            work: None,
            spent: 0.0,
            reported: 0.0,
            rests_until: 0.0,
        };
        self.0.insert(id, standing);
    }

    pub fn withdraw(&mut self, id: QuestionId) {
        self.0.remove(&id);
    }

    /// The newest first.
    pub fn for_lens(&self) -> impl Iterator<Item = (&Query, &Question)> {
        (self.0.values().rev()).filter_map(|standing| standing.subject.for_lens())
    }

    pub fn for_studies(&self) -> impl Iterator<Item = &StudyQuestion> {
        (self.0.values()).filter_map(|standing| standing.subject.for_studies())
    }

    pub fn studies_changed(&mut self) {
        for (&id, standing) in &mut self.0 {
            if standing.subject.for_studies().is_some() {
                standing.outdate(id);
            }
        }
    }

    /// What the user is looking at follows their edit at once.
    pub fn project_changed(&mut self) {
        for (&id, standing) in &mut self.0 {
            standing.outdate(id);
            if standing.is_quick() {
                standing.rests_until = 0.0;
            }
        }
    }

    pub fn readings_changed(&mut self, reader: Reader) {
        for (&id, standing) in &mut self.0 {
            if let Subject::Lens(query, question) = &standing.subject
                && seat_light::depends_on(query, question, reader)
            {
                standing.outdate(id);
            }
        }
    }

    pub fn end_rests(&mut self) {
        (self.0.values_mut()).for_each(|standing| standing.rests_until = 0.0);
    }

    /// Takes one step, if a quick or a long question is due. The least served goes first.
    pub fn step(&mut self, lens: &mut Lens, studies: &mut Studies, is_quick: bool) -> bool {
        let due = (self.0.iter_mut().rev())
            .filter(|(_, standing)| standing.is_quick() == is_quick)
            .filter(|(_, standing)| standing.due().is_some_and(|due| due <= now()))
            .min_by(|(_, a), (_, b)| a.spent.total_cmp(&b.spent));
        due.map(|(&id, standing)| standing.step(id, lens, studies))
            .is_some()
    }

    pub fn next_due(&self) -> Option<Time> {
        self.0.values().filter_map(Standing::due).reduce(Time::min)
    }
}

impl Standing {
    fn is_quick(&self) -> bool {
        matches!(
            self.subject,
            Subject::Lens(_, Question::Prediction { .. } | Question::Profile)
        )
    }

    fn due(&self) -> Option<Time> {
        match self.work {
            Some(_) => Some(0.0),
            None => self.is_outdated.then_some(self.rests_until),
        }
    }

    fn outdate(&mut self, id: QuestionId) {
        if !std::mem::replace(&mut self.is_outdated, true) {
            send(&Event::Outdated(id));
        }
    }

    fn step(&mut self, id: QuestionId, lens: &mut Lens, studies: &mut Studies) {
        let start = now();
        let step = self.advance(lens, studies);
        let end = now();
        self.spent += end - start;
        let outcome = match step {
            Step::Going(fraction) => {
                if end - self.reported >= REPORT_INTERVAL {
                    self.reported = end;
                    send(&Event::Working { id, fraction });
                }
                return;
            }
            Step::Done(outcome) => outcome,
        };
        self.work = None;
        self.rests_until = end + SHORTEST_REST.max(REST * std::mem::take(&mut self.spent));
        let is_outdated = self.is_outdated;
        send(&match outcome {
            Outcome::Lens(answer) => Event::Answered {
                id,
                answer,
                is_outdated,
            },
            Outcome::Analysis(finding) => Event::Analysed {
                id,
                finding,
                is_outdated,
            },
        });
    }

    fn advance(&mut self, lens: &mut Lens, studies: &mut Studies) -> Step<Outcome> {
        let work = self.work.get_or_insert_with(|| {
            self.is_outdated = false;
            self.subject.begin(lens, studies)
        });
        work.step()
    }
}
