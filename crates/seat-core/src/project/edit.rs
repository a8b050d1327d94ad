//! Changing a project. Each edit is applied at once, and returned to be saved and passed on.

use crate::{
    Annotation, Annotator, AnnotatorId, CellKey, Details, EmbedderChoice, Flaw, Project, Records,
    Roster, Stamps, Text, TextId, name,
};

/// In characters.
pub const MAX_NAME_LENGTH: usize = 200;
/// In characters.
pub const MAX_TEXT_LENGTH: usize = 20_000;
pub const MAX_TEXTS: usize = 50_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("A name cannot be empty.")]
    EmptyName,
    #[error("A name can have at most {MAX_NAME_LENGTH} characters.")]
    NameTooLong,
    #[error("“{0}” is already in this project.")]
    NameTaken(String),
    #[error("A label cannot be named “none”, which in files means that none applies.")]
    ReservedName,
    #[error("A definition can have at most {MAX_TEXT_LENGTH} characters.")]
    DefinitionTooLong,
    #[error("A label cannot stand under itself, or be merged into itself.")]
    UnderItself,
    #[error("One layer must stay switched on.")]
    LastLayer,
    #[error("A text can have at most {MAX_TEXT_LENGTH} characters.")]
    TextTooLong,
    #[error("A note can have at most {} characters.", crate::MAX_NOTE_LENGTH)]
    NoteTooLong,
    #[error("A project can hold at most {MAX_TEXTS} texts.")]
    TooManyTexts,
    #[error("That is no longer in this project.")]
    Missing,
    #[error("That answer has since been changed somewhere else.")]
    ChangedElsewhere,
    #[error("It has been labelled or handed out since, and that work would be lost.")]
    BuiltUpon,
    #[error("That does not fit this project: {0}.")]
    Flawed(#[from] Flaw),
}

pub fn checked_name(name: &str) -> Result<String, EditError> {
    let name = name::tidy(name);
    match name.chars().count() {
        0 => Err(EditError::EmptyName),
        1..=MAX_NAME_LENGTH => Ok(name),
        _ => Err(EditError::NameTooLong),
    }
}

impl Project {
    pub fn rename(&mut self, name: &str, stamps: &mut Stamps) -> Result<Records, EditError> {
        let mut details = self.records.details.clone();
        details.write(
            Details {
                name: checked_name(name)?,
            },
            stamps,
        );
        Ok(self.apply(Records {
            details,
            ..Records::default()
        }))
    }

    pub fn choose_embedder(&mut self, choice: EmbedderChoice, stamps: &mut Stamps) -> Records {
        let mut embedder = self.records.embedder.clone();
        embedder.write(choice, stamps);
        self.apply(Records {
            embedder,
            ..Records::default()
        })
    }

    /// Texts with the same wording stay separate texts.
    pub fn add_texts(
        &mut self,
        texts: Vec<Text>,
        stamps: &mut Stamps,
    ) -> Result<(Vec<TextId>, Records), EditError> {
        if self.texts().len() + texts.len() > MAX_TEXTS {
            return Err(EditError::TooManyTexts);
        }
        if texts
            .iter()
            .any(|text| text.content.chars().count() > MAX_TEXT_LENGTH)
        {
            return Err(EditError::TextTooLong);
        }
        let ids: Vec<TextId> = texts.iter().map(|_| stamps.next_id()).collect();
        let texts = self
            .texts()
            .adding(ids.iter().copied().zip(texts).collect(), stamps);
        Ok((
            ids,
            self.apply(Records {
                texts,
                ..Records::default()
            }),
        ))
    }

    /// Erases the text and everything said about it.
    pub fn remove_text(&mut self, id: TextId) -> Records {
        self.apply(Records {
            texts: Roster::removing(id, None),
            ..Records::default()
        })
    }

    pub fn add_annotator(
        &mut self,
        annotator: Annotator,
        stamps: &mut Stamps,
    ) -> Result<(AnnotatorId, Records), EditError> {
        let name = self.free_annotator_name(&annotator.name, None)?;
        let id = self.annotators().id_for_name(&name);
        let mut undated = self.stamps_for_adding(stamps);
        let stamps = undated.as_mut().unwrap_or(stamps);
        let annotators = self
            .annotators()
            .adding(vec![(id, Annotator { name, ..annotator })], stamps);
        Ok((
            id,
            self.apply(Records {
                annotators,
                ..Records::default()
            }),
        ))
    }

    pub fn revise_annotator(
        &mut self,
        id: AnnotatorId,
        annotator: Annotator,
        stamps: &mut Stamps,
    ) -> Result<Records, EditError> {
        let name = self.free_annotator_name(&annotator.name, Some(id))?;
        let annotators = (self.annotators())
            .revising(id, |old| *old = Annotator { name, ..annotator }, stamps)
            .ok_or(EditError::Missing)?;
        Ok(self.apply(Records {
            annotators,
            ..Records::default()
        }))
    }

    /// Erases the annotator and all their annotations.
    pub fn remove_annotator(&mut self, id: AnnotatorId) -> Records {
        self.apply(Records {
            annotators: Roster::removing(id, None),
            ..Records::default()
        })
    }

    /// Writes a revision that replaces whatever the cell holds, a conflict included.
    pub fn annotate(
        &mut self,
        key: CellKey,
        annotation: impl Into<Annotation>,
        stamps: &mut Stamps,
    ) -> Result<Records, EditError> {
        let annotation = annotation.into();
        self.check_answer(key, &annotation.answer)?;
        let mut cell = self.records.cell(key).cloned().unwrap_or_default();
        cell.write(annotation, stamps);
        let mut change = Records::default();
        change.put_cell(key, cell);
        Ok(self.apply(change))
    }

    pub(super) fn apply(&mut self, change: Records) -> Records {
        self.merge(change.clone());
        change
    }

    fn free_annotator_name(
        &self,
        name: &str,
        owner: Option<AnnotatorId>,
    ) -> Result<String, EditError> {
        let holder = self.find_annotator(name).filter(|&id| Some(id) != owner);
        match holder.and_then(|id| self.annotators().get(id)) {
            Some(holder) => Err(EditError::NameTaken(holder.name.clone())),
            None => checked_name(name),
        }
    }
}
