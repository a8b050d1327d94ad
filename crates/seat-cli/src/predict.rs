//! `seat predict`

use anyhow::Result;
use seat_core::{
    AnnotatorId, Layer, Project, TextId,
    method::{Setting, Task},
};
use seat_formats::{Pooled, write_predicted_names, write_predictions};
use seat_learn::Lens;

use crate::{
    arguments::{Common, Method, Predict},
    engine::Engine,
    inputs, output, readings,
};

pub fn run(arguments: &Predict) -> Result<()> {
    let common = &arguments.common;
    let mut sources = common.inputs.clone();
    sources.paths.extend(arguments.texts.clone());
    output::check(arguments.output.as_deref(), sources.paths.iter())?;
    let Pooled {
        project,
        mut texts_by_file,
        ..
    } = inputs::read(&sources)?;
    let people = inputs::people(&project, &common.annotators)?;
    let chosen = texts_by_file.pop().filter(|_| arguments.texts.is_some());
    let targets = chosen.unwrap_or_else(|| project.texts().ids().collect());
    let csv = match common.method {
        Method::Learned(method) => with_lens(project, common, method, &people, &targets)?,
        Method::Paper(setting) => with_prompts(&project, common, setting, &people, &targets)?,
    };
    output::write(arguments.output.as_deref(), &csv)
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
