//! The project file: everything in a project, ancestry and tombstones included, as JSON.

use seat_core::{Project, ProjectId, Records};
use serde::{Deserialize, Serialize, de::IgnoredAny};

use crate::{ReadError, export::Format};

/// File systems allow 255 for a whole name.
const FILE_NAME_PART_BYTES: usize = 60;
const FORMAT: &str = "seat-lens-project";
pub const FORMAT_VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ProjectFile<Contents> {
    format: String,
    version: u64,
    id: ProjectId,
    records: Contents,
}

/// Read after a failure, so that a newer file is refused for its version and not for a new field.
#[derive(Deserialize)]
struct Envelope {
    #[serde(default)]
    format: serde_json::Value,
    #[serde(default)]
    version: serde_json::Value,
}

/// The same project always gives the same bytes.
pub fn write_project(project: &Project) -> String {
    let file = ProjectFile {
        format: FORMAT.to_owned(),
        version: FORMAT_VERSION,
        id: project.id(),
        records: project.records(),
    };
    serde_json::to_string(&file).expect("every key in a project is a string") + "\n"
}

pub fn project_file_name(project: &Project) -> String {
    file_name(&[project.name()], Format::Project.ending())
}

/// A name for a download that every file system accepts, whatever its parts hold. `ending` is ours.
pub fn file_name(parts: &[&str], ending: &str) -> String {
    let plain = |part: &&str| {
        let words = part.split(|character: char| !character.is_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        let kept = &words[..words.floor_char_boundary(FILE_NAME_PART_BYTES)];
        (!kept.is_empty()).then(|| kept.to_owned())
    };
    match Vec::from_iter(parts.iter().filter_map(plain)).join("-") {
        stem if stem.is_empty() => format!("project{ending}"),
        stem => stem + ending,
    }
}

/// The project of which a file is a copy, if it is one.
pub fn project_in(bytes: &[u8]) -> Option<ProjectId> {
    // Guessing the encoding of a large table takes a while.
    (bytes.iter().take(100).any(|&byte| byte == b'{')).then_some(())?;
    let content = crate::read_text(bytes).ok()?;
    let file: ProjectFile<IgnoredAny> = serde_json::from_str(&content).ok()?;
    (file.format == FORMAT && file.version <= FORMAT_VERSION).then_some(file.id)
}

pub(crate) fn read(content: &str) -> Result<Project, ReadError> {
    let locate = |error| ReadError::from_json(&error, "a valid project file");
    let file: ProjectFile<Records> = serde_json::from_str(content).or_else(|error| {
        let Envelope { format, version } = serde_json::from_str(content).map_err(locate)?;
        check_version(format == FORMAT, version.as_u64())?;
        Err(locate(error))
    })?;
    check_version(file.format == FORMAT, Some(file.version))?;
    let project = Project::from_records(file.id, file.records);
    project.check()?;
    Ok(project)
}

fn check_version(is_ours: bool, version: Option<u64>) -> Result<(), ReadError> {
    match version {
        _ if !is_ours => Err(ReadError::UnknownJson),
        // Each version has only added fields.
        Some(1..=FORMAT_VERSION) => Ok(()),
        None | Some(0) => Err(ReadError::NoVersion),
        Some(newer) => Err(ReadError::NewerVersion(newer)),
    }
}
