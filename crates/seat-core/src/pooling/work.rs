//! Takes in the copies' answers, remarks and assignments, and counts them.

use std::collections::BTreeMap;

use super::{CopyAccount, Counts};
use crate::{
    AnnotatorId, Answer, Cell, Merge, Project, Records, Register, TextId, records::PerPerson,
};

/// Orders copies whatever order they came in. A later state of a copy weighs more.
pub(super) fn weight(copy: &Records) -> (usize, u64) {
    let people = copy
        .annotators
        .ids()
        .filter_map(|id| copy.annotators.history(id));
    let remarks = copy.remarks.values().flat_map(BTreeMap::values);
    (copy.cells().flat_map(|(_, cell)| cell.revision_ids()))
        .chain(remarks.flat_map(Register::revision_ids))
        .chain(people.flat_map(Register::revision_ids))
        .fold((0, 0), |(count, mix), id| (count + 1, mix ^ id.0))
}

pub(super) struct Intake<'a> {
    here: &'a Project,
    /// The pooled project, without anything on its texts.
    frame: &'a Project,
    /// Each register that differs from the project's, whole.
    change: Records,
}

impl<'a> Intake<'a> {
    pub fn new(here: &'a Project, frame: &'a Project) -> Self {
        let change = Records::default();
        let mut intake = Self {
            here,
            frame,
            change,
        };
        // Another copy may have found one of our annotators to be the same person as another.
        for id in here.annotators().ids() {
            if let Some(successor) = frame.annotators().successor(id).filter(|&one| one != id) {
                let mut theirs = here.share_of(id, &[]).into_records();
                theirs.move_people(|_| successor);
                intake.take(theirs);
            }
        }
        intake
    }

    pub fn take(&mut self, copy: Records) -> CopyAccount {
        let mut account = CopyAccount::of(&copy, self.frame);
        let mut counts = BTreeMap::<AnnotatorId, Counts>::new();
        let agreed = (copy.agreed.into_iter())
            .map(|(text, layers)| (text, [(AnnotatorId::AGREED, layers)].into()));
        for (text, people) in copy.annotations.into_iter().chain(agreed) {
            for (annotator, mut layers) in people {
                if !self.has_room_for(text, annotator) {
                    account.left_out += layers.len();
                    continue;
                }
                let counts = counts.entry(annotator).or_default();
                let ours =
                    [&self.change, self.here.records()].map(|all| all.layers_of(text, annotator));
                layers.retain(|layer, cell| {
                    let ours = ours.iter().find_map(|&layers| layers?.get(layer));
                    self.take_cell(ours, cell, counts, &mut account)
                });
                if !layers.is_empty() {
                    self.change.put_layers(text, annotator, layers);
                }
            }
        }
        for annotator in self.take_part(copy.remarks, |all| &all.remarks, |all| &mut all.remarks) {
            counts.entry(annotator).or_default().remarks += 1;
        }
        let assigned = self.take_part(
            copy.assignments,
            |all| &all.assignments,
            |all| &mut all.assignments,
        );
        account.assignments = assigned.len();
        let people = self.frame.annotators();
        account.people = Vec::from_iter(
            (people.iter())
                .filter_map(|(id, person)| Some((person.name.clone(), counts.remove(&id)?))),
        );
        account.agreed = counts.remove(&AnnotatorId::AGREED);
        account
    }

    /// The change, and how many conflicts it brings.
    pub fn finish(self) -> (Records, usize) {
        let cells = self.change.cells().chain(self.change.agreed_cells());
        let conflicts = cells
            .filter(|&(key, cell)| self.is_conflict(cell) && self.here.answer(key).is_some())
            .count();
        (self.change, conflicts)
    }

    fn has_room_for(&self, text: TextId, annotator: AnnotatorId) -> bool {
        !self.frame.texts().is_removed(text) && !self.frame.annotators().is_removed(annotator)
    }

    /// Merges ours into the cell, and says whether that brings anything new.
    fn take_cell(
        &self,
        ours: Option<&Cell>,
        cell: &mut Cell,
        counts: &mut Counts,
        account: &mut CopyAccount,
    ) -> bool {
        if let Some(ours) = ours.filter(|ours| ours.includes(cell)) {
            match ours.heads().iter().any(|head| cell.heads().contains(head)) {
                true => counts.known += 1,
                false => counts.outdated += 1,
            }
            return false;
        }
        let codebook = self.frame.codebook();
        let labels = (cell.heads().iter()).flat_map(|head| head.value.answer.labels());
        if labels
            .into_iter()
            .any(|&label| codebook.successor(label).is_none())
        {
            account.with_removed_labels += 1;
        }
        let was_answered = ours.is_some_and(|ours| {
            (ours.heads().iter()).any(|head| head.value.answer != Answer::NotSeen)
        });
        *cell = merged(ours, std::mem::take(cell));
        match (self.is_conflict(cell), was_answered) {
            (true, _) => counts.conflicts += 1,
            (false, true) => counts.changed += 1,
            (false, false) => counts.new += 1,
        }
        true
    }

    fn is_conflict(&self, cell: &Cell) -> bool {
        cell.heads().len() > 1 && self.frame.different_answers(cell).len() > 1
    }

    /// Returns whose each register that brought something new is.
    fn take_part<T: Clone + Ord>(
        &mut self,
        theirs: PerPerson<Register<T>>,
        part: fn(&Records) -> &PerPerson<Register<T>>,
        part_mut: fn(&mut Records) -> &mut PerPerson<Register<T>>,
    ) -> Vec<AnnotatorId> {
        let mut owners = Vec::new();
        for (text, people) in theirs {
            for (annotator, register) in people {
                let ours = ([&self.change, self.here.records()].into_iter())
                    .find_map(|records| part(records).get(&text)?.get(&annotator));
                if self.has_room_for(text, annotator)
                    && !ours.is_some_and(|ours| ours.includes(&register))
                {
                    let merged = merged(ours, register);
                    (part_mut(&mut self.change).entry(text).or_default()).insert(annotator, merged);
                    owners.push(annotator);
                }
            }
        }
        owners
    }
}

fn merged<T: Clone + Ord>(ours: Option<&Register<T>>, mut theirs: Register<T>) -> Register<T> {
    if let Some(ours) = ours {
        theirs.merge(ours.clone());
    }
    theirs
}
