//! The part of a project that one coder may see. It travels to them, and back with their work.

use std::collections::BTreeMap;

use crate::{AnnotatorId, Project, Records, Stamps, Text, TextId, Timestamp, records::PerPerson};

impl Project {
    /// The codebook, and the texts that a person was given or has worked on, with their own work
    /// alone. A text keeps its id and question, and of its other metadata only `columns`.
    pub fn share_of(&self, person: AnnotatorId, columns: &[String]) -> Self {
        let all = self.records();
        let (annotations, remarks) = (own(&all.annotations, person), own(&all.remarks, person));
        let texts = all.texts.abridged(|id, text| {
            let is_theirs = self.round_of(id, person).is_some()
                || annotations.contains_key(&id)
                || remarks.contains_key(&id);
            is_theirs.then(|| {
                let mut text = Text {
                    respondent: None,
                    ..text.clone()
                };
                text.metadata
                    .retain(|column, _| column == Text::QUESTION_TEXT || columns.contains(column));
                text
            })
        });
        let records = Records {
            annotators: all.annotators.only(|id| id == person),
            texts,
            annotations,
            remarks,
            assignments: own(&all.assignments, person),
            ..all.settings()
        };
        Self::from_records(self.id(), records)
    }

    /// Whether this copy has the text from an assignment file, and so is not the one to remove it.
    pub fn is_on_loan(&self, text: TextId) -> bool {
        self.texts().is_abridged(text)
    }

    /// Whether this copy began as an assignment file.
    pub fn is_share(&self) -> bool {
        (self.texts().id_at(0)).is_some_and(|text| self.is_on_loan(text))
    }

    /// Stamps for adding a label or an annotator. The researcher may have added one of that name
    /// meanwhile, and the later would be shown: so a coder's is undated.
    pub(crate) fn stamps_for_adding(&self, stamps: &mut Stamps) -> Option<Stamps> {
        (self.is_share()).then(|| Stamps::new(stamps.next_id(), Timestamp(0)))
    }

    /// Whose share this is, if it is one person's.
    pub fn recipient(&self) -> Option<AnnotatorId> {
        let people = self.annotators();
        people
            .id_at(0)
            .filter(|_| people.len() == 1 && self.is_share())
    }
}

fn own<T: Clone>(part: &PerPerson<T>, person: AnnotatorId) -> PerPerson<T> {
    let of_text = |(&text, people): (&TextId, &BTreeMap<AnnotatorId, T>)| {
        Some((text, [(person, people.get(&person)?.clone())].into()))
    };
    part.iter().filter_map(of_text).collect()
}
