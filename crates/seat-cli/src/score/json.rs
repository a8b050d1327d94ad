//! `seat score --json`

use anyhow::Result;
use seat_study::{Cell, Difference, Report, Row};
use serde_json::{Map, Value, json};

pub fn write(report: &Report, with_baselines: bool) -> Result<String> {
    let rows = report.rows.iter();
    let rows = rows.filter(|row| with_baselines || row.method.setting().is_some());
    let methods: Map<_, _> = rows
        .map(|one| (one.method.key(), row(report, one)))
        .collect();
    Ok(serde_json::to_string_pretty(&methods)?)
}

fn row(report: &Report, row: &Row) -> Value {
    let own = (report.contrasts.iter()).filter(|one| Some(one.setting) == row.method.setting());
    // Takes an annotator's place, or nothing for the mean.
    let column = |cell: &Cell, place: Option<usize>| {
        let contrasts = own.clone().map(|contrast| {
            let one = place.map_or(contrast.mean, |place| contrast.annotators[place]);
            (contrast.against.to_string(), difference(one))
        });
        let mut figures = figures(cell);
        figures["contrasts"] = Map::from_iter(contrasts).into();
        figures["stale"] = report.is_stale.into();
        figures
    };
    let annotators: Map<_, _> = (report.annotators.iter().zip(&row.annotators).enumerate())
        .map(|(place, (person, cell))| (person.name.clone(), column(cell, Some(place))))
        .collect();
    json!({"mean": column(&row.mean, None), "annotators": annotators})
}

fn figures(cell: &Cell) -> Value {
    let mut figures = json!(cell.counts);
    let scores = [
        ("text_f1", cell.scores.map(|scores| scores.text)),
        ("micro_f1", cell.scores.map(|scores| scores.micro)),
        ("macro_f1", cell.scores.map(|scores| scores.macro_)),
    ];
    for (name, estimate) in scores {
        figures[name] = json!(estimate.map(|one| one.value));
        figures[format!("{name}_interval")] = json!(estimate.and_then(|one| one.interval));
    }
    figures["complete"] = cell.counts.is_complete().into();
    figures["standing"] = json!(cell.standing);
    figures["against_best"] = difference(cell.against_best);
    figures
}

fn difference(difference: Option<Difference>) -> Value {
    json!(difference.map(|Difference { estimate, texts, p }| {
        json!({"difference": estimate.value, "interval": estimate.interval, "p": p, "texts": texts})
    }))
}
