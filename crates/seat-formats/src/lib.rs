//! Files to projects and back.
//!
//! Reading is all or nothing: files give a whole project with notes, or one located error. Each
//! reader makes a draft in the file's own words, and one builder puts drafts into a project.

mod account;
mod archive;
mod builder;
mod choices;
pub mod codebook;
mod draft;
mod error;
pub mod export;
mod formula;
mod import;
mod joining;
mod label_list;
mod labels;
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

pub use account::{Account, Column, Places, Reason, Tally, UnknownLabel};
pub use choices::{Choices, Named, Role};
pub use error::{FileError, Place, ReadError};
pub use import::{Attempt, Pooled, import};
pub use note::Note;
pub use pile::{FilePreview, MAX_PILE_BYTES, Pile, PilePreview};
pub use plain_text::{Separator, read_texts};
pub use predictions::{outward_id, write_predicted_names, write_predictions};
pub use project_file::{FORMAT_VERSION, file_name, project_file_name, project_in, write_project};
use seat_core::{Project, Stamps};

/// The largest file that is read. Callers can check it before they load one.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
/// Of a workbook or another zip file.
pub const MAX_UNPACKED_BYTES: u64 = 512 << 20;
/// In one import, and in one zip file or workbook.
pub const MAX_FILES: usize = 500;
/// In one table, not counting blank ones.
pub const MAX_ROWS: usize = 500_000;
/// A table's rows times its columns.
pub const MAX_CELLS: usize = 50_000_000;
/// The most columns, annotators, or new labels in a layer, that an import may have.
pub const MAX_NAMES: usize = 2_000;

#[derive(Debug)]
pub struct Import {
    /// A project file keeps its id, so it can be merged into another copy. Others get a new one.
    pub project: Project,
    pub notes: Vec<Note>,
}

/// [`import`] for one file, with every guess left as it is.
pub fn read(file_name: &str, bytes: &[u8], stamps: &mut Stamps) -> Result<Import, ReadError> {
    let attempt = import(&[(file_name, bytes)], None, &Choices::default(), stamps);
    let Pooled { project, notes, .. } = attempt.outcome.map_err(|refusal| refusal.error)?;
    Ok(Import { project, notes })
}

/// The characters of a file in any encoding.
pub fn read_text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    Ok(source::decode(bytes)?.0)
}
