//! Every text's outcome under every method, and what can be asked of them.

mod baselines;
mod comparing;
mod details;
mod figures;
mod sheet;
mod table;
mod vocabulary;

use std::collections::{BTreeSet, HashMap, HashSet};

use seat_core::{
    AnnotatorId, Level, Project,
    method::{Setting, Task},
    study::{Design, Plan, Record, Trial},
};
use serde::{Deserialize, Serialize};

use self::{sheet::Sheet, vocabulary::Vocabulary};
use crate::{Method, Options, Person, Rules};

/// A run's replies, read and voted on. It holds no reference to the project or the trials.
#[derive(Clone)]
pub struct Scored {
    rules: Rules,
    level: Level,
    seeds: Vec<u32>,
    votes_needed: usize,
    record: Option<Record>,
    is_stale: bool,
    annotators: Vec<Person>,
    absent_annotators: Vec<String>,
    lens_readers: String,
    vocabulary: Vocabulary,
    /// In the table's order, each with a sheet for every annotator.
    methods: Vec<(Method, Vec<Sheet>)>,
}

/// The messages are shown to users.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScoreError {
    #[error("The votes needed must be from 1 to the number of seeds, {0}.")]
    Votes(usize),
    #[error("The run asked for categories, so it cannot be scored on fine values.")]
    TooFine,
    #[error("There are no replies for anyone in this project.")]
    NoReplies,
}

impl Scored {
    /// What is expected is the record's plan. Without one, it is every setting, annotator and seed
    /// of the trials, on every text to which that person gave values.
    pub fn new(
        project: &Project,
        record: Option<&Record>,
        trials: &[Trial],
        options: Options,
    ) -> Result<Self, ScoreError> {
        let mut design = record.map_or_else(
            || implied_design(project, trials, options),
            |record| record.design.clone(),
        );
        (design.annotators).retain(|&person| project.annotators().get(person).is_some());
        if design.annotators.is_empty() || design.seeds.is_empty() {
            return Err(ScoreError::NoReplies);
        }
        let level = options.level_for(record);
        if (design.level, level) == (Level::Categories, Level::Fine) {
            return Err(ScoreError::TooFine);
        }
        let votes_needed = options.votes_needed.unwrap_or(design.votes_needed);
        if !(1..=design.seeds.len()).contains(&votes_needed) {
            return Err(ScoreError::Votes(design.seeds.len()));
        }
        let person = |id| {
            let name = project.annotators().get(id)?.name.clone();
            Some(Person { id, name })
        };
        let task = |person| Task::at_level(project, person, Setting::ZERO_SHOT, level);
        let absent = (project.annotators().ids())
            .filter(|person| record.is_none() && !design.annotators.contains(person))
            .filter(|&person| !task(person).with_labelled_targets().targets.is_empty());
        let mut scored = Self {
            rules: options.rules,
            level,
            seeds: design.seeds.clone(),
            votes_needed,
            record: record.cloned(),
            is_stale: record.is_some_and(|record| record.is_stale(project)),
            annotators: design
                .annotators
                .iter()
                .copied()
                .filter_map(person)
                .collect(),
            absent_annotators: absent.filter_map(person).map(|one| one.name).collect(),
            vocabulary: Vocabulary::new(project.codebook(), options.rules, design.level, level),
            lens_readers: String::new(),
            methods: Vec::new(),
        };

        let planned = planned_rows(project, &design);
        let mut tried = HashMap::<_, HashMap<usize, usize>>::new();
        for (index, Trial { key, .. }) in trials.iter().enumerate() {
            let row = project.texts().index_of(key.text);
            (tried.entry((key.setting, key.annotator)).or_default()).extend(row.zip(Some(index)));
        }
        let settings = Vec::from_iter(Setting::every().filter(|one| design.settings.contains(one)));
        let mut methods = Vec::from_iter(settings.iter().map(|&one| (one.into(), Vec::new())));
        for &person in &design.annotators {
            let texts = scored.listed(&task(person), &planned, person, design.text_limit);
            for (&setting, (_, sheets)) in settings.iter().zip(&mut methods) {
                let tried = tried.remove(&(setting, person)).unwrap_or_default();
                sheets.push(scored.sheet(&texts, tried, trials));
            }
        }
        Ok(Self { methods, ..scored })
    }

    pub fn annotators(&self) -> &[Person] {
        &self.annotators
    }

    pub fn level(&self) -> Level {
        self.level
    }

    fn sheets(&self, method: Method) -> Option<&[Sheet]> {
        let (_, sheets) = self.methods.iter().find(|(other, _)| *other == method)?;
        Some(sheets)
    }

    fn settings(&self) -> impl Iterator<Item = (Setting, &[Sheet])> {
        (self.methods.iter()).filter_map(|(method, sheets)| Some((method.setting()?, &sheets[..])))
    }
}

fn implied_design(project: &Project, trials: &[Trial], options: Options) -> Design {
    let people: HashSet<_> = trials.iter().map(|trial| trial.key.annotator).collect();
    let settings: HashSet<_> = trials.iter().map(|trial| trial.key.setting).collect();
    let replies = trials.iter().flat_map(|trial| &trial.replies);
    let seeds: BTreeSet<_> = replies.map(|reply| reply.seed).collect();
    let annotators = (project.annotators().ids()).filter(|person| people.contains(person));
    Design {
        settings: settings.into_iter().collect(),
        votes_needed: seeds.len() / 2 + 1,
        seeds: seeds.into_iter().collect(),
        level: options.level_for(None),
        ..Design::published(annotators.collect())
    }
}

/// Whose values the design predicts in which rows, which is the same for all of its settings.
fn planned_rows(project: &Project, design: &Design) -> BTreeSet<(usize, AnnotatorId)> {
    let one_setting = Design {
        settings: vec![Setting::ZERO_SHOT],
        level: design.level,
        text_limit: design.text_limit,
        ..Design::published(design.annotators.clone())
    };
    let keys = Plan::new(project, one_setting).map_or(Vec::new(), |plan| plan.trials());
    (keys.into_iter())
        .filter_map(|key| Some((project.texts().index_of(key.text)?, key.annotator)))
        .collect()
}
