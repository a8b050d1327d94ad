//! Files to projects and back.
//!
//! Reading is all or nothing: a file gives a whole project with notes, or one located error.

mod error;
mod formula;
mod note;
mod plain_text;
mod predictions;
mod project_file;
mod study;

use std::borrow::Cow;

pub use error::ReadError;
pub use note::Note;
pub use plain_text::{Separator, read_texts};
pub use predictions::{outward_id, write_predicted_names, write_predictions};
pub use project_file::{FORMAT_VERSION, project_file_name, write_project};
use seat_core::{MAX_NAME_LENGTH, Project, Stamps};

/// The largest file that is read. Callers can check it before they load one.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

#[derive(Debug)]
pub struct Import {
    /// A project file keeps its id, so it can be merged into another copy. Others get a new one.
    pub project: Project,
    pub notes: Vec<Note>,
}

/// Reads a project file, the study's JSON, or plain text with one text on each line.
pub fn read(file_name: &str, bytes: &[u8], stamps: &mut Stamps) -> Result<Import, ReadError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    let extension = extension.to_lowercase();
    match extension.as_str() {
        "json" | "txt" | "text" | "" => {}
        "csv" | "tsv" | "xls" | "xlsx" | "ods" => return Err(ReadError::Table),
        _ => return Err(ReadError::UnknownKind),
    }
    let content = decode(bytes)?;
    let name = project_name(stem);
    let mut opening = content
        .chars()
        .filter(|character| !character.is_whitespace());
    match (opening.next(), opening.next(), extension == "json") {
        (None, ..) => Err(ReadError::NoTexts),
        (Some('{'), Some('"'), _) | (Some('{'), _, true) => project_file::read(&content),
        (Some('['), Some('{'), _) | (_, _, true) => study::read(&name, &content, stamps),
        _ => plain_text::read(&name, &content, stamps),
    }
}

/// UTF-8, or UTF-16 if a byte-order mark says so.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let (content, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let is_bad = |character| character == '\0' || (is_malformed && character == '\u{fffd}');
    match content.find(is_bad) {
        Some(at) => Err(ReadError::NotText {
            line: content[..at].matches('\n').count() + 1,
        }),
        None => Ok(content),
    }
}

fn project_name(file_stem: &str) -> String {
    let name: String = file_stem.trim().chars().take(MAX_NAME_LENGTH).collect();
    if name.is_empty() {
        "Untitled".to_owned()
    } else {
        name
    }
}
