//! What each column of a table holds: the guess, unless the user has chosen otherwise.

use indexmap::IndexSet;
use seat_core::Codebook;

use super::{
    Table,
    cells::LabelColumns,
    guess::guess,
    names::{key, role_of},
};
use crate::{Choices, Column, Note, ReadError, Role, export::names::METADATA_PREFIX};

const SAMPLES: usize = 3;
/// In characters.
const SAMPLE_LENGTH: usize = 80;

pub(super) fn describe(table: &mut Table, codebook: &Codebook, choices: &Choices) -> Vec<Column> {
    let (guesses, notes) = guess(table, codebook);
    let names = Vec::from_iter((0..guesses.len()).map(|column| table.name(column)));
    let chosen = Vec::from_iter(names.iter().map(|name| choices.columns.get(name).copied()));
    let columns = guesses.into_iter().zip(names).enumerate();
    let columns = Vec::from_iter(columns.map(|(column, (guess, name))| {
        let is_displaced = Role::SINGLE.contains(&guess.role) && chosen.contains(&Some(guess.role));
        let is_asked_for = guess.is_identifying && choices.keeps_identifying;
        let samples = IndexSet::<_>::from_iter(table.values(column).take(50));
        let question = table.question(column).filter(|one| key(one) != key(&name));
        Column {
            question: question.map(shortened),
            guess: guess.role,
            role: chosen[column].unwrap_or(match is_displaced || is_asked_for {
                true => Role::Metadata,
                false => guess.role,
            }),
            is_identifying: guess.is_identifying,
            samples: samples.into_iter().take(SAMPLES).map(shortened).collect(),
            name,
        }
    }));
    if columns
        .iter()
        .all(|one| one.role == one.guess || one.is_identifying)
    {
        table.notes.extend(notes);
    }
    let left_out = (columns.iter()).filter(|one| one.is_identifying && one.role == Role::LeftOut);
    let left_out = Vec::from_iter(left_out.map(|column| column.name.clone()));
    (table.notes).extend((!left_out.is_empty()).then_some(Note::Identifying(left_out)));
    columns
}

fn shortened(cell: &str) -> String {
    match cell.char_indices().nth(SAMPLE_LENGTH) {
        Some((end, _)) => format!("{}…", &cell[..end]),
        None => cell.to_owned(),
    }
}

/// Positions in the header.
pub(super) struct Columns<'a> {
    /// With their names. A table without any has labels for another file's texts.
    pub texts: Vec<(usize, &'a str)>,
    pub id: Option<usize>,
    pub annotator: Option<usize>,
    pub respondent: Option<usize>,
    pub question: Option<usize>,
    pub labels: LabelColumns<'a>,
    pub details: Vec<(usize, &'a str)>,
    pub metadata: Vec<(usize, &'a str)>,
}

impl<'a> Columns<'a> {
    pub fn of(
        table: &Table,
        described: &'a [Column],
        codebook: &Codebook,
    ) -> Result<Self, ReadError> {
        let with = |role| {
            let columns = described.iter().enumerate();
            let columns = columns.filter(|(_, column)| column.role == role);
            Vec::from_iter(columns.map(|(at, column)| (at, column.name.as_str())))
        };
        let single = |role| match with(role)[..] {
            [_, _, ..] => Err(ReadError::RepeatedRole(role)),
            ref columns => Ok(columns.first().map(|&(at, _)| at)),
        };
        check_names(described)?;
        let mut metadata = with(Role::Metadata);
        for (_, name) in metadata.iter_mut().filter(|_| table.is_exported) {
            *name = name.strip_prefix(METADATA_PREFIX).unwrap_or(name);
        }
        let columns = Self {
            texts: with(Role::Text),
            id: single(Role::Id)?,
            annotator: single(Role::Annotator)?,
            respondent: single(Role::Respondent)?,
            question: single(Role::Question)?,
            labels: LabelColumns::of(table, described, codebook),
            details: with(Role::Details),
            metadata,
        };
        let has_labels = described.iter().any(|column| column.role.holds_labels());
        match columns.texts.len() {
            0 if !has_labels || columns.id.is_none() => Err(ReadError::NoTextColumn(
                described.iter().map(|one| shortened(&one.name)).collect(),
            )),
            2.. if has_labels => Err(ReadError::LabelsOfSeveralTexts),
            _ => Ok(columns),
        }
    }
}

/// Of two columns with one name, nothing says which is meant.
fn check_names(described: &[Column]) -> Result<(), ReadError> {
    let mut names = indexmap::IndexMap::new();
    for Column { name, role, .. } in described {
        let folded = role_of(name).map_or_else(|| name.clone(), |_| key(name));
        if *role != Role::LeftOut
            && let Some(first) = names.insert(folded, name)
        {
            return Err(ReadError::RepeatedColumn(first.clone()));
        }
    }
    Ok(())
}
