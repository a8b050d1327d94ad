//! Texts and people that were removed from a project, and that no prompt may outlive.

use std::collections::BTreeSet;

use seat_core::{AnnotatorId, Project, TextId, study::Trial};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Withdrawn {
    texts: BTreeSet<TextId>,
    people: BTreeSet<AnnotatorId>,
}

impl Withdrawn {
    pub fn of(project: &Project) -> Self {
        Self {
            texts: project.texts().removed_ids().collect(),
            people: project.annotators().removed_ids().collect(),
        }
    }

    pub fn has_texts(&self) -> bool {
        !self.texts.is_empty()
    }

    pub fn are_named_by(&self, trial: &Trial) -> bool {
        let mut quoted = trial.examples.iter().chain([&trial.key.text]);
        self.people.contains(&trial.key.annotator) || quoted.any(|text| self.texts.contains(text))
    }

    pub fn without(&self, others: &Self) -> Self {
        Self {
            texts: &self.texts - &others.texts,
            people: &self.people - &others.people,
        }
    }

    pub fn extend(&mut self, others: Self) {
        self.texts.extend(others.texts);
        self.people.extend(others.people);
    }
}
