//! Tables for R, pandas or a spreadsheet, with one observation in each row.

use seat_core::AnnotatorId;
use seat_formats::{
    outward_id,
    sheet::{Cell, Sheet},
};

use super::{Results, figures::subjects};
use crate::{CellId, Difference, Estimate, Report, Standing, TextStatus};

const DECIMALS: usize = 6;

/// `over` tells a mean from an annotator, whatever that is called.
const COLUMN: [&str; 2] = ["over", "annotator"];
const DIFFERENCE: [&str; 5] = [
    "difference",
    "difference_low",
    "difference_high",
    "shared_texts",
    "corrected_p",
];

pub fn scores(report: &Report) -> Sheet {
    let scores = ["text_f1", "micro_f1", "macro_f1"]
        .map(|score| ["", "_low", "_high"].map(|ending| format!("{score}{ending}")));
    let scores = Vec::from_iter(scores.iter().flatten().map(String::as_str));
    let counts = [
        "texts",
        "missing_texts",
        "too_long",
        "replies",
        "unclosed",
        "off_list",
        "labels_predicted",
        "labels_given",
        "rules",
        "votes_needed",
    ];
    let header = [
        &["method"][..],
        &COLUMN,
        &scores,
        &["standing"],
        &DIFFERENCE,
        &counts,
    ];
    let mut sheet = Sheet::new("", header.concat());
    for row in &report.rows {
        for ((_, column), cell) in columns(report).zip(row.cells()) {
            let mut line = vec![row.method.key().into()];
            line.extend(column);
            let scores = cell.scores.map(|f1| [f1.text, f1.micro, f1.macro_]);
            line.extend((0..3).flat_map(|kind| estimate(scores.map(|three| three[kind]))));
            line.push(standing(cell.standing).into());
            line.extend(difference(cell.against_best));
            let of = cell.counts;
            line.extend([of.scored, of.missing_texts, of.too_long].map(Cell::figure));
            line.extend(
                [of.replies, of.unclosed, of.off_list, of.predicted, of.given].map(Cell::figure),
            );
            line.push(report.rules.name().into());
            line.push(Cell::figure(report.votes_needed));
            sheet.push(line);
        }
    }
    sheet
}

pub fn contrasts(report: &Report) -> Sheet {
    let header = [
        &["setting", "against"][..],
        &COLUMN,
        &DIFFERENCE,
        &["complete"],
    ];
    let mut sheet = Sheet::new("", header.concat());
    for contrast in &report.contrasts {
        let differences = contrast.annotators.iter().chain([&contrast.mean]);
        let cells = |setting| report.row(setting).into_iter().flat_map(|row| row.cells());
        let both = cells(contrast.setting).zip(cells(contrast.against));
        let complete = both.map(|(a, b)| a.counts.is_complete() && b.counts.is_complete());
        for (((_, column), &own), complete) in columns(report).zip(differences).zip(complete) {
            let settings = [contrast.setting, contrast.against].map(|one| one.to_string().into());
            sheet.push(
                settings
                    .into_iter()
                    .chain(column)
                    .chain(difference(own))
                    .chain([complete.to_string().into()]),
            );
        }
    }
    sheet
}

pub fn figures(report: &Report) -> Sheet {
    let header = [
        "figure", "group", "series", "value", "low", "high", "complete", "left_out",
    ];
    let mut sheet = Sheet::new("", header);
    for subject in subjects(report) {
        let figure = subject.figure;
        for (place, group) in figure.groups.iter().enumerate() {
            let start = |series: &str, point| {
                let names = [Cell::figure(subject.number), group.into(), series.into()];
                names.into_iter().chain(estimate(Some(point)))
            };
            for (series, bar) in figure.series.iter().zip(&figure.bars[place]) {
                let Some(bar) = bar else { continue };
                let rest = [
                    bar.is_complete.to_string().into(),
                    Cell::figure(bar.left_out),
                ];
                sheet.push(start(series, bar.estimate).chain(rest));
            }
            if let Some(&Some(zero_shot)) = figure.zero_shot.get(place) {
                sheet.push(start("Zero-shot", zero_shot));
            }
        }
    }
    sheet
}

pub fn labels(Results { scored, report, .. }: &Results) -> Sheet {
    let counts = ["label", "off_list", "given", "predicted", "hits"];
    let header = [
        &["method"][..],
        &COLUMN,
        &counts,
        &["precision", "recall", "f1"],
    ];
    let mut sheet = Sheet::new("", header.concat());
    for method in report.rows.iter().map(|row| row.method) {
        for (annotator, column) in columns(report) {
            for one in scored.label_scores(CellId { method, annotator }) {
                let mut line = vec![method.key().into()];
                line.extend(column.clone());
                line.extend([one.label.name, one.label.is_off_list.to_string()].map(Cell::from));
                line.extend([one.support, one.predicted, one.hits].map(Cell::figure));
                line.extend([one.precision, one.recall, one.f1].map(number));
                sheet.push(line);
            }
        }
    }
    sheet
}

pub fn predictions(results: &Results) -> Sheet {
    let (project, report) = (results.project, results.report);
    let header = [
        "method",
        "annotator",
        "id",
        "status",
        "given",
        "predicted",
        "f1",
    ];
    // As in every other file, an empty cell means no answer.
    let listed = |labels: &[String]| match labels {
        [] => Cell::from("none"),
        labels => labels.join(";").into(),
    };
    let mut sheet = Sheet::new("", header);
    for method in report.rows.iter().map(|row| row.method) {
        for person in &report.annotators {
            let annotator = Some(person.id);
            let (source, cell) = ((project, results.trials), CellId { method, annotator });
            for text in results.scored.texts(source, cell, 0..usize::MAX).texts {
                let id = outward_id(project, text.text);
                let names = [&method.key(), &person.name, &id, status(text.status)];
                let mut line = Vec::from(names.map(Cell::from));
                line.extend((text.status != TextStatus::Unlabelled).then(|| listed(&text.truth)));
                if let TextStatus::Scored { f1 } = text.status {
                    line.extend([listed(&text.predicted), number(Some(f1))]);
                }
                sheet.push(line);
            }
        }
    }
    sheet
}

/// Each annotator and then all of them, with the cells for [`COLUMN`].
fn columns(report: &Report) -> impl Iterator<Item = (Option<AnnotatorId>, [Cell; 2])> {
    let people = report.annotators.iter();
    (people.map(|person| (Some(person.id), ["annotator", &person.name])))
        .chain([(None, ["everyone", ""])])
        .map(|(id, names)| (id, names.map(Cell::from)))
}

fn number(number: Option<f64>) -> Cell {
    number.map_or_else(Cell::default, |number| Cell::number(number, DECIMALS))
}

fn estimate(estimate: Option<Estimate>) -> [Cell; 3] {
    let interval = estimate.and_then(|estimate| estimate.interval);
    let (low, high) = interval.map(|one| (one.low, one.high)).unzip();
    [estimate.map(|estimate| estimate.value), low, high].map(number)
}

fn difference(difference: Option<Difference>) -> impl Iterator<Item = Cell> {
    let texts = difference.map(|one| Cell::figure(one.texts));
    let p = number(difference.and_then(|one| one.p));
    (estimate(difference.map(|one| one.estimate)).into_iter()).chain([texts.unwrap_or_default(), p])
}

fn standing(standing: Standing) -> &'static str {
    match standing {
        Standing::Best => "best",
        Standing::Tied => "tied",
        Standing::Worse => "worse",
        Standing::Better => "better",
        Standing::Untested => "untested",
    }
}

fn status(status: TextStatus) -> &'static str {
    match status {
        TextStatus::Scored { .. } => "scored",
        TextStatus::Missing { .. } => "missing",
        TextStatus::TooLong => "too_long",
        TextStatus::Assisted => "assisted",
        TextStatus::Unlabelled => "unlabelled",
    }
}
