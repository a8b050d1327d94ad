//! Notes, and who was given which texts.

use std::collections::BTreeMap;

use crate::{
    AnnotatorId, Assignment, EditError, MAX_NOTE_LENGTH, Project, Records, Register, Remark,
    Stamps, TextId,
};

/// Each person's assigned texts, in the project's order.
pub(super) type Workloads = BTreeMap<AnnotatorId, Vec<TextId>>;

impl Project {
    /// Remarks made in two copies at once read as one, so that neither note is lost.
    pub fn remark(&self, text: TextId, annotator: AnnotatorId) -> Remark {
        let register = (self.records.remarks.get(&text)).and_then(|all| all.get(&annotator));
        let heads = register.map_or(&[][..], Register::heads);
        let mut notes: Vec<&str> = Vec::new();
        for note in heads.iter().map(|head| head.value.note.as_str()) {
            if !note.is_empty() && !notes.contains(&note) {
                notes.push(note);
            }
        }
        Remark {
            note: notes.join("\n"),
            unsure: heads.iter().any(|head| head.value.unsure),
        }
    }

    /// Everyone's remarks on a text, without the empty ones.
    pub fn remarks_on(&self, text: TextId) -> impl Iterator<Item = (AnnotatorId, Remark)> {
        (self.records.remarks.get(&text).into_iter())
            .flat_map(BTreeMap::keys)
            .map(move |&annotator| (annotator, self.remark(text, annotator)))
            .filter(|(_, remark)| !remark.is_empty())
    }

    pub fn set_remark(
        &mut self,
        text: TextId,
        annotator: AnnotatorId,
        remark: Remark,
        stamps: &mut Stamps,
    ) -> Result<Records, EditError> {
        self.check_pair(text, annotator)?;
        if remark.note.chars().count() > MAX_NOTE_LENGTH {
            return Err(EditError::NoteTooLong);
        }
        let before = (self.records.remarks.get(&text)).and_then(|all| all.get(&annotator));
        let mut register = before.cloned().unwrap_or_default();
        register.write(remark, stamps);
        Ok(self.apply(Records {
            remarks: [(text, [(annotator, register)].into())].into(),
            ..Records::default()
        }))
    }

    /// The round in which a person was given a text. Giving beats a concurrent taking back.
    pub fn round_of(&self, text: TextId, annotator: AnnotatorId) -> Option<u32> {
        let heads = self
            .records
            .assignments
            .get(&text)?
            .get(&annotator)?
            .heads();
        match heads.iter().map(|head| head.value).max()? {
            Assignment::Round(round) => Some(round),
            Assignment::TakenBack => None,
        }
    }

    /// The people who were given a text, each with the round.
    pub fn assignees(&self, text: TextId) -> impl Iterator<Item = (AnnotatorId, u32)> {
        (self.records.assignments.get(&text).into_iter())
            .flat_map(BTreeMap::keys)
            .filter_map(move |&annotator| Some((annotator, self.round_of(text, annotator)?)))
    }

    /// The texts that a person was given, in the project's order.
    pub fn assigned_texts(&self, annotator: AnnotatorId) -> &[TextId] {
        let workloads = self.workloads.get_or_init(|| {
            let mut workloads = Workloads::new();
            for text in self.texts().ids() {
                for (annotator, _) in self.assignees(text) {
                    workloads.entry(annotator).or_default().push(text);
                }
            }
            workloads
        });
        workloads.get(&annotator).map_or(&[], Vec::as_slice)
    }

    /// Someone who was given no texts has them all to label.
    pub fn is_theirs_to_label(&self, text: TextId, annotator: AnnotatorId) -> bool {
        self.assigned_texts(annotator).is_empty() || self.round_of(text, annotator).is_some()
    }

    /// The change that gives texts to people, or takes them back. Their answers stay either way.
    pub fn assigning(
        &self,
        pairs: impl IntoIterator<Item = (TextId, AnnotatorId)>,
        assignment: Assignment,
        stamps: &mut Stamps,
    ) -> Result<Records, EditError> {
        let mut change = Records::default();
        for (text, annotator) in pairs {
            self.check_pair(text, annotator)?;
            let before = (self.records.assignments.get(&text)).and_then(|all| all.get(&annotator));
            let mut register = before.cloned().unwrap_or_default();
            register.write(assignment, stamps);
            (change.assignments.entry(text).or_default()).insert(annotator, register);
        }
        Ok(change)
    }

    /// Takes back the texts that a person has not finished, so that a new round can draw them.
    pub fn take_back_unfinished(
        &mut self,
        person: AnnotatorId,
        stamps: &mut Stamps,
    ) -> Result<Records, EditError> {
        let mut texts = self.assigned_texts(person).to_vec();
        texts.retain(|&text| !self.is_finished(text, person));
        let pairs = texts.into_iter().map(|text| (text, person));
        let change = self.assigning(pairs, Assignment::TakenBack, stamps)?;
        Ok(self.apply(change))
    }
}
