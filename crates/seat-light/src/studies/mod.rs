//! The runs whose results are on screen.

mod baselines;
pub mod files;

use std::collections::{HashMap, HashSet};

use seat_core::{
    Project,
    reading::Reader,
    study::{Record, Trial},
};
use seat_learn::{Lens, Query};
use seat_light::{HeldId, Scoring, StudyAnswer, StudyPart, StudyQuestion};
use seat_study::{
    Baseline, Options, ScoreError, Scored,
    export::{Export, Presentation, Results},
};

use self::baselines::Baselines;

#[derive(Default)]
pub struct Studies {
    runs: HashMap<HeldId, Held>,
    baselines: Baselines,
}

#[derive(Default)]
struct Held {
    record: Option<Record>,
    trials: Vec<Trial>,
    /// The latest, so that turning a cell's pages reads no reply again.
    scored: Option<(Options, Result<Scored, ScoreError>)>,
}

impl Studies {
    pub fn hold(&mut self, run: HeldId, record: Option<Record>) {
        let held = Held {
            record,
            ..Held::default()
        };
        self.runs.insert(run, held);
    }

    pub fn add_trials(&mut self, run: HeldId, trials: Vec<Trial>) {
        if let Some(held) = self.runs.get_mut(&run) {
            held.trials.extend(trials);
            held.scored = None;
        }
    }

    pub fn release(&mut self, run: HeldId) {
        self.runs.remove(&run);
    }

    pub fn project_changed(&mut self) {
        self.runs.values_mut().for_each(|held| held.scored = None);
        self.forget_baselines();
    }

    pub fn forget_baselines(&mut self) {
        self.baselines = Baselines::default();
    }

    /// Gives the queries whose readings the questions' baselines need.
    pub fn plan<'a>(
        &mut self,
        lens: &Lens,
        questions: impl Iterator<Item = &'a StudyQuestion>,
    ) -> Vec<Query> {
        let wanted = questions.flat_map(|question| self.queries(lens.project(), &question.scoring));
        let wanted = Vec::from_iter(wanted.flat_map(|(baseline, queries)| {
            queries.into_iter().map(move |query| (baseline, query))
        }));
        self.baselines.plan(lens, &wanted);
        wanted.into_iter().map(|(_, query)| query).collect()
    }

    pub fn has_work(&self) -> bool {
        self.baselines.has_work()
    }

    /// Works on a baseline, and says whether the questions are to be answered again.
    pub fn step(&mut self, lens: &mut Lens) -> bool {
        self.baselines.step(lens)
    }

    pub fn answer(
        &mut self,
        lens: &mut Lens,
        question: &StudyQuestion,
    ) -> Result<StudyAnswer, ScoreError> {
        let (scored, trials) = self.scored(lens, &question.scoring)?;
        let project = lens.project();
        Ok(match &question.part {
            StudyPart::Presentation => {
                StudyAnswer::Presentation(Box::new(Presentation::new(&scored.report(), project)))
            }
            StudyPart::Cell { cell, page } => StudyAnswer::Cell {
                labels: scored.label_scores(*cell),
                texts: scored.texts((project, trials), *cell, page.clone()),
            },
        })
    }

    fn write(
        &mut self,
        lens: &mut Lens,
        scoring: &Scoring,
        export: Export,
    ) -> Result<Vec<u8>, ScoreError> {
        let (scored, trials) = self.scored(lens, scoring)?;
        let results = Results {
            project: lens.project(),
            trials,
            scored,
            report: &scored.report(),
        };
        Ok(results.file(export))
    }

    /// With the baselines that are done.
    fn scored(
        &mut self,
        lens: &mut Lens,
        scoring: &Scoring,
    ) -> Result<(&Scored, &[Trial]), ScoreError> {
        let guessed = (self.queries(lens.project(), scoring).into_iter())
            .filter_map(|(one, queries)| Some((one, self.baselines.guessed(lens, one, &queries)?)));
        let guessed = Vec::from_iter(guessed);
        let (project, options) = (lens.project(), scoring.options);
        let held = (self.runs.get_mut(&scoring.run)).ok_or(ScoreError::NoReplies)?;
        let Held { record, trials, .. } = held;
        held.scored.take_if(|(earlier, _)| *earlier != options);
        let score = || {
            (
                options,
                Scored::new(project, record.as_ref(), trials, options),
            )
        };
        let (_, scored) = held.scored.get_or_insert_with(score);
        let scored = scored.as_mut().map_err(|error| *error)?;
        let uses_llama = scoring.readers.contains(&Reader::Llama);
        let model = uses_llama.then_some(&*scoring.language_model);
        scored.set_baselines(project, &guessed, project.embedder(), model);
        Ok((scored, trials))
    }

    /// For each baseline, a query for every annotator of the run.
    fn queries(&self, project: &Project, scoring: &Scoring) -> Vec<(Baseline, Vec<Query>)> {
        let Some(Held { record, trials, .. }) = self.runs.get(&scoring.run) else {
            return Vec::new();
        };
        let level = scoring.options.level_for(record.as_ref());
        let people: HashSet<_> = trials.iter().map(|trial| trial.key.annotator).collect();
        let people = || (project.annotators().ids()).filter(|person| people.contains(person));
        let uses_llama = scoring.readers.contains(&Reader::Llama);
        let queries = |one: Baseline| people().map(move |id| one.query(id, level, uses_llama));
        (scoring.baselines().map(|one| (one, queries(one).collect()))).collect()
    }
}
