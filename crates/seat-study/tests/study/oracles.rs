//! Against scikit-learn, SciPy and statsmodels, through `scripts/oracles/study_cases.py`.

use std::collections::BTreeMap;

use seat_core::scoring::Scores;
use seat_study::{CellId, Options, SIGN_FLIPS, Standing};
use serde::Deserialize;

use crate::{LABELS, Study, assert_near, row};

/// By person, and then by text.
type Sets = Vec<Vec<Vec<usize>>>;

#[derive(Deserialize)]
struct Case {
    truth: Sets,
    settings: BTreeMap<String, Expected>,
    /// For each column, every setting's but the best.
    p: Vec<BTreeMap<String, f64>>,
}

#[derive(Deserialize)]
struct Expected {
    predicted: Sets,
    scores: Vec<Scores>,
    /// The first person's precision, recall, F1 and support.
    labels: Vec<[Option<f64>; 4]>,
    /// Of the mean.
    intervals: BTreeMap<String, [f64; 2]>,
}

fn cases() -> impl Iterator<Item = (Case, Study)> {
    let names = |set: &Vec<usize>| Vec::from_iter(set.iter().map(|&label| LABELS[label]));
    (include_str!("../fixtures/study_cases.jsonl").lines()).map(move |line| {
        let case: Case = serde_json::from_str(line).expect("a case");
        let cell = |set: &Vec<usize>| match set.is_empty() {
            true => "none".to_owned(),
            false => names(set).join(";"),
        };
        let people = case
            .truth
            .iter()
            .map(|sets| sets.iter().map(cell).collect());
        let mut study = Study::new(&Vec::from_iter(people));
        for (setting, Expected { predicted, .. }) in &case.settings {
            study.fill(setting, |person, row| {
                format!("{:?}", names(&predicted[person][row]))
            });
        }
        (case, study)
    })
}

#[test]
fn scores_match_scikit_learn() {
    for (case, study) in cases() {
        let scored = study.scored(Options::default());
        let report = scored.report();
        for (setting, expected) in &case.settings {
            let row = row(&report, setting);
            for (cell, expected) in row.annotators.iter().zip(&expected.scores) {
                let scores = cell.scores.unwrap();
                assert_near(scores.text.value, expected.text_f1, 1e-12);
                assert_near(scores.micro.value, expected.micro_f1, 1e-12);
                assert_near(scores.macro_.value, expected.macro_f1, 1e-12);
            }
            let labels = scored.label_scores(CellId {
                method: row.method,
                annotator: Some(report.annotators[0].id),
            });
            for (name, expected) in LABELS.iter().zip(&expected.labels) {
                let one = labels.iter().find(|one| one.label.name == *name).unwrap();
                let found = [one.precision, one.recall, one.f1, Some(one.support as f64)];
                for (found, expected) in found.iter().zip(expected) {
                    assert_near(found.unwrap_or(-1.0), expected.unwrap_or(-1.0), 1e-12);
                }
            }
        }
    }
}

#[test]
fn intervals_match_scipy_but_for_the_resamples_drawn() {
    for (case, study) in cases() {
        let report = study.report();
        for (setting, expected) in &case.settings {
            let scores = row(&report, setting).mean.scores.unwrap();
            for (name, estimate) in [
                ("text_f1", scores.text),
                ("micro_f1", scores.micro),
                ("macro_f1", scores.macro_),
            ] {
                let (found, [low, high]) = (estimate.interval.unwrap(), expected.intervals[name]);
                // An end of 2,000 resamples has a standard error of 1.5% of the width.
                assert_near(found.low, low, 0.06 * (high - low));
                assert_near(found.high, high, 0.06 * (high - low));
            }
        }
    }
}

#[test]
fn corrected_p_matches_scipy_and_statsmodels() {
    let mut standings = Vec::new();
    for (case, study) in cases() {
        let report = study.report();
        let is_exact = report.texts <= 13;
        for row in &report.rows {
            for (cell, expected) in row.cells().zip(&case.p) {
                standings.push(cell.standing);
                let Some(&p) = expected.get(&row.method.key()) else {
                    assert_eq!(cell.standing, Standing::Best);
                    continue;
                };
                // Holm's method multiplies by at most 3 here.
                let error = (3.0 * p.max(3e-4) / SIGN_FLIPS as f64).sqrt();
                let tolerance = if is_exact { 1e-12 } else { 4.0 * error };
                assert_near(cell.against_best.unwrap().p.unwrap(), p, tolerance);
                assert_eq!(cell.standing == Standing::Tied, p > 0.05);
            }
        }
    }
    assert!(standings.contains(&Standing::Tied) && standings.contains(&Standing::Worse));
}
