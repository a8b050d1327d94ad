//! The cases of `scripts/oracles/agreement_cases.py`.

use seat_agreement::Options;
use seat_core::{Layer, Project};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{read, report};

const TEXT: &str = "Wind, sun; and tidal power.";

#[derive(Deserialize)]
struct Case {
    layer: Layer,
    /// For each text and annotator, the marks as bits.
    answers: Vec<Vec<Option<u8>>>,
    expected: Value,
    interval: Option<Value>,
}

impl Case {
    fn project(&self) -> Project {
        let items = match self.layer {
            Layer::Sentiment => {
                "Very negative;Somewhat negative;Neutral;Somewhat positive;Very positive"
            }
            Layer::Arguments => "Wind;sun;and;tidal;power",
            _ => "admiration;amusement;anger;annoyance;approval",
        };
        let mut lines = String::new();
        for (id, answers) in self.answers.iter().enumerate() {
            for (person, bits) in answers.iter().enumerate() {
                let marks = bits.map(|bits| {
                    let marked = (items.split(';').zip(0..)).filter(|(_, at)| bits >> at & 1 == 1);
                    Vec::from_iter(marked.map(|(item, _)| item))
                });
                let (id, person) = (id.to_string(), person.to_string());
                let line =
                    json!({"id": id, "annotator": person, "text": TEXT, self.layer.key(): marks});
                lines += &format!("{line}\n");
            }
        }
        read("case.jsonl", lines)
    }

    fn measured(&self) -> Value {
        report(&self.project(), &Options::default()).to_json()[self.layer.key()].take()
    }
}

fn cases() -> impl Iterator<Item = Case> {
    let lines = include_str!("../fixtures/cases.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).expect("a case"))
}

/// `ours` may have more fields, and must give the reason for each null.
fn assert_matches(ours: &Value, expected: &Value, tolerance: f64, place: &str) {
    match (ours, expected) {
        (Value::Object(ours), Value::Object(expected)) => {
            for (key, value) in expected {
                assert_matches(&ours[key], value, tolerance, &format!("{place} {key}"));
                let has_reason = ours.contains_key(&format!("{key}_reason"));
                assert_eq!(has_reason, value.is_null(), "{place} {key}");
            }
        }
        (Value::Array(ours), Value::Array(expected)) if ours.len() == expected.len() => {
            for (ours, expected) in ours.iter().zip(expected) {
                assert_matches(ours, expected, tolerance, place);
            }
        }
        _ => match ours.as_f64().zip(expected.as_f64()) {
            Some((a, b)) => assert!((a - b).abs() < tolerance, "{place}: {a}, not {b}"),
            None => assert_eq!(ours, expected, "{place}"),
        },
    }
}

#[test]
fn every_figure_matches_and_is_undefined_where_theirs_is() {
    assert_eq!(cases().count(), 75);
    for (case, line) in cases().zip(1..) {
        let place = format!("line {line}");
        assert_matches(&case.measured(), &case.expected, 1e-8, &place);
    }
}

#[test]
fn intervals_match_a_plain_bootstrap_within_its_noise() {
    let cases = Vec::from_iter(cases().filter_map(|case| Some((case.interval.clone()?, case))));
    assert_eq!(cases.len(), 3);
    for (interval, case) in cases {
        let ours = &case.measured()["krippendorff_alpha_interval"];
        let width = interval["high"].as_f64().unwrap() - interval["low"].as_f64().unwrap();
        // An end of 1,000 resamples has a standard error of about 2% of the width.
        assert_matches(ours, &interval, 0.06 * width, case.layer.key());
    }
}
