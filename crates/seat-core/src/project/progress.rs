//! How far an annotator has come.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{AnnotatorId, Answer, Cell, CellKey, Project, TextId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    NotSeen,
    Skipped,
    /// Includes "none applies".
    Labelled,
    Conflict,
}

impl Status {
    fn is_finished(self) -> bool {
        matches!(self, Self::Labelled | Self::Skipped)
    }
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
    pub(super) fn recount(&mut self, project: &Project, texts: impl IntoIterator<Item = TextId>) {
        let layers = Vec::from_iter(project.layers());
        for text in texts {
            let people = project.records.annotations.get(&text).into_iter().flatten();
            for (&annotator, cells) in people {
                let mut is_finished = true;
                for &layer in &layers {
                    let status = project.status_of(cells.get(&layer));
                    is_finished &= status.is_finished();
                    let key = CellKey {
                        text,
                        annotator,
                        layer,
                    };
                    keep_if(status == Status::Conflict, &mut self.conflicts, key);
                }
                keep_if(
                    is_finished,
                    self.finished.entry(annotator).or_default(),
                    text,
                );
            }
        }
    }
}

fn keep_if<T: Ord>(belongs: bool, set: &mut BTreeSet<T>, item: T) {
    if belongs {
        set.insert(item);
    } else {
        set.remove(&item);
    }
}

impl Project {
    pub fn status(&self, key: CellKey) -> Status {
        self.status_of(self.records.cell(key))
    }

    /// It follows [`Project::answer`], but copies nothing.
    fn status_of(&self, cell: Option<&Cell>) -> Status {
        let is_present = |&label| self.codebook().successor(label).is_some();
        match cell.and_then(|cell| Some((cell, &cell.latest()?.answer))) {
            Some((cell, _)) if cell.heads().len() > 1 && self.different_answers(cell).len() > 1 => {
                Status::Conflict
            }
            None | Some((_, Answer::NotSeen)) => Status::NotSeen,
            Some((_, Answer::Labels(labels))) if !labels.iter().any(is_present) => Status::NotSeen,
            Some((_, Answer::Skipped)) => Status::Skipped,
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
            status.is_finished()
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
        self.tally.get_or_init(|| {
            let mut tally = Tally::default();
            tally.recount(self, self.records.annotations.keys().copied());
            tally
        })
    }
}
