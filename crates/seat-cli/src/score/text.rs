//! `seat score` for people to read.

use seat_formats::wording::count_of;
use seat_study::{Cell, Contrast, Estimate, Report, Row, SIGNIFICANCE, Standing, TEST_NAME};

use crate::tables::{difference, score, table};

pub fn write(report: &Report) -> String {
    let rules = report.rules.name();
    let model = (report.record.as_ref()).map(|record| format!(" of {}", record.model.name));
    let title = format!(
        "Text F1{} on {} and {} labels, by the {rules} rules with {} of {} votes",
        model.unwrap_or_default(),
        count_of(report.texts, "text"),
        report.labels,
        report.votes_needed,
        report.seeds.len(),
    );
    let mut parts = vec![title, scores(report), key(report)];
    if !report.contrasts.is_empty() {
        let header = ["Mean text F1", "Difference", "95% interval", "p (Holm)"];
        parts.push(table(&header, report.contrasts.iter().filter_map(contrast)));
    }
    parts.join("\n\n")
}

fn scores(report: &Report) -> String {
    // A cell's marks follow its number, which the header stands over.
    let names = report.annotators.iter().map(|person| &*person.name);
    let marked = Vec::from_iter(names.chain(["Mean"]).map(|name| format!("{name}  ")));
    let header = (["Method"].into_iter())
        .chain(marked.iter().map(String::as_str))
        .chain(["95% interval", "Micro F1", "Macro F1", "Labels a text"]);
    let row = |row: &Row| {
        let mean = (row.mean.scores.iter()).flat_map(|scores| {
            let pooled = [scores.micro, scores.macro_].map(|one| score(one.value));
            [interval(scores.text, score)].into_iter().chain(pooled)
        });
        let name = [row.method.to_string()].into_iter();
        let length =
            (row.mean.counts.list_lengths()).map(|[predicted, _]| format!("{predicted:.1}"));
        name.chain(row.cells().map(cell))
            .chain(mean)
            .chain(length)
            .collect()
    };
    table(&Vec::from_iter(header), report.rows.iter().map(row))
}

fn cell(cell: &Cell) -> String {
    let number = (cell.scores).map_or("none".to_owned(), |scores| score(scores.text.value));
    let standing = match cell.standing {
        Standing::Best => '*',
        Standing::Tied => '=',
        Standing::Better => '+',
        Standing::Untested if cell.scores.is_some() => '?',
        Standing::Untested | Standing::Worse => ' ',
    };
    let gap = if cell.counts.is_complete() { ' ' } else { '!' };
    format!("{number}{standing}{gap}")
}

fn key(report: &Report) -> String {
    let cells = || report.rows.iter().flat_map(Row::cells);
    let has = |standing| cells().any(|cell| cell.standing == standing && cell.scores.is_some());
    let test = format!("The test is a {TEST_NAME}, at {SIGNIFICANCE}.");
    let lines = [
        (true, "* the best setting, picked on these same texts"),
        (has(Standing::Tied), "= not significantly different from it"),
        (has(Standing::Better), "+ significantly better than it"),
        (has(Standing::Untested), "? too few texts for a test"),
        (
            !report.counts.is_complete(),
            "! incomplete: texts that lack a reply are left out",
        ),
        (true, &test),
    ];
    Vec::from_iter(lines.iter().filter(|line| line.0).map(|line| line.1)).join("\n")
}

fn contrast(contrast: &Contrast) -> Option<Vec<String>> {
    let mean = contrast.mean?;
    let gap = if contrast.is_complete { "" } else { " !" };
    Some(vec![
        format!("{} minus {}{gap}", contrast.setting, contrast.against),
        difference(mean.estimate.value),
        interval(mean.estimate, difference),
        mean.p.map(|p| format!("{p:.4}")).unwrap_or_default(),
    ])
}

fn interval(estimate: Estimate, write: fn(f64) -> String) -> String {
    let ends = estimate.interval.map(|one| [one.low, one.high].map(write));
    ends.map(|ends| ends.join(" to ")).unwrap_or_default()
}
