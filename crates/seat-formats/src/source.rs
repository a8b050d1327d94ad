//! Tells what kind of file some bytes are, and hands them to its reader.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use seat_core::{Codebook, MAX_NAME_LENGTH, Project};

use crate::{
    Account, Choices, FileError, MAX_FILE_BYTES, Note, ReadError,
    archive::{self, Archive},
    codebook::CodebookSheet,
    draft::Draft,
    plain_text, project_file, study,
    table::{Table, delimited, identifying, json, workbook},
};

/// How xls files start, and workbooks with a password.
const OLD_WORKBOOK_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(crate) enum Source {
    Project(Box<Project>),
    Part(Box<Part>),
}

/// A file, or a sheet of a workbook.
pub(crate) struct Part {
    name: String,
    /// Of labels that name nobody.
    annotator: String,
    /// With whether it is read unless the user says otherwise.
    sheet: Option<(String, bool)>,
    content: Content,
    encoding: Option<Note>,
}

enum Content {
    Table(Table),
    /// With the name of its kind.
    Draft(&'static str, Draft),
}

impl Part {
    fn new(name: &str, content: Content) -> Self {
        Self {
            name: name.to_owned(),
            annotator: stem(name),
            sheet: None,
            content,
            encoding: None,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Nothing if it holds no codebook.
    pub fn codebook(&self) -> Option<Result<CodebookSheet, ReadError>> {
        match &self.content {
            Content::Table(table) => CodebookSheet::of_table(table),
            Content::Draft(..) => None,
        }
    }

    /// Otherwise it is one of a workbook's sheets.
    pub fn is_whole_file(&self) -> bool {
        self.sheet.is_none()
    }

    /// A sheet that is not read has no draft.
    pub fn into_draft(
        self,
        codebook: &Codebook,
        choices: &Choices,
    ) -> (Account, Result<Option<Draft>, ReadError>) {
        let is_read = |(name, guess): &(String, bool)| *choices.sheets.get(name).unwrap_or(guess);
        let mut account = Account {
            name: self.name,
            sheet: (self.sheet).map(|sheet| (sheet.0.clone(), is_read(&sheet))),
            ..Account::default()
        };
        let draft = match self.content {
            _ if matches!(account.sheet, Some((_, false))) => return (account, Ok(None)),
            Content::Table(table) => {
                table.into_draft(self.annotator, codebook, choices, &mut account)
            }
            Content::Draft(kind, mut draft) => {
                account.kind = kind.to_owned();
                if !choices.keeps_identifying {
                    identifying::strip(&mut draft);
                }
                Ok(draft)
            }
        };
        let draft = draft.and_then(|mut draft| {
            draft.notes.extend(self.encoding);
            match draft.texts.is_empty() && account.sheet.is_none() {
                true => Err(ReadError::NoTexts),
                false => Ok(Some(draft)),
            }
        });
        (account, draft)
    }
}

pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Vec<Source>, FileError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge.of(name));
    }
    if extension(name) != "zip" {
        return read_file(name, bytes).map_err(|error| error.of(name));
    }
    let files = (Archive::open(bytes).and_then(Archive::files)).map_err(|error| error.of(name))?;
    let mut sources = Vec::new();
    for (path, bytes) in &files {
        let name = format!("{name}/{path}");
        // One in another could unpack to many times the limit.
        let read = match bytes.starts_with(archive::SIGNATURE) && files.len() > 1 {
            true => Err(ReadError::PackedTwice),
            false => read_file(&name, bytes),
        };
        sources.extend(read.map_err(|error| error.of(&name))?);
    }
    match sources.is_empty() {
        true => Err(ReadError::NoTexts.of(name)),
        false => Ok(sources),
    }
}

fn read_file(name: &str, bytes: &[u8]) -> Result<Vec<Source>, ReadError> {
    let extension = extension(name);
    let is_delimited = match extension.as_str() {
        _ if bytes.starts_with(archive::SIGNATURE) => return read_workbook(name, bytes),
        "xls" | "xlsx" | "csv" if bytes.starts_with(OLD_WORKBOOK_SIGNATURE) => {
            return Err(ReadError::OtherWorkbook);
        }
        "xls" | "ods" => return Err(ReadError::OtherWorkbook),
        "xlsx" | "xlsm" => return read_workbook(name, bytes),
        "csv" | "tsv" | "tab" => true,
        "json" | "jsonl" | "ndjson" | "txt" | "text" | "" => false,
        _ => return Err(ReadError::UnknownKind),
    };
    let (content, encoding) = decode(bytes)?;
    let mut opening = content.chars().filter(|c| !c.is_whitespace());
    let content = match (opening.next(), opening.next(), extension.as_str()) {
        (None, ..) => return Err(ReadError::NoTexts),
        _ if is_delimited => Content::Table(delimited::read(&content)?),
        (Some('['), Some('{'), _) | (Some('['), _, "json" | "jsonl") => read_list(&content)?,
        (_, _, "jsonl" | "ndjson") => Content::Table(json::read_lines(&content)?),
        (Some('{'), ..) if json::starts_with_a_row(&content) => {
            Content::Table(json::read_lines(&content)?)
        }
        (Some('{'), Some('"'), _) | (Some('{'), _, "json") => match project_file::read(&content) {
            Err(ReadError::UnknownJson) => read_list(&json::wrapped_list(&content)?)?,
            project => return Ok(vec![Source::Project(project?.into())]),
        },
        (_, _, "json") => read_list(&content)?,
        _ => match plain_text::read(&content) {
            Err(ReadError::Table) => Content::Table(delimited::read(&content)?),
            texts => Content::Draft("Plain text", texts?),
        },
    };
    Ok(vec![Source::Part(Box::new(Part {
        encoding,
        ..Part::new(name, content)
    }))])
}

fn read_list(content: &str) -> Result<Content, ReadError> {
    Ok(match json::read_list(content)? {
        Some(table) => Content::Table(table),
        None => Content::Draft("The study's JSON", study::read(content)?),
    })
}

fn read_workbook(name: &str, bytes: &[u8]) -> Result<Vec<Source>, ReadError> {
    let sheets = workbook::read(bytes)?;
    let is_alone = sheets.len() == 1;
    let parts = sheets.into_iter().map(|sheet| {
        let mut part = Part::new(name, Content::Table(sheet.table));
        if !is_alone {
            part.name = format!("{name} › {}", sheet.name);
            if sheet.has_twin {
                part.annotator = sheet.name.clone();
            }
            part.sheet = Some((sheet.name, sheet.is_read));
        }
        Source::Part(part.into())
    });
    Ok(parts.collect())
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

fn extension(file_name: &str) -> String {
    split_name(file_name).1.to_lowercase()
}

/// As the name of a project or an annotator.
pub(crate) fn stem(file_name: &str) -> String {
    match split_name(file_name).0.trim() {
        "" => "Untitled".to_owned(),
        stem => stem.chars().take(MAX_NAME_LENGTH).collect(),
    }
}
