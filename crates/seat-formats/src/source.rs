//! Tells what kind of file some bytes are, and hands them to its reader.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use seat_core::{MAX_NAME_LENGTH, Project};

use crate::{
    MAX_FILE_BYTES, Note, ReadError,
    draft::Draft,
    plain_text, project_file, study,
    table::{delimited, json_lines},
};

/// How xlsx and ods files start, and how xls files do.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

pub(crate) enum Source {
    Project(Box<Project>),
    Draft(Draft),
}

pub(crate) fn read(file_name: &str, bytes: &[u8]) -> Result<Source, ReadError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    let extension = split_name(file_name).1.to_lowercase();
    let is_workbook = (WORKBOOK_SIGNATURES.iter()).any(|start| bytes.starts_with(start));
    let is_delimited = match extension.as_str() {
        "xls" | "xlsx" | "ods" => return Err(ReadError::Workbook),
        "csv" | "tsv" | "tab" if is_workbook => return Err(ReadError::Workbook),
        "csv" | "tsv" | "tab" => true,
        "json" | "jsonl" | "ndjson" | "txt" | "text" | "" => false,
        _ => return Err(ReadError::UnknownKind),
    };
    let (content, encoding_note) = decode(bytes)?;
    let name = project_name(file_name);
    let mut opening = content.chars().filter(|c| !c.is_whitespace());
    let mut draft = match (opening.next(), opening.next(), extension.as_str()) {
        (None, ..) => return Err(ReadError::NoTexts),
        _ if is_delimited => delimited::read(&content)?.into_draft(&name)?,
        (_, _, "jsonl" | "ndjson") => json_lines::read(&content)?.into_draft(&name)?,
        (Some('{'), ..) if json_lines::starts_with_a_row(&content) => {
            json_lines::read(&content)?.into_draft(&name)?
        }
        (Some('{'), Some('"'), _) | (Some('{'), _, "json") => {
            return Ok(Source::Project(project_file::read(&content)?.into()));
        }
        (Some('['), Some('{'), _) | (_, _, "json") => study::read(&content)?,
        _ => match plain_text::read(&content) {
            Err(ReadError::Table) => delimited::read(&content)?.into_draft(&name)?,
            texts => texts?,
        },
    };
    if draft.texts.is_empty() {
        return Err(ReadError::NoTexts);
    }
    draft.notes.extend(encoding_note);
    Ok(Source::Draft(draft))
}

/// A byte-order mark overrules the detector, which knows no UTF-16.
pub(crate) fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<Note>), ReadError> {
    let encoding = if str::from_utf8(bytes).is_ok() {
        encoding_rs::UTF_8
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    };
    let (content, used, is_malformed) = encoding.decode(bytes);
    let is_bad = |character| character == '\0' || (is_malformed && character == '\u{fffd}');
    if let Some(at) = content.find(is_bad) {
        let line = content[..at].matches('\n').count() + 1;
        return Err(ReadError::NotText { line });
    }
    let is_guess = used.output_encoding() != encoding_rs::UTF_8;
    Ok((content, is_guess.then(|| Note::Encoding(used.name()))))
}

/// The name without its folders, and its extension.
fn split_name(path: &str) -> (&str, &str) {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').unwrap_or((name, ""))
}

pub(crate) fn project_name(file_name: &str) -> String {
    match split_name(file_name).0.trim() {
        "" => "Untitled".to_owned(),
        stem => stem.chars().take(MAX_NAME_LENGTH).collect(),
    }
}
