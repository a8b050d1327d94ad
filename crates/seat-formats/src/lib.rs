//! Files to projects and back.
//!
//! Reading is all or nothing: files give a whole project with notes, or one located error. Each
//! reader makes a draft in the file's own words, and one builder puts drafts into a project.

mod builder;
mod draft;
mod error;
pub mod export;
mod formula;
mod joining;
mod label_list;
mod note;
mod pile;
mod plain_text;
mod predictions;
mod project_file;
pub mod sheet;
mod source;
mod study;
mod table;
pub mod wording;

use std::borrow::Cow;

pub use error::{FileError, Place, ReadError};
pub use note::Note;
pub use pile::{FilePreview, Pile, PilePreview};
pub use plain_text::{Separator, read_texts};
pub use predictions::{outward_id, write_predicted_names, write_predictions};
pub use project_file::{FORMAT_VERSION, file_name, project_file_name, write_project};
use seat_core::{Project, Stamps, TextId};

use crate::{builder::Builder, source::Source};

/// The largest file that is read. Callers can check it before they load one.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
/// The most columns, annotators, or new labels in a layer, that an import may have.
pub const MAX_NAMES: usize = 2_000;

#[derive(Debug)]
pub struct Import {
    /// A project file keeps its id, so it can be merged into another copy. Others get a new one.
    pub project: Project,
    pub notes: Vec<Note>,
}

/// Several files as one project.
#[derive(Debug)]
pub struct Pooled {
    pub project: Project,
    pub notes: Vec<Note>,
    /// For each file, its texts in its own order, including those that another file has too.
    pub texts_by_file: Vec<Vec<TextId>>,
}

/// Reads a project file, the study's JSON, a table, or plain text with one text on each line.
pub fn read(file_name: &str, bytes: &[u8], stamps: &mut Stamps) -> Result<Import, ReadError> {
    let Pooled { project, notes, .. } =
        read_all(&[(file_name, bytes)], stamps).map_err(|refusal| refusal.error)?;
    Ok(Import { project, notes })
}

/// The characters of a file in any encoding.
pub fn read_text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    Ok(source::decode(bytes)?.0)
}

/// Reads files, given by name and content, into one project.
///
/// Copies of one project file are pooled. The other files then add to it in order, joining texts on
/// their ids or else their words, and annotators and labels on their names.
pub fn read_all(
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    stamps: &mut Stamps,
) -> Result<Pooled, FileError> {
    let name_of = |index: usize| files.get(index).map_or("", |(name, _)| name.as_ref());
    let refuse = |index, error| FileError {
        file_name: name_of(index).to_owned(),
        error,
    };
    let mut texts_by_file = vec![Vec::new(); files.len()];
    let mut copies: Vec<(&str, Project)> = Vec::new();
    let mut drafts = Vec::new();
    for (index, (name, bytes)) in files.iter().enumerate() {
        match source::read(name.as_ref(), bytes.as_ref()).map_err(|error| refuse(index, error))? {
            Source::Draft(draft) => drafts.push((index, draft)),
            Source::Project(copy) => {
                texts_by_file[index] = copy.texts().ids().collect();
                if copies.iter().any(|(_, other)| other.id() != copy.id()) {
                    return Err(refuse(index, ReadError::OtherProject));
                }
                copies.push((name.as_ref(), *copy));
            }
        }
    }
    let (merged, mut pooling_notes) =
        pile::pool_unasked(copies).map_err(|error| refuse(0, error))?;
    let mut builder = match merged {
        Some(project) => Builder::adding_to(project, stamps),
        None => Builder::new(&source::project_name(name_of(0)), stamps)
            .map_err(|error| refuse(0, error.into()))?,
    };
    for (index, draft) in drafts {
        texts_by_file[index] = builder.add(draft).map_err(|error| refuse(index, error))?;
    }
    let Import { project, notes } = builder.finish().map_err(|error| refuse(0, error.into()))?;
    pooling_notes.extend(notes);
    for texts in &mut texts_by_file {
        // Another copy of a project may have removed some.
        texts.retain(|&text| project.texts().get(text).is_some());
    }
    Ok(Pooled {
        project,
        notes: pooling_notes,
        texts_by_file,
    })
}
