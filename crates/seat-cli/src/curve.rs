//! `seat curve`

use std::{collections::HashSet, fs, path::Path};

use anyhow::{Context, Result, bail, ensure};
use seat_core::{Project, TextId};
use seat_formats::outward_id;
use seat_learn::{CurvePlan, CurvePoint, Error, Lens};
use serde_json::{Map, json};

use crate::{
    arguments::{Curve, Method},
    inputs, readings,
    tables::{difference, print, score, table},
};

pub fn run(arguments: &Curve) -> Result<()> {
    let common = &arguments.common;
    let method = match common.method {
        Method::Learned(method) if !common.method.is_base_rate() => method,
        _ => bail!("A curve needs --method lens or lens-team. The base rate stands beside either."),
    };
    let project = inputs::read(&common.inputs)?.project;
    let people = inputs::people(&project, &common.annotators)?;
    let tested = (arguments.test_ids.as_deref())
        .map(|path| texts_named_in(path, &project))
        .transpose()?;
    let mut lens = Lens::new(project);
    readings::read(&mut lens, common, method, &people, &[])?;

    let mut curves = Vec::new();
    for &person in &people {
        let plan = CurvePlan {
            tested: tested.clone(),
            sizes: arguments.sizes.clone(),
            draws: arguments.draws.into(),
        };
        curves.push(
            match lens.curve(&common.query(person, method), Some(plan)) {
                Err(Error::NothingToScore) => None,
                work => Some((inputs::name(lens.project(), person), work?.finish())),
            },
        );
    }
    let curves = inputs::only_scored(lens.project(), &people, curves, common.layer)?;
    let mut mean = CurvePoint::mean(curves.iter().flat_map(|(_, points)| points.iter().copied()));
    // A mean over fewer people at the larger sizes would bend the curve.
    mean.retain(|point| {
        curves
            .iter()
            .all(|(_, points)| points.iter().any(|one| one.labelled == point.labelled))
    });
    ensure!(
        !mean.is_empty(),
        "Someone has too few texts to learn from and to score, at every size. Choose smaller --sizes, or people with --annotator."
    );
    if mean.len() < arguments.sizes.len() {
        eprintln!("note: the mean leaves out the sizes for which someone has too few texts.");
    }

    if arguments.json {
        let annotators: Map<_, _> = curves
            .into_iter()
            .map(|(name, points)| (name, json!(points)))
            .collect();
        return print(&serde_json::to_string_pretty(
            &json!({"mean": mean, "annotators": annotators}),
        )?);
    }
    let row = |point: &CurvePoint| {
        vec![
            point.labelled.to_string(),
            score(point.method),
            score(point.base_rate),
            difference(point.method - point.base_rate),
        ]
    };
    let table = table(
        &["Labelled", "Text F1", "Base rate", "Lead"],
        mean.iter().map(row),
    );
    print(&format!(
        "{} on {}, as a mean over people and draws.\n\n{table}",
        common.describe_method(lens.project()),
        common.describe_labels()
    ))
}

fn texts_named_in(path: &Path, project: &Project) -> Result<HashSet<TextId>> {
    let content =
        fs::read_to_string(path).with_context(|| format!("{} cannot be read", path.display()))?;
    let lines = content.trim_start_matches('\u{feff}').lines();
    let ids: HashSet<&str> = lines.map(str::trim).filter(|id| !id.is_empty()).collect();
    let known: Vec<(TextId, String)> = project
        .texts()
        .ids()
        .map(|text| (text, outward_id(project, text)))
        .collect();
    let known_ids: HashSet<&str> = known.iter().map(|(_, id)| &**id).collect();
    if let Some(unknown) = ids.difference(&known_ids).min() {
        bail!("{}: no text has the id “{unknown}”.", path.display());
    }
    ensure!(!ids.is_empty(), "{} names no text.", path.display());
    Ok(known
        .iter()
        .filter(|(_, id)| ids.contains(&**id))
        .map(|&(text, _)| text)
        .collect())
}
