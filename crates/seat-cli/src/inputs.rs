//! From files and names to a project and its people.

use std::{
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::Path,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use seat_core::{AnnotatorId, Layer, Project, Stamps, Timestamp};
use seat_formats::{Attempt, MAX_FILE_BYTES, Pooled, ReadError};

use crate::sources::Sources;

pub fn read(sources: &Sources) -> Result<Pooled> {
    // Nothing is saved, so ids may be the same in every run, which makes the results so too.
    read_seeded(sources, |_| 0)
}

/// For a project that may be saved. Other files give other ids, so two surveys never merge.
pub fn read_to_keep(sources: &Sources) -> Result<Pooled> {
    read_seeded(sources, |files| {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(files)
    })
}

fn read_seeded(sources: &Sources, seed: impl Fn(&[(String, Vec<u8>)]) -> u64) -> Result<Pooled> {
    let files = sources.paths.iter().map(|path| load(path));
    let files = files.collect::<Result<Vec<_>>>()?;
    let stamps = &mut Stamps::new(seed(&files), Timestamp(0));
    let Attempt { accounts, outcome } =
        seat_formats::import(&files, None, &sources.choices(), stamps);
    let pooled = outcome.map_err(|refusal| match refusal.error {
        ReadError::NoTextColumn(_) | ReadError::LabelsOfSeveralTexts => {
            anyhow!("{refusal} `--column NAME=ROLE` says what a column holds.")
        }
        _ => refusal.into(),
    })?;
    sources.check_names(&accounts, &pooled)?;
    sources.report(&accounts, &pooled);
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
    // With its folder, since each layer may have a folder with a sheet for each annotator.
    let name = path.to_string_lossy();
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
