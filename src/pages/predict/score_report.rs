//! The scores beside the base rate's, and what can be said of the difference.

use leptos::prelude::*;
use seat_core::scoring::{FEWEST_TEXTS_TO_JUDGE, Interval, Report, Scores, Verdict};

use crate::components::{count_of, signed};

pub fn assisted_left_out(count: usize) -> String {
    format!(
        "Left out: {} given with a suggestion on screen.",
        count_of(count, "answer")
    )
}

/// The method is named by `column` in the table, and by `subject` in the verdict.
#[component]
pub fn ScoreReport(
    report: Report,
    column: String,
    subject: &'static str,
    is_final: bool,
    is_outdated: bool,
) -> impl IntoView {
    let row = |name: &'static str, score: fn(&Scores) -> f64| {
        view! {
            <tr>
                <th scope="row">{name}</th>
                <td>{format!("{:.3}", score(&report.method))}</td>
                <td>{format!("{:.3}", score(&report.base_rate))}</td>
            </tr>
        }
    };
    let verdict = (!is_outdated).then(|| {
        view! {
            <p class="verdict">
                <strong>{headline(subject, report.verdict(), is_final)}</strong>
                " "
                {difference(&report)}
            </p>
        }
    });
    view! {
        <table class="scores" class:outdated=is_outdated aria-label="Scores">
            <thead>
                <tr>
                    <td />
                    <th scope="col">{column}</th>
                    <th scope="col">"Base rate"</th>
                </tr>
            </thead>
            <tbody>
                {row("Text F1", |scores| scores.text_f1)}
                {row("Micro F1", |scores| scores.micro_f1)}
                {row("Macro F1", |scores| scores.macro_f1)}
            </tbody>
        </table>
        {verdict}
        <Glossary />
    }
}

fn headline(subject: &str, verdict: Verdict, is_final: bool) -> String {
    let finding = match verdict {
        Verdict::Ahead => format!("{subject} is ahead of the base rate"),
        Verdict::Behind => format!("{subject} is behind the base rate"),
        Verdict::TooClose => format!("{subject} cannot be told apart from the base rate"),
        Verdict::TooFewTexts => "Too few texts to say which is ahead".to_owned(),
    };
    format!("{finding}{}.", if is_final { "" } else { " so far" })
}

fn difference(report: &Report) -> String {
    let lead = signed(report.lead(), 3);
    match report.interval {
        Some(Interval { low, high }) => format!(
            "The difference in text F1 is {lead}, with a 95% interval from {} to {}.",
            signed(low, 3),
            signed(high, 3),
        ),
        None => format!(
            "The difference in text F1 is {lead}. An interval needs {FEWEST_TEXTS_TO_JUDGE} texts."
        ),
    }
}

#[component]
fn Glossary() -> impl IntoView {
    view! {
        <details>
            <summary>"What these mean"</summary>
            <dl class="glossary small">
                <dt>"Base rate"</dt>
                <dd>"Guesses the labels that the person gave most often to their other texts, without reading this one."</dd>
                <dt>"Text F1"</dt>
                <dd>"How well the two sets of labels overlap, from 0 to 1, averaged over texts. The paper reports this one."</dd>
                <dt>"Micro F1"</dt>
                <dd>"The overlap with all texts pooled, so that frequent labels count most."</dd>
                <dt>"Macro F1"</dt>
                <dd>"The overlap for each label given or predicted, averaged, so that rare labels count equally."</dd>
                <dt>"Interval"</dt>
                <dd>"How much the difference could vary on other texts like these, by a paired bootstrap."</dd>
            </dl>
        </details>
    }
}
