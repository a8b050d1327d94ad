//! Undo. Taking an answer back is a new revision, so it reaches other copies like any edit.

use crate::{Annotation, Answer, CellKey, EditError, Merge, Project, Records, Stamps};

#[derive(Debug)]
struct Change {
    key: CellKey,
    before: Annotation,
    after: Answer,
}

/// The answers given in one sitting, in steps that can be undone.
#[derive(Debug, Default)]
pub struct History {
    steps: Vec<Vec<Change>>,
}

impl History {
    /// Gives one answer in each of these cells of one text and annotator, as one step.
    ///
    /// Settling a conflict is not a step, since no single revision can bring both answers back.
    pub fn annotate(
        &mut self,
        project: &mut Project,
        keys: &[CellKey],
        annotation: &Annotation,
        stamps: &mut Stamps,
    ) -> Result<Records, EditError> {
        let mut records = Records::default();
        let mut step = Vec::new();
        for &key in keys {
            if let Some(answer) = project.answer(key) {
                let latest = project.records().cell(key).and_then(|cell| cell.latest());
                let suggestion_shown = latest.is_some_and(|latest| latest.suggestion_shown);
                let before = Annotation {
                    answer,
                    suggestion_shown,
                };
                step.push(Change {
                    key,
                    before,
                    after: annotation.answer.clone(),
                });
            }
            records.merge(project.annotate(key, annotation.clone(), stamps)?);
        }
        if !step.is_empty() {
            self.steps.push(step);
        }
        Ok(records)
    }

    pub fn can_undo(&self) -> bool {
        !self.steps.is_empty()
    }

    /// Takes back the last step and says where it was, unless that would overwrite later work.
    pub fn undo(
        &mut self,
        project: &mut Project,
        stamps: &mut Stamps,
    ) -> Result<(Option<CellKey>, Records), EditError> {
        let step = self.steps.pop().unwrap_or_default();
        if step
            .iter()
            .any(|change| project.answer(change.key).as_ref() != Some(&change.after))
        {
            return Err(EditError::ChangedElsewhere);
        }
        let place = step.first().map(|change| change.key);
        let mut records = Records::default();
        for change in step {
            records.merge(project.annotate(change.key, change.before, stamps)?);
        }
        Ok((place, records))
    }
}
