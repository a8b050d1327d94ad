//! The way in: a project, its readings, and the questions that they can answer.

use std::{
    collections::{HashSet, VecDeque},
    rc::Rc,
};

use seat_core::{
    PassageId, Project, Records, TextId,
    reading::{Passage, Reader, Reading},
};

use crate::{
    Ablated, Answer, CurvePlan, CurvePoint, Error, Evaluation, Focus, Guessed, Guesses, Method,
    Prediction, Profile, Query, Question, Target, WhatIf, Work, ablation,
    case::{Case, mark_layers},
    curve, evaluation, informative,
    learner::Learner,
    library::{Identity, Library},
    neighbours, profile, reasons, unread,
};

/// Enough for a team side by side.
const LEARNERS_KEPT: usize = 6;

pub struct Lens {
    library: Library,
    /// Dropped at every change, so an answer depends on the present state alone.
    learners: VecDeque<(Query, Rc<Learner>)>,
}

impl Lens {
    pub fn new(project: Project) -> Self {
        Self {
            library: Library::new(project),
            learners: VecDeque::new(),
        }
    }

    pub fn project(&self) -> &Project {
        &self.library.project
    }

    /// Takes in an edit.
    pub fn merge(&mut self, records: Records) {
        self.learners.clear();
        self.library.merge(records);
    }

    /// What a model has yet to read for `focus`, the most useful first.
    pub fn unread(&self, reader: Reader, focus: &Focus) -> Vec<Passage> {
        let is_unread = |passage| self.library.reading(reader, passage).is_none();
        unread::passages(&self.library, reader, focus, is_unread)
    }

    /// The readings worth keeping. Any other is of a typed text, or of something since removed.
    pub fn passages_in_use(&self, reader: Reader) -> HashSet<PassageId> {
        let passages = unread::passages(
            &self.library,
            reader,
            &Focus::everything(self.project()),
            |_| true,
        );
        passages.iter().map(Passage::id).collect()
    }

    pub fn add_readings(&mut self, reader: Reader, readings: impl IntoIterator<Item = Reading>) {
        self.learners.clear();
        self.library.add_readings(reader, readings);
    }

    /// For when another model is chosen, since the readings of two cannot be mixed.
    pub fn forget_readings(&mut self, reader: Reader) {
        self.learners.clear();
        self.library.forget_readings(reader);
    }

    pub fn answer(&mut self, query: &Query, question: &Question) -> Result<Work<Answer>, Error> {
        Ok(match question {
            Question::Prediction { target, what_if } => {
                Work::ready(Answer::Prediction(self.prediction(query, target, what_if)?))
            }
            Question::Guesses { texts } => self.guesses(query, texts)?.map(Answer::Guesses),
            Question::Evaluation => self.evaluation(query)?.map(Answer::Evaluation),
            Question::Ablation => self.ablation(query)?.map(Answer::Ablation),
            Question::Curve => self.curve(query, None)?.map(Answer::Curve),
            Question::Profile => Work::ready(Answer::Profile(self.profile(query))),
            Question::MostInformative { count } => Work::ready(Answer::MostInformative(
                self.most_informative(query, *count)?,
            )),
        })
    }

    /// It learns from every text of the person's but those with the target's wording.
    pub fn prediction(
        &mut self,
        query: &Query,
        target: &Target,
        what_if: &WhatIf,
    ) -> Result<Prediction, Error> {
        let learner = self.learner(query)?;
        let mut case = match target {
            Target::Text(text) => self.case(&learner, query, *text).ok_or(Error::Missing)?,
            Target::Typed(text) => Case::unmarked(&self.library, Identity::of(text)),
        };
        if !learner.can_read(&case) {
            return Err(Error::Unread);
        }
        let codebook = self.project().codebook();
        for layer in mark_layers(query.layer) {
            if let Some(labels) = what_if.get(&layer) {
                case.marks.insert(
                    layer,
                    labels
                        .iter()
                        .map(|&label| codebook.category_of(label))
                        .collect(),
                );
            }
        }
        Ok(reasons::explain(&learner, case))
    }

    /// A text that the person has labelled is predicted from their other texts.
    pub fn guesses(&mut self, query: &Query, texts: &[TextId]) -> Result<Work<Guesses>, Error> {
        let learner = self.learner(query)?;
        let (texts, cases): (Vec<TextId>, Vec<Case>) = (texts.iter())
            .filter_map(|&text| Some((text, self.case(&learner, query, text)?)))
            .filter(|(_, case)| learner.can_read(case))
            .unzip();
        let labels = learner.labels().ids.clone();
        Ok(learner.guesses(cases).map(move |guesses| Guesses {
            labels: labels.clone(),
            texts: texts.iter().copied().zip(guesses).collect(),
        }))
    }

    pub fn evaluation(&mut self, query: &Query) -> Result<Work<Evaluation>, Error> {
        evaluation::evaluate(self.learner(query)?.for_scoring(query.inputs))
    }

    /// A baseline, for every text that [`Lens::evaluation`] scores. It needs MiniLM's readings.
    pub fn neighbour_votes(&self, query: &Query) -> Result<Work<Guessed>, Error> {
        // It takes the person's texts and labels, and nothing that a fit would need.
        let method = Method::BaseRate;
        neighbours::votes(Learner::new(&self.library, &Query { method, ..*query })?)
    }

    pub fn ablation(&mut self, query: &Query) -> Result<Work<Vec<Ablated>>, Error> {
        ablation::ablate(&*self.learner(query)?)
    }

    /// Without a plan, one is made to suit the number of texts.
    pub fn curve(
        &mut self,
        query: &Query,
        plan: Option<CurvePlan>,
    ) -> Result<Work<Vec<CurvePoint>>, Error> {
        let learner = self.learner(query)?;
        let texts = evaluation::scorable(&learner)?.len();
        curve::curve(learner, plan.unwrap_or_else(|| CurvePlan::for_texts(texts)))
    }

    pub fn profile(&self, query: &Query) -> Profile {
        profile::profile(&self.library, query)
    }

    pub fn most_informative(&mut self, query: &Query, count: usize) -> Result<Vec<TextId>, Error> {
        let learner = self.learner(query)?;
        Ok(informative::most_informative(
            &self.library,
            &learner,
            query,
            count,
        ))
    }

    fn case(&self, learner: &Learner, query: &Query, text: TextId) -> Option<Case> {
        Case::of_text(&self.library, query, &learner.designer.team.members, text)
    }

    fn learner(&mut self, query: &Query) -> Result<Rc<Learner>, Error> {
        if let Some((_, learner)) = self.learners.iter().find(|(kept, _)| kept == query) {
            return Ok(learner.clone());
        }
        let learner = Rc::new(Learner::new(&self.library, query)?);
        self.learners.push_front((*query, learner.clone()));
        self.learners.truncate(LEARNERS_KEPT);
        Ok(learner)
    }
}
