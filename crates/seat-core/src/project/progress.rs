//! How far an annotator has come.

use crate::{AnnotatorId, Answer, CellKey, Layer, Project, TextId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    NotSeen,
    Skipped,
    /// Includes "none applies".
    Labelled,
    Conflict,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub finished: usize,
    pub total: usize,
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

    /// Whether every layer is labelled or skipped.
    pub fn is_finished(&self, text: TextId, annotator: AnnotatorId) -> bool {
        Layer::ALL.into_iter().all(|layer| {
            let status = self.status(CellKey {
                text,
                annotator,
                layer,
            });
            matches!(status, Status::Labelled | Status::Skipped)
        })
    }

    pub fn progress(&self, annotator: AnnotatorId) -> Progress {
        let finished = self
            .texts()
            .ids()
            .filter(|&text| self.is_finished(text, annotator));
        Progress {
            finished: finished.count(),
            total: self.texts().len(),
        }
    }

    /// The first unfinished text after `after`, going round at the end.
    pub fn next_unfinished(&self, annotator: AnnotatorId, after: Option<TextId>) -> Option<TextId> {
        let texts = self.texts();
        let start = after
            .and_then(|text| texts.index_of(text))
            .map_or(0, |index| index + 1);
        ((start..texts.len()).chain(0..start))
            .filter_map(|index| texts.id_at(index))
            .find(|&text| !self.is_finished(text, annotator))
    }

    /// The cells that wait for someone to choose, in the order of their texts.
    pub fn conflicts(&self) -> Vec<CellKey> {
        let mut conflicts: Vec<_> = (self.records().cells())
            .filter(|&(key, cell)| cell.heads().len() > 1 && self.answer(key).is_none())
            .map(|(key, _)| key)
            .collect();
        conflicts.sort_by_key(|key| self.texts().index_of(key.text));
        conflicts
    }
}
