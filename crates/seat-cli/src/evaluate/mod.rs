//! `seat evaluate`

mod json;
mod text;

use anyhow::{Result, ensure};
use seat_core::{
    AnnotatorId, Project, TextId,
    method::{Setting, Task},
    scoring::Report,
};
use seat_learn::{Ablated, Calibration, Error, Lens, Query};

use crate::{
    arguments::{Evaluate, Method},
    engine::Engine,
    inputs, readings,
    tables::print,
};

/// One person's score, or the mean of everyone's.
struct Score {
    name: String,
    report: Report,
    /// The method's and the base rate's. The paper's method gives no probabilities.
    calibration: Option<(Calibration, Calibration)>,
    ablation: Vec<Ablated>,
    folds: Option<usize>,
    texts: Vec<TextId>,
    /// The names of the labels, for each of `texts`.
    predicted: Vec<Vec<String>>,
}

pub fn run(arguments: &Evaluate) -> Result<()> {
    let common = &arguments.common;
    let is_lens = matches!(common.method, Method::Learned(_)) && !common.method.is_base_rate();
    ensure!(
        is_lens || !arguments.ablation,
        "--ablation needs --method lens or lens-team."
    );
    let project = inputs::read(&common.inputs)?.project;
    let people = inputs::people(&project, &common.annotators)?;
    let mut lens = Lens::new(project);
    let scores = match common.method {
        Method::Learned(method) => {
            readings::read(&mut lens, common, method, &people, &[])?;
            let query = |person| Query {
                scores_assisted: arguments.count_assisted,
                ..common.query(person, method)
            };
            let score =
                |&person: &AnnotatorId| score_lens(&mut lens, &query(person), arguments.ablation);
            people.iter().map(score).collect::<Result<Vec<_>>>()?
        }
        Method::Paper(setting) => {
            common.check_paper_method()?;
            let mut engine = Engine::new(&common.model, lens.project())?;
            let score = |&person: &AnnotatorId| {
                score_paper(
                    &mut engine,
                    lens.project(),
                    person,
                    setting,
                    arguments.count_assisted,
                )
            };
            people.iter().map(score).collect::<Result<Vec<_>>>()?
        }
    };
    let scores = inputs::only_scored(lens.project(), &people, scores, common.layer)?;
    let mean = mean(&scores);
    print(&if arguments.json {
        json::write(lens.project(), common, &scores, &mean)?
    } else {
        text::write(lens.project(), common, &scores, &mean)
    })
}

fn score_lens(lens: &mut Lens, query: &Query, with_ablation: bool) -> Result<Option<Score>> {
    let evaluation = match lens.evaluation(query) {
        Err(Error::NothingToScore) => return Ok(None),
        work => work?.finish(),
    };
    let ablation = if with_ablation {
        lens.ablation(query)?.finish()
    } else {
        Vec::new()
    };
    let (project, name) = (
        lens.project(),
        inputs::name(lens.project(), query.annotator),
    );
    note_assisted(&name, evaluation.assisted_left_out);
    let label_name = |&label| Some(project.codebook().get(label)?.name.clone());
    let (texts, predicted) = (evaluation.guesses.texts.iter())
        .map(|(text, guess)| (*text, guess.chosen.iter().filter_map(label_name).collect()))
        .unzip();
    Ok(Some(Score {
        name,
        report: evaluation.report,
        calibration: Some((evaluation.calibration, evaluation.base_rate_calibration)),
        ablation,
        folds: evaluation.folds,
        texts,
        predicted,
    }))
}

fn score_paper(
    engine: &mut Engine,
    project: &Project,
    person: AnnotatorId,
    setting: Setting,
    count_assisted: bool,
) -> Result<Option<Score>> {
    let name = inputs::name(project, person);
    let mut task = Task::for_annotator(project, person, setting);
    task.texts
        .iter_mut()
        .for_each(|text| text.is_assisted &= !count_assisted);
    note_assisted(
        &name,
        task.texts
            .iter()
            .filter(|text| text.is_assisted && text.values.is_some())
            .count(),
    );
    let task = task.with_labelled_targets();
    if task.targets.is_empty() {
        return Ok(None);
    }
    let predictions = engine.predict(&task, &name)?;
    let labels = predictions
        .iter()
        .map(|(target, prediction)| (*target, &prediction.labels[..]));
    Ok(Report::new(&task, labels).map(|report| Score {
        name,
        report,
        calibration: None,
        ablation: Vec::new(),
        folds: None,
        texts: (predictions.iter())
            .filter_map(|&(target, _)| project.texts().id_at(target))
            .collect(),
        predicted: predictions
            .into_iter()
            .map(|(_, prediction)| prediction.labels)
            .collect(),
    }))
}

fn note_assisted(name: &str, count: usize) {
    if count > 0 {
        eprintln!(
            "note: answers of {name} left out, since a suggestion was on screen: {count}. --count-assisted scores them."
        );
    }
}

/// `scores` is not empty.
fn mean(scores: &[Score]) -> Score {
    let reports: Vec<_> = scores
        .iter()
        .map(|score| (&score.report, &score.texts[..]))
        .collect();
    let calibrations: Option<(Vec<_>, Vec<_>)> = (scores.iter())
        .map(|score| {
            score
                .calibration
                .as_ref()
                .map(|(method, base_rate)| (method, base_rate))
        })
        .collect();
    Score {
        name: "Mean".to_owned(),
        report: Report::mean(&reports).expect("someone was scored"),
        calibration: calibrations.map(|(method, base_rate)| {
            (
                Calibration::pooled(&method),
                Calibration::pooled(&base_rate),
            )
        }),
        ablation: Ablated::mean(
            &scores
                .iter()
                .map(|score| &score.ablation[..])
                .collect::<Vec<_>>(),
        ),
        folds: scores.iter().find_map(|score| score.folds),
        texts: Vec::new(),
        predicted: Vec::new(),
    }
}
