//! Which texts a list shows, and whose answers may decide that.

use serde::{Deserialize, Serialize};

use super::Column;
use crate::{AnnotatorId, CellKey, LabelId, Project, Status, TextId, name};

/// Whose answers and notes someone may see. A filter on the others' would give them away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sight {
    /// Nobody's, until they have said who they are.
    Own(Option<AnnotatorId>),
    /// With the agreed answers.
    Everyone,
}

impl Sight {
    pub fn includes(self, person: AnnotatorId) -> bool {
        self == Self::Everyone || self == Self::Own(Some(person))
    }
}

/// How far one person is with one text, in the layers that are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    NotSeen,
    Begun,
    /// Finished, with something labelled.
    Done,
    /// In every layer.
    Skipped,
}

impl Stage {
    pub fn of(project: &Project, text: TextId, annotator: AnnotatorId) -> Self {
        let statuses =
            Vec::from_iter(cells(project, text, annotator).map(|key| project.status(key)));
        let all = |these: &[Status]| statuses.iter().all(|status| these.contains(status));
        match () {
            () if all(&[Status::NotSeen]) => Self::NotSeen,
            () if all(&[Status::Skipped]) => Self::Skipped,
            () if all(&[Status::Skipped, Status::Labelled]) => Self::Done,
            () => Self::Begun,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    Unsure,
    Note,
    /// Two copies hold different answers by the same person.
    Conflict,
    /// People disagree, and no answer has been agreed.
    Unsettled,
}

/// A text must pass every part, and one person must fit the stage, the label and the flag together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TextFilter {
    /// Keeps the texts that are theirs to label or that they worked on.
    pub coder: Option<AnnotatorId>,
    /// Without a coder, a text is not seen if nobody has seen it.
    pub stage: Option<Stage>,
    /// It also finds the labels under it.
    pub label: Option<LabelId>,
    pub flag: Option<Flag>,
    pub question: Option<String>,
    pub metadata: Option<(Column, String)>,
}

impl TextFilter {
    /// In the project's order.
    pub fn apply(&self, project: &Project, sight: Sight) -> Vec<TextId> {
        let question = (self.question.iter()).map(|value| (&Column::Question, name::fold(value)));
        let metadata = (self.metadata.iter()).map(|(column, value)| (column, name::fold(value)));
        let wanted = Vec::from_iter(question.chain(metadata));
        (project.texts().iter())
            .filter(|(_, text)| {
                (wanted.iter()).all(|(column, value)| name::fold(column.value_of(text)) == *value)
            })
            .map(|(id, _)| id)
            .filter(|&text| self.accepts_work(project, text, sight))
            .collect()
    }

    fn accepts_work(&self, project: &Project, text: TextId, sight: Sight) -> bool {
        let mut people = project.readers_of(text);
        let is_about_answers = self.label.is_some() || self.flag.is_some();
        match (self.coder, self.stage) {
            (Some(coder), _)
                if people.contains(&coder) || project.is_theirs_to_label(text, coder) =>
            {
                people = vec![coder];
            }
            (Some(_), _) => return false,
            (None, Some(Stage::NotSeen)) => {
                let has_seen = |&person| Stage::of(project, text, person) != Stage::NotSeen;
                match (people.iter().any(has_seen), is_about_answers) {
                    (true, _) => return false,
                    (false, false) => return true,
                    (false, true) => {}
                }
            }
            (None, Some(_)) => {}
            (None, None) => people.push(AnnotatorId::AGREED),
        }
        people.into_iter().any(|person| {
            (!is_about_answers || sight.includes(person))
                && (self.label).is_none_or(|label| has_label(project, text, person, label))
                && (self.flag).is_none_or(|flag| has_flag(project, text, person, flag, sight))
                && (self.stage).is_none_or(|stage| Stage::of(project, text, person) == stage)
        })
    }
}

fn has_label(project: &Project, text: TextId, annotator: AnnotatorId, label: LabelId) -> bool {
    let codebook = project.codebook();
    let key = |layer| CellKey {
        text,
        annotator,
        layer,
    };
    let given = (codebook.get(label)).and_then(|label| project.labels(key(label.layer)));
    (given.into_iter().flatten()).any(|one| codebook.lineage(one).any(|above| above == label))
}

fn has_flag(
    project: &Project,
    text: TextId,
    person: AnnotatorId,
    flag: Flag,
    sight: Sight,
) -> bool {
    match flag {
        Flag::Unsure => project.remark(text, person).unsure,
        Flag::Note => !project.remark(text, person).note.is_empty(),
        Flag::Conflict => {
            cells(project, text, person).any(|key| project.status(key) == Status::Conflict)
        }
        Flag::Unsettled => {
            sight == Sight::Everyone
                && project
                    .layers()
                    .any(|layer| project.needs_settling(text, layer))
        }
    }
}

fn cells(project: &Project, text: TextId, annotator: AnnotatorId) -> impl Iterator<Item = CellKey> {
    (project.layers()).map(move |layer| CellKey {
        text,
        annotator,
        layer,
    })
}
