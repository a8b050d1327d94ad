//! `seat evaluate`, for people to read.

use seat_core::Project;
use seat_core::scoring::{FEWEST_TEXTS_TO_JUDGE, Verdict};
use seat_learn::Calibration;

use super::Score;
use crate::{
    arguments::Common,
    tables::{difference, score, table},
};

pub fn write(project: &Project, arguments: &Common, scores: &[Score], mean: &Score) -> String {
    let left_out = match mean.folds {
        Some(folds) => format!("in {folds} parts for people with many"),
        None => "one at a time".to_owned(),
    };
    let header = [
        "",
        "Texts",
        "Text F1",
        "Base rate",
        "Lead",
        "95% interval",
        "Micro F1",
        "Macro F1",
    ];
    let rows = scores.iter().chain((scores.len() > 1).then_some(mean));
    let mut parts = vec![
        format!(
            "{} on {}. Texts are left out {left_out}.",
            arguments.describe_method(project),
            arguments.describe_labels()
        ),
        table(&header, rows.map(row)),
        verdict(arguments, mean),
    ];
    parts.extend(
        mean.calibration
            .as_ref()
            .map(|(method, base_rate)| calibration(method, base_rate)),
    );
    if !mean.ablation.is_empty() {
        let rows = (mean.ablation.iter()).map(|one| {
            vec![
                one.name.clone(),
                score(one.text_f1),
                format!("{:.4}", one.brier),
            ]
        });
        parts.push(table(&["Inputs", "Text F1", "Brier"], rows));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn row(Score { name, report, .. }: &Score) -> Vec<String> {
    let interval = (report.interval).map(|interval| {
        format!(
            "{} to {}",
            difference(interval.low),
            difference(interval.high)
        )
    });
    vec![
        name.clone(),
        report.texts.to_string(),
        score(report.method.text_f1),
        score(report.base_rate.text_f1),
        difference(report.lead()),
        interval.unwrap_or_else(|| "too few texts".to_owned()),
        score(report.method.micro_f1),
        score(report.method.macro_f1),
    ]
}

fn verdict(arguments: &Common, mean: &Score) -> String {
    let method = arguments.method;
    match mean.report.verdict() {
        _ if method.is_base_rate() => String::new(),
        Verdict::Ahead => format!("{method} is ahead of the base rate."),
        Verdict::Behind => {
            format!("{method} is behind the base rate, which does not read the text.")
        }
        Verdict::TooClose => {
            format!("{method} is not clearly ahead of the base rate: the interval includes zero.")
        }
        Verdict::TooFewTexts => format!(
            "It takes {FEWEST_TEXTS_TO_JUDGE} labelled texts to tell whether {method} is ahead of the base rate."
        ),
    }
}

fn calibration(method: &Calibration, base_rate: &Calibration) -> String {
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let rows = (method.bins.iter()).map(|bin| {
        vec![
            percent(bin.predicted),
            percent(bin.observed),
            bin.count.to_string(),
        ]
    });
    format!(
        "Brier score {:.4}, against the base rate's {:.4}. Lower is better.\n\n{}",
        method.brier,
        base_rate.brier,
        table(&["Predicted", "Observed", "Decisions"], rows),
    )
}
