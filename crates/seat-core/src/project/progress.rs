//! How far an annotator has come.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{AnnotatorId, Answer, CellKey, Project, TextId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    NotSeen,
    Skipped,
    /// Includes "none applies".
    Labelled,
    Conflict,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub finished: usize,
    pub total: usize,
}

/// Counted on first use and then kept up to date, so that a click costs the same in any project.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    finished: BTreeMap<AnnotatorId, BTreeSet<TextId>>,
    conflicts: BTreeSet<CellKey>,
}

impl Tally {
    fn count(project: &Project) -> Self {
        let (mut tally, first_layer) = (Self::default(), project.layers().next());
        for (key, cell) in project.records().cells() {
            // A finished text has a cell in every layer, so one layer finds them all.
            if Some(key.layer) == first_layer || cell.heads().len() > 1 {
                tally.recount(project, key);
            }
        }
        tally
    }

    pub(super) fn recount(&mut self, project: &Project, key: CellKey) {
        let finished = self.finished.entry(key.annotator).or_default();
        if project.is_finished(key.text, key.annotator) {
            finished.insert(key.text);
        } else {
            finished.remove(&key.text);
        }
        if project.status(key) == Status::Conflict && project.uses_layer(key.layer) {
            self.conflicts.insert(key);
        } else {
            self.conflicts.remove(&key);
        }
    }
}

impl Project {
    pub fn status(&self, key: CellKey) -> Status {
        match self.answer(key) {
            None => Status::Conflict,
            Some(Answer::NotSeen) => Status::NotSeen,
            Some(Answer::Skipped) => Status::Skipped,
            Some(_) => Status::Labelled,
        }
    }

    /// Whether every layer that is on is labelled or skipped.
    pub fn is_finished(&self, text: TextId, annotator: AnnotatorId) -> bool {
        self.layers().all(|layer| {
            let status = self.status(CellKey {
                text,
                annotator,
                layer,
            });
            matches!(status, Status::Labelled | Status::Skipped)
        })
    }

    /// Against the texts that the person was given, or all texts if they were given none.
    pub fn progress(&self, annotator: AnnotatorId) -> Progress {
        let nothing = BTreeSet::new();
        let finished = self.tally().finished.get(&annotator).unwrap_or(&nothing);
        match self.assigned_texts(annotator) {
            [] => Progress {
                finished: finished.len(),
                total: self.texts().len(),
            },
            given => Progress {
                finished: given.iter().filter(|text| finished.contains(text)).count(),
                total: given.len(),
            },
        }
    }

    /// The person's first unfinished text after `after`, going round at the end.
    pub fn next_unfinished(&self, annotator: AnnotatorId, after: Option<TextId>) -> Option<TextId> {
        let (texts, finished) = (self.texts(), self.tally().finished.get(&annotator));
        let start = after
            .and_then(|text| texts.index_of(text))
            .map_or(0, |index| index + 1);
        (start..texts.len())
            .chain(0..start)
            .filter_map(|index| texts.id_at(index))
            .filter(|&text| self.is_theirs_to_label(text, annotator))
            .find(|text| !finished.is_some_and(|finished| finished.contains(text)))
    }

    /// The cells that wait for someone to choose, in the order of their texts.
    pub fn conflicts(&self) -> Vec<CellKey> {
        let mut conflicts = Vec::from_iter(self.tally().conflicts.iter().copied());
        conflicts.sort_by_cached_key(|key| self.texts().index_of(key.text));
        conflicts
    }

    fn tally(&self) -> &Tally {
        self.tally.get_or_init(|| Tally::count(self))
    }
}
