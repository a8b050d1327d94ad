//! A pile of project files, and what pooling them would do, in words.

use seat_core::{
    AnnotatorId, Project, Records,
    pooling::{self, Changes, CopyAccount, Counts, Decisions, Namesake, Pooling},
};
use serde::{Deserialize, Serialize};

use crate::{Note, ReadError, note::listed, project_file, source, wording::count_of};

/// Of the files that are pooled at once in a browser, where all of them are in memory.
pub const MAX_PILE_BYTES: u64 = 384 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PilePreview {
    /// In the order given.
    pub files: Vec<FilePreview>,
    /// Each one's `copy` is a place in `files`.
    pub namesakes: Vec<Namesake>,
    /// What the project would lose, and the conflicts that it would gain.
    pub warnings: Vec<String>,
    pub changes: Vec<String>,
    pub changes_anything: bool,
    /// Who is to work next, if this copy and every file are a coder's share.
    pub recipient: Option<AnnotatorId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FilePreview {
    pub name: String,
    /// Why it is left out of the pooling.
    pub refusal: Option<String>,
    /// By the name of a person, or of the agreed answers.
    pub counts: Vec<(String, Counts)>,
    pub notes: Vec<String>,
}

/// Files on their way into a project.
pub struct Pile<'a> {
    here: &'a Project,
    files: Vec<FilePreview>,
    copies: Vec<Project>,
}

impl<'a> Pile<'a> {
    pub fn new(here: &'a Project) -> Self {
        let (files, copies) = Default::default();
        Self {
            here,
            files,
            copies,
        }
    }

    /// A file that does not belong is left out, and does not hold up the others.
    pub fn add(&mut self, name: String, bytes: Result<&[u8], String>) {
        let copy = bytes.and_then(|bytes| self.read(bytes));
        self.files.push(FilePreview {
            name,
            refusal: copy.map(|copy| self.copies.push(copy)).err(),
            counts: Vec::new(),
            notes: Vec::new(),
        });
    }

    fn read(&self, bytes: &[u8]) -> Result<Project, String> {
        let content = source::decode(bytes).ok().map(|(content, _)| content);
        let content = (content.filter(|content| content.trim_start().starts_with('{')))
            .ok_or("It is not a project file. Tables are imported on the Projects page.")?;
        let copy = project_file::read(&content).map_err(|error| error.to_string())?;
        match copy.id() == self.here.id() {
            true => Ok(copy),
            false => Err(format!("It belongs to another project, “{}”.", copy.name())),
        }
    }

    /// The preview, and the change to merge into the project.
    pub fn pool(mut self, decisions: &Decisions) -> Result<(PilePreview, Records), ReadError> {
        let recipient = (self.copies.iter().map(Project::recipient))
            .reduce(|one, other| one.filter(|_| one == other))
            .flatten()
            .filter(|_| self.here.is_share());
        let mut pooling = pooling::pool(self.here, self.copies, decisions)?;
        let places = (0..self.files.len()).filter(|&place| self.files[place].refusal.is_none());
        let places = Vec::from_iter(places);
        for (&place, account) in places.iter().zip(pooling.copies) {
            let file = &mut self.files[place];
            file.notes.extend(account.has_older_codebook.then(|| {
                "Its codebook is older. Its answers follow the labels' renaming and merging.".into()
            }));
            file.notes.extend(counted(
                account.assignments,
                "assignment",
                "new or changed.",
            ));
            file.notes.extend(losses(&account));
            file.counts = account.people;
            (file.counts).extend(
                account
                    .agreed
                    .map(|counts| ("Agreed answers".into(), counts)),
            );
        }
        (pooling.namesakes.iter_mut()).for_each(|namesake| namesake.copy = places[namesake.copy]);
        let preview = PilePreview {
            files: self.files,
            namesakes: pooling.namesakes,
            warnings: warnings(&pooling.changes),
            changes: additions(&pooling.changes),
            changes_anything: !pooling.change.is_empty(),
            recipient,
        };
        Ok((preview, pooling.change))
    }
}

/// Pools copies of one project where nobody can be asked: namesakes are one person, and it says so.
pub(crate) fn pool_unasked(
    mut copies: Vec<(&str, Project)>,
) -> Result<(Option<Project>, Vec<Note>), ReadError> {
    if copies.len() > 1 {
        copies.sort_by_cached_key(|(_, copy)| pooling::precedence(copy));
    }
    let mut copies = copies.into_iter();
    let Some((_, mut project)) = copies.next() else {
        return Ok((None, Vec::new()));
    };
    let (names, others): (Vec<_>, Vec<_>) = copies.unzip();
    if others.is_empty() {
        return Ok((Some(project), Vec::new()));
    }
    let Pooling {
        change,
        copies,
        namesakes,
        changes,
    } = pooling::pool(&project, others, &Decisions::new())?;
    project.merge(change);
    let namesakes = namesakes.into_iter().map(
        |Namesake {
             copy, theirs, ours, ..
         }| {
            format!(
                "“{theirs}” in {} and “{ours}” were added apart, and are read as one annotator. If \
             they are two people, pool the files on the Team page.",
                names[copy]
            )
        },
    );
    let losses = (names.iter().zip(&copies))
        .flat_map(|(name, account)| losses(account).map(move |loss| format!("{name}: {loss}")));
    let notes = namesakes.chain(losses).chain(warnings(&changes));
    Ok((Some(project), notes.map(Note::Pooling).collect()))
}

fn counted(count: usize, noun: &str, rest: &str) -> Option<String> {
    (count > 0).then(|| format!("{} {rest}", count_of(count, noun)))
}

fn named(start: &str, names: &[String]) -> Option<String> {
    (!names.is_empty()).then(|| format!("{start}: {}", listed(names)))
}

fn losses(account: &CopyAccount) -> impl Iterator<Item = String> + use<> {
    let left_out = "left out, since the text or the annotator was removed.";
    let unlabelled = "will be without a label that was removed from the codebook.";
    (counted(account.left_out, "answer", left_out).into_iter()).chain(counted(
        account.with_removed_labels,
        "answer",
        unlabelled,
    ))
}

fn warnings(changes: &Changes) -> Vec<String> {
    let erased = "removed in another copy, and erased with everyone's answers.";
    let both_kept = "between copies. Both answers are kept until someone chooses.";
    let lines = [
        counted(changes.texts.removed.len(), "text", erased),
        named(
            "Annotators removed in another copy",
            &changes.annotators.removed,
        ),
        named(
            "Labels removed or merged in another copy",
            &changes.labels.removed,
        ),
        counted(changes.conflicts, "conflict", both_kept),
    ];
    lines.into_iter().flatten().collect()
}

fn additions(changes: &Changes) -> Vec<String> {
    let lines = [
        (changes.name.as_ref()).map(|name| format!("The project is renamed “{name}”.")),
        counted(changes.texts.added.len(), "text", "added."),
        named("New annotators", &changes.annotators.added),
        named("Renamed annotators", &changes.annotators.revised),
        named("New labels", &changes.labels.added),
        named("Revised labels", &changes.labels.revised),
        (changes.switches_layers).then(|| "Layers are switched on or off.".to_owned()),
        (changes.switches_embedder)
            .then(|| "Another MiniLM is chosen to read the texts.".to_owned()),
    ];
    lines.into_iter().flatten().collect()
}
