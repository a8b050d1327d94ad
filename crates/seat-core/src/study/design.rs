//! What a researcher chooses for a study.

use std::{collections::HashSet, hash::Hash};

use serde::{Deserialize, Serialize};

use super::MOST_REPLIES;
use crate::{
    AnnotatorId, Level,
    method::{SAMPLES, Setting, TemplateError, Templates, VOTES_NEEDED},
};

pub const MOST_SEEDS: usize = 50;

/// `Person` is an id within a project, and a name in a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design<Person = AnnotatorId> {
    pub annotators: Vec<Person>,
    pub settings: Vec<Setting>,
    /// Each prompt gets one reply for each.
    pub seeds: Vec<u32>,
    /// It matters only in scoring, so it can be changed after a run.
    pub votes_needed: usize,
    pub level: Level,
    /// Predicts only the first so many labelled texts. Examples still come from all.
    pub text_limit: Option<usize>,
    pub decoding: Decoding,
    pub templates: Templates,
}

/// The default is the paper's: plain completion and free sampling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decoding {
    /// The prompt is a user's turn in the model's own chat template.
    pub chat_template: bool,
    /// A reply can only be a list of distinct labels.
    pub constrained: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DesignError {
    #[error("Choose at least one {0}.")]
    NoneChosen(&'static str),
    #[error("The same {0} is chosen twice.")]
    Repeated(&'static str),
    #[error("A study has at most {MOST_SEEDS} seeds.")]
    TooManySeeds,
    #[error("The votes needed must be from 1 to the number of seeds, {0}.")]
    Votes(usize),
    #[error("An annotator of this study is no longer in the project.")]
    AnnotatorGone,
    #[error("There is nothing to predict: these annotators gave no text values at this level.")]
    NothingToPredict,
    #[error(
        "A study has at most {MOST_REPLIES} replies. Choose fewer settings, people, texts or seeds."
    )]
    TooManyReplies,
    #[error(transparent)]
    Template(#[from] TemplateError),
}

impl<Person> Design<Person> {
    /// The paper's 21 settings, run as its authors ran them.
    pub fn published(annotators: Vec<Person>) -> Self {
        Self {
            annotators,
            settings: Setting::ALL.to_vec(),
            seeds: (0..SAMPLES as u32).collect(),
            votes_needed: VOTES_NEEDED,
            level: Level::Categories,
            text_limit: None,
            decoding: Decoding::default(),
            templates: Templates::published(),
        }
    }

    /// The baseline, and the cheapest test of the paper's claim, on ten texts.
    pub fn quick(self) -> Self {
        let few_shot = Setting::FEWEST_EXAMPLES;
        let tested = [Setting::ZERO_SHOT, few_shot].into_iter();
        Self {
            settings: tested.chain(few_shot.controls()).collect(),
            text_limit: Some(10),
            ..self
        }
    }

    /// The same design, with its people given another way.
    pub fn with_annotators<Other>(self, annotators: Vec<Other>) -> Design<Other> {
        Design {
            annotators,
            settings: self.settings,
            seeds: self.seeds,
            votes_needed: self.votes_needed,
            level: self.level,
            text_limit: self.text_limit,
            decoding: self.decoding,
            templates: self.templates,
        }
    }
}

impl Design {
    /// All that can be checked without the project.
    pub fn check(&self) -> Result<(), DesignError> {
        check_choice(&self.annotators, "annotator")?;
        check_choice(&self.settings, "setting")?;
        check_choice(&self.seeds, "seed")?;
        if self.text_limit == Some(0) {
            return Err(DesignError::NoneChosen("text"));
        }
        if self.seeds.len() > MOST_SEEDS {
            return Err(DesignError::TooManySeeds);
        }
        if !(1..=self.seeds.len()).contains(&self.votes_needed) {
            return Err(DesignError::Votes(self.seeds.len()));
        }
        Ok(self.templates.check()?)
    }
}

fn check_choice<T: Eq + Hash>(chosen: &[T], what: &'static str) -> Result<(), DesignError> {
    match chosen.iter().collect::<HashSet<_>>().len() {
        0 => Err(DesignError::NoneChosen(what)),
        distinct if distinct < chosen.len() => Err(DesignError::Repeated(what)),
        _ => Ok(()),
    }
}
