//! What an import adds to a project, and taking it back.

use std::collections::BTreeSet;

use crate::{
    Annotation, AnnotatorId, Answer, Cell, CellKey, EditError, LabelId, Merge, Project, Records,
    Remark, RevisionId, Stamps, TextId, records::pairs,
};

/// Enough to undo what a change added. Labels that it revised stay as they are.
#[derive(Clone, Debug, Default)]
pub struct Addition {
    texts: BTreeSet<TextId>,
    annotators: BTreeSet<AnnotatorId>,
    labels: BTreeSet<LabelId>,
    revisions: BTreeSet<RevisionId>,
    /// The written cells of texts and annotators that were there, with what they held.
    overwritten: Vec<(CellKey, Annotation)>,
    /// Likewise.
    remarks: Vec<(TextId, AnnotatorId, Remark)>,
}

impl Addition {
    /// Call it before `change` is merged into the project.
    pub fn new(before: &Project, change: &Records) -> Self {
        let mut addition = Self {
            texts: change.texts.ids().collect(),
            annotators: change.annotators.ids().collect(),
            labels: (change.labels.ids())
                .filter(|&label| before.codebook().get(label).is_none())
                .collect(),
            ..Self::default()
        };
        let mut revisions = Vec::new();
        for (key, cell) in change.cells().chain(change.agreed_cells()) {
            revisions.extend(cell.heads().iter().map(|head| head.id));
            if !addition.holds(key.text, key.annotator) {
                let held = before.records.cell(key).and_then(Cell::latest).cloned();
                (addition.overwritten).push((key, held.unwrap_or(Answer::NotSeen.into())));
            }
        }
        for (text, person, revision) in remarks(change) {
            revisions.push(revision);
            if !addition.holds(text, person) {
                (addition.remarks).push((text, person, before.remark(text, person)));
            }
        }
        addition.revisions = revisions.into_iter().collect();
        addition
    }

    /// Whether undoing it would take later work along.
    pub fn is_built_upon(&self, project: &Project) -> bool {
        let is_rewritten = |&(key, _): &(CellKey, _)| {
            let heads = project.records.cell(key).map_or(&[][..], Cell::heads);
            !heads.is_empty() && !heads.iter().any(|head| self.revisions.contains(&head.id))
        };
        let depends_on_it = |(key, cell): (CellKey, &Cell)| {
            let later = cell.heads().iter();
            (later.filter(|head| !self.revisions.contains(&head.id))).any(|head| {
                let labels = head.value.answer.labels();
                self.holds(key.text, key.annotator)
                    || labels.iter().any(|label| self.labels.contains(label))
            })
        };
        let records = &project.records;
        self.overwritten.iter().any(is_rewritten)
            || (records.cells().chain(records.agreed_cells())).any(depends_on_it)
            || pairs(&records.assignments).any(|(text, person)| self.holds(text, person))
            || remarks(records).any(|(text, person, revision)| {
                let is_its_own = |(on, by, _): &(_, _, _)| (*on, *by) == (text, person);
                !self.revisions.contains(&revision)
                    && (self.holds(text, person) || self.remarks.iter().any(is_its_own))
            })
    }

    /// The change that takes it back, which is applied too.
    pub fn undo(&self, project: &mut Project, stamps: &mut Stamps) -> Result<Records, EditError> {
        if self.is_built_upon(project) {
            return Err(EditError::BuiltUpon);
        }
        let mut change = Records::default();
        for (key, held) in &self.overwritten {
            // Its text or annotator may have been removed since.
            change.merge((project.annotate(*key, held.clone(), stamps)).unwrap_or_default());
        }
        for (text, person, held) in &self.remarks {
            let restored = project.set_remark(*text, *person, held.clone(), stamps);
            change.merge(restored.unwrap_or_default());
        }
        for &text in &self.texts {
            change.merge(project.remove_text(text));
        }
        for &annotator in &self.annotators {
            change.merge(project.remove_annotator(annotator));
        }
        for &label in &self.labels {
            change.merge(project.remove_label(label, None).unwrap_or_default());
        }
        Ok(change)
    }

    fn holds(&self, text: TextId, annotator: AnnotatorId) -> bool {
        self.texts.contains(&text) || self.annotators.contains(&annotator)
    }
}

fn remarks(records: &Records) -> impl Iterator<Item = (TextId, AnnotatorId, RevisionId)> {
    pairs(&records.remarks).flat_map(|(text, person)| {
        let heads = records.remarks[&text][&person].heads().iter();
        heads.map(move |head| (text, person, head.id))
    })
}

impl Project {
    /// Writes a revision that replaces nothing, so that a different answer makes a conflict.
    pub fn annotate_alongside(
        &mut self,
        key: CellKey,
        annotation: Annotation,
        stamps: &mut Stamps,
    ) -> Result<Records, EditError> {
        self.check_answer(key, &annotation.answer)?;
        let mut change = Records::default();
        change.put_cell(key, Cell::new(annotation, stamps));
        Ok(self.apply(change))
    }
}
