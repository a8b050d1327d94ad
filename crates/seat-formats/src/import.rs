//! Reads several files into one project, all or nothing.

use seat_core::{Project, Records, Stamps, TextId};

use crate::{
    Account, Choices, FileError, MAX_FILES, Note, ReadError, UnknownLabel,
    builder::{Builder, Start},
    draft::Draft,
    pile,
    source::{self, Part, Source},
};

/// Several files as one project.
#[derive(Debug)]
pub struct Pooled {
    pub project: Project,
    pub notes: Vec<Note>,
    /// For each file, its texts in its own order, including those that another file has too.
    pub texts_by_file: Vec<Vec<TextId>>,
    pub unknown_labels: Vec<UnknownLabel>,
    /// What to merge into the open project, if the files were read into one.
    pub added: Option<Records>,
}

#[derive(Debug)]
pub struct Attempt {
    /// Also of a refused import, which other choices may mend.
    pub accounts: Vec<Account>,
    pub outcome: Result<Pooled, FileError>,
}

/// Reads files, given by name and content, into a copy of the open project or else into a new one.
///
/// Copies of one project file are pooled. The other files then add to it in order, joining texts on
/// their ids or else their words, and annotators and labels on their names.
pub fn import(
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    open: Option<&Project>,
    choices: &Choices,
    stamps: &mut Stamps,
) -> Attempt {
    let files = Vec::from_iter((files.iter()).map(|(name, bytes)| (name.as_ref(), bytes.as_ref())));
    let mut accounts = Vec::new();
    let outcome = build(&files, open, choices, stamps, &mut accounts);
    Attempt { accounts, outcome }
}

fn build(
    files: &[(&str, &[u8])],
    open: Option<&Project>,
    choices: &Choices,
    stamps: &mut Stamps,
    accounts: &mut Vec<Account>,
) -> Result<Pooled, FileError> {
    let first_name = files.first().map_or("", |(name, _)| name);
    if files.len() > MAX_FILES {
        return Err(ReadError::TooManyFiles.of(first_name));
    }
    let mut texts_by_file = vec![Vec::new(); files.len()];
    let mut copies: Vec<(&str, Project)> = Vec::new();
    let (mut parts, mut codebooks) = (Vec::new(), Vec::new());
    for (index, &(name, bytes)) in files.iter().enumerate() {
        for source in source::read(name, bytes)? {
            match source {
                // Beside a workbook's other sheets, a codebook is a mere legend.
                Source::Part(part) => match part.codebook().filter(|_| part.is_whole_file()) {
                    Some(sheet) => {
                        let sheet = sheet.map_err(|error| error.of(part.name()))?;
                        codebooks.push((part.name().to_owned(), sheet));
                    }
                    None => parts.push((index, part)),
                },
                Source::Project(_) if open.is_some() => {
                    return Err(ReadError::ProjectAmongOthers.of(name));
                }
                Source::Project(copy) => {
                    texts_by_file[index].extend(copy.texts().ids());
                    if copies.iter().any(|(_, other)| other.id() != copy.id()) {
                        return Err(ReadError::OtherProject.of(name));
                    }
                    copies.push((name, *copy));
                }
            }
        }
    }
    let (merged, mut notes) = pile::pool_unasked(copies).map_err(|error| error.of(first_name))?;
    let name = source::stem(parts.first().map_or(first_name, |&(file, _)| files[file].0));
    let start = match (open, merged, codebooks.first()) {
        (Some(open), ..) => Start::Open(open),
        (None, Some(project), _) => Start::Read(project),
        (None, None, Some((file, sheet))) => {
            let project = (sheet.start_project(&name, stamps)).map_err(|error| error.of(file))?;
            notes.push(Note::OwnCodebook(project.layers().collect()));
            Start::Read(project)
        }
        (None, None, None) => Start::New(
            Project::new(&name, stamps).map_err(|error| ReadError::from(error).of(first_name))?,
        ),
    };
    let mut builder = Builder::new(start, notes, choices, stamps);
    for (file, sheet) in &codebooks {
        builder.adopt(sheet).map_err(|error| error.of(file))?;
    }
    let mut drafts = draft_all(parts, builder.project(), choices, accounts)?;
    // Labels that come apart from their texts wait for them.
    drafts.sort_by_cached_key(|(_, _, draft)| draft.lacks_words());
    for (file, account, draft) in drafts {
        let account = &mut accounts[account];
        let (texts, tally) = builder
            .add(draft)
            .map_err(|error| error.of(&account.name))?;
        texts_by_file[file].extend(texts);
        account.rows = Some(tally);
    }
    (builder.finish(texts_by_file)).map_err(|error| ReadError::from(error).of(first_name))
}

/// Each draft with the places of its file and its account. Every part gets an account, even after
/// one is refused.
fn draft_all(
    parts: Vec<(usize, Box<Part>)>,
    project: &Project,
    choices: &Choices,
    accounts: &mut Vec<Account>,
) -> Result<Vec<(usize, usize, Draft)>, FileError> {
    let (mut drafts, mut refusal) = (Vec::new(), None);
    for (file, part) in parts {
        let (account, draft) = part.into_draft(project.codebook(), choices);
        match draft {
            Ok(draft) => drafts.extend(draft.map(|draft| (file, accounts.len(), draft))),
            Err(error) => refusal = refusal.or(Some(error.of(&account.name))),
        }
        accounts.push(account);
    }
    match (refusal, accounts.first()) {
        (Some(refusal), _) => Err(refusal),
        (None, Some(first)) if drafts.is_empty() => Err(ReadError::NoTexts.of(&first.name)),
        _ => Ok(drafts),
    }
}
