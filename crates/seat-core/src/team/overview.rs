//! How far a team has come with what it was given.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{AnnotatorId, Progress, Project, Text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub coders: Vec<Standing>,
    /// The number of texts in each round.
    pub rounds: BTreeMap<u32, usize>,
    /// How many texts nobody was given.
    pub unassigned: usize,
    /// The names of the metadata that a coder's file may leave out.
    pub columns: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub coder: AnnotatorId,
    pub rounds: BTreeMap<u32, Progress>,
    /// Against all texts, for someone who was given none.
    pub overall: Progress,
    pub unsure: usize,
}

impl Overview {
    pub fn of(project: &Project) -> Self {
        let mut overview = Self::default();
        let mut unsure = BTreeMap::<_, usize>::new();
        for (id, text) in project.texts().iter() {
            let rounds = BTreeSet::from_iter(project.assignees(id).map(|(_, round)| round));
            overview.unassigned += usize::from(rounds.is_empty());
            for round in rounds {
                *overview.rounds.entry(round).or_default() += 1;
            }
            for (coder, remark) in project.remarks_on(id) {
                *unsure.entry(coder).or_default() += usize::from(remark.unsure);
            }
            overview.columns.extend(text.metadata.keys().cloned());
        }
        overview.columns.remove(Text::QUESTION_TEXT);
        for coder in project.annotators().ids() {
            let mut rounds = BTreeMap::<_, Progress>::new();
            for &text in project.assigned_texts(coder) {
                let round = project.round_of(text, coder).unwrap_or_default();
                let progress = rounds.entry(round).or_default();
                progress.total += 1;
                progress.finished += usize::from(project.is_finished(text, coder));
            }
            overview.coders.push(Standing {
                coder,
                rounds,
                overall: project.progress(coder),
                unsure: unsure.get(&coder).copied().unwrap_or_default(),
            });
        }
        overview
    }
}
