//! `seat predict`

use std::{
    fs,
    io::{Write, stdout},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use seat_core::{
    AnnotatorId, Layer, Project, TextId,
    method::{Setting, Task},
};
use seat_formats::{Pooled, write_predicted_names, write_predictions};
use seat_learn::Lens;

use crate::{
    arguments::{Common, Method, Predict},
    engine::Engine,
    inputs, readings,
};

pub fn run(arguments: &Predict) -> Result<()> {
    let common = &arguments.common;
    let files = || common.inputs.iter().chain(&arguments.texts);
    if let Some(output) = &arguments.output {
        check_output(output, files())?;
    }
    let Pooled {
        project,
        mut texts_by_file,
        ..
    } = inputs::read(files())?;
    let people = inputs::people(&project, &common.annotators)?;
    let chosen = texts_by_file.pop().filter(|_| arguments.texts.is_some());
    let targets = chosen.unwrap_or_else(|| project.texts().ids().collect());
    let csv = match common.method {
        Method::Learned(method) => with_lens(project, common, method, &people, &targets)?,
        Method::Paper(setting) => with_prompts(&project, common, setting, &people, &targets)?,
    };
    match &arguments.output {
        Some(path) => {
            fs::write(path, csv).with_context(|| format!("{} cannot be written", path.display()))
        }
        None => Ok(stdout().write_all(&csv)?),
    }
}

/// Before the models spend their time.
fn check_output(output: &Path, inputs: impl Iterator<Item = impl AsRef<Path>>) -> Result<()> {
    let folder = std::path::absolute(output)?.parent().map(Path::to_owned);
    let can_be_made = folder.is_some_and(|folder| folder.is_dir()) && !output.is_dir();
    ensure!(
        can_be_made,
        "{} cannot be written: name a file in a folder that exists.",
        output.display()
    );
    ensure!(
        !inputs::is_among(output, inputs),
        "{} is also an input, and the predictions would replace it.",
        output.display()
    );
    Ok(())
}

fn with_lens(
    project: Project,
    arguments: &Common,
    method: seat_learn::Method,
    people: &[AnnotatorId],
    targets: &[TextId],
) -> Result<Vec<u8>> {
    let mut lens = Lens::new(project);
    readings::read(&mut lens, arguments, method, people, targets)?;
    let mut predictions = Vec::new();
    for &person in people {
        let query = arguments.query(person, method);
        let guesses = lens.guesses(&query, targets)?.finish();
        if guesses
            .texts
            .iter()
            .all(|(_, guess)| guess.learned_from == 0)
        {
            let name = inputs::name(lens.project(), person);
            eprintln!(
                "note: {name} has labelled no other texts' {}, so this is a general reading.",
                query.layer
            );
        }
        predictions.push((query, guesses));
    }
    let predictions = predictions.iter().map(|(query, guesses)| (*query, guesses));
    Ok(write_predictions(
        lens.project(),
        method.name(),
        predictions,
    ))
}

fn with_prompts(
    project: &Project,
    arguments: &Common,
    setting: Setting,
    people: &[AnnotatorId],
    targets: &[TextId],
) -> Result<Vec<u8>> {
    arguments.check_paper_method()?;
    let mut engine = Engine::new(&arguments.model, project)?;
    let texts = project.texts();
    let mut rows = Vec::new();
    for &person in people {
        let indexes = targets.iter().filter_map(|&text| texts.index_of(text));
        let task = Task::for_annotator(project, person, setting).with_targets(indexes.collect());
        let predictions = engine
            .predict(&task, &inputs::name(project, person))?
            .into_iter();
        rows.extend(predictions.filter_map(|(index, prediction)| {
            Some((person, texts.id_at(index)?, prediction.labels))
        }));
    }
    let rows = rows
        .iter()
        .map(|(person, text, labels)| (*person, *text, &labels[..]));
    Ok(write_predicted_names(
        project,
        &setting.to_string(),
        Layer::Values,
        rows,
    ))
}
