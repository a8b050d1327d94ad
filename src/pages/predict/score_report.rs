//! The scores beside the base rate's, and what can be said of the difference.

use leptos::prelude::*;
use seat_core::{
    method::Setting,
    scoring::{FEWEST_TEXTS_TO_JUDGE, Interval, Report, Scores, Verdict},
};

#[component]
pub fn ScoreReport(
    report: Report,
    setting: Setting,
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
                <strong>{headline(report.verdict(), is_final)}</strong>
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
                    <th scope="col">{setting.to_string()}</th>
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

fn headline(verdict: Verdict, is_final: bool) -> String {
    let finding = match verdict {
        Verdict::Ahead => "The model is ahead of the base rate",
        Verdict::Behind => "The model is behind the base rate",
        Verdict::TooClose => "The model cannot be told apart from the base rate",
        Verdict::TooFewTexts => "Too few texts to say which is ahead",
    };
    format!("{finding}{}.", if is_final { "" } else { " so far" })
}

fn difference(report: &Report) -> String {
    let lead = signed(report.lead());
    match report.interval {
        Some(Interval { low, high }) => format!(
            "The difference in text F1 is {lead}, with a 95% interval from {} to {}.",
            signed(low),
            signed(high),
        ),
        None => format!(
            "The difference in text F1 is {lead}. An interval needs {FEWEST_TEXTS_TO_JUDGE} texts."
        ),
    }
}

/// With a true minus sign, at which no line breaks.
fn signed(number: f64) -> String {
    format!("{number:+.3}").replace('-', "−")
}

#[component]
fn Glossary() -> impl IntoView {
    view! {
        <details>
            <summary>"What these mean"</summary>
            <dl class="glossary small">
                <dt>"Base rate"</dt>
                <dd>"Guesses the values that the person gave most often to their other texts, without reading this one."</dd>
                <dt>"Text F1"</dt>
                <dd>"How well the two sets of values overlap, from 0 to 1, averaged over texts. The paper reports this one."</dd>
                <dt>"Micro F1"</dt>
                <dd>"The overlap with all texts pooled, so that frequent values count most."</dd>
                <dt>"Macro F1"</dt>
                <dd>"The overlap for each value given or predicted, averaged, so that rare values count equally."</dd>
                <dt>"Interval"</dt>
                <dd>"How much the difference could vary on other texts like these, by a paired bootstrap."</dd>
            </dl>
        </details>
    }
}
