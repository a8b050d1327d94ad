//! From files and names to a project and its people.

use std::{
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use seat_core::{AnnotatorId, Layer, Project, Stamps, Timestamp};
use seat_formats::{MAX_FILE_BYTES, Pooled, ReadError};

pub fn read<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<Pooled> {
    // Nothing is saved, so ids may be the same in every run, which makes the results so too.
    read_seeded(paths, |_| 0)
}

/// For a project that may be saved. Other files give other ids, so two surveys never merge.
pub fn read_to_keep(paths: &[PathBuf]) -> Result<Pooled> {
    read_seeded(paths, |files| {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(files)
    })
}

fn read_seeded<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
    seed: fn(&[(String, Vec<u8>)]) -> u64,
) -> Result<Pooled> {
    let files = paths
        .into_iter()
        .map(|path| load(path))
        .collect::<Result<Vec<_>>>()?;
    let pooled = seat_formats::read_all(&files, &mut Stamps::new(seed(&files), Timestamp(0)))?;
    for note in &pooled.notes {
        eprintln!("note: {note}");
    }
    Ok(pooled)
}

fn load(path: &Path) -> Result<(String, Vec<u8>)> {
    let read = || -> Result<Vec<u8>> {
        ensure!(
            fs::metadata(path)?.len() <= MAX_FILE_BYTES,
            ReadError::TooLarge
        );
        Ok(fs::read(path)?)
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok((
        name.into_owned(),
        read().with_context(|| path.display().to_string())?,
    ))
}

/// Whether writing `output` would replace one of `inputs`.
pub fn is_among(output: &Path, mut inputs: impl Iterator<Item = impl AsRef<Path>>) -> bool {
    (output.canonicalize()).is_ok_and(|output| {
        inputs.any(|input| (input.as_ref().canonicalize()).is_ok_and(|input| input == output))
    })
}

/// Everyone, if nobody is named.
pub fn people(project: &Project, names: &[String]) -> Result<Vec<AnnotatorId>> {
    let everyone = project.annotators();
    ensure!(
        !everyone.is_empty(),
        "The input has no annotators. A table needs the columns `text`, `annotator` and `values`."
    );
    let mut named = Vec::new();
    for name in names {
        let Some(person) = project.find_annotator(name) else {
            let known: Vec<&str> = everyone.iter().map(|(_, person)| &*person.name).collect();
            bail!(
                "The input has no annotator “{name}”. It has: {}.",
                known.join(", ")
            );
        };
        named.push(person);
    }
    Ok(everyone
        .ids()
        .filter(|person| names.is_empty() || named.contains(person))
        .collect())
}

pub fn name(project: &Project, person: AnnotatorId) -> String {
    let person = project.annotators().get(person);
    person.map_or_else(String::new, |person| person.name.clone())
}

/// Names those who have no result, and refuses if that is everyone.
pub fn only_scored<T>(
    project: &Project,
    people: &[AnnotatorId],
    results: Vec<Option<T>>,
    layer: Layer,
) -> Result<Vec<T>> {
    ensure!(
        results.iter().any(Option::is_some),
        "There is nothing to score: no text has a person's own {layer} at this level."
    );
    for (&person, _) in people
        .iter()
        .zip(&results)
        .filter(|(_, result)| result.is_none())
    {
        eprintln!(
            "note: {} has no {layer} that can be scored, and is left out.",
            name(project, person)
        );
    }
    Ok(results.into_iter().flatten().collect())
}
