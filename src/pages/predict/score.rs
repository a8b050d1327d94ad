//! How well Lens predicts the texts that the person has labelled.

use leptos::prelude::*;
use seat_core::{CellKey, Project};
use seat_learn::{Ablated, Answer, Bin, Evaluation, Query, Question};

use super::score_report::{ScoreReport, assisted_left_out};
use crate::{
    components::{
        Axis, DataTable, LineChart, PredictionMethod, Series, Unanswered, count_of, percent, signed,
    },
    lens::{LensClient, ReadingStatus},
    state::Workspace,
};

#[component]
pub fn Score(query: Memo<Query>) -> impl IntoView {
    let (workspace, lens) = (Workspace::get(), LensClient::get());
    let scores_assisted = RwSignal::new(false);
    let query = Memo::new(move |_| Query {
        scores_assisted: scores_assisted.get(),
        ..query.get()
    });
    let asked = lens.ask(move || Some((query.get(), Question::Evaluation)));
    let draw = move |draw: fn(&Evaluation, &'static str) -> AnyView| match &*asked.answer()?.ok()? {
        Answer::Evaluation(evaluation) => {
            Some(draw(evaluation, PredictionMethod::of(&query.get()).title()))
        }
        _ => None,
    };
    let has_no_score = move || !matches!(asked.answer(), Some(Ok(_)));
    let has_assisted =
        move || workspace.read(|project| has_assisted(project, &query.get())) == Some(true);
    view! {
        <div class="halves">
            <div class="stack">
                <section class="card stack" aria-label="Score" aria-busy=move || asked.is_pending().to_string()>
                    <h2>"How good are the predictions?"</h2>
                    <Unanswered asked waiting="Scoring…" />
                    {move || draw(scores)}
                    <label class="inline-field" hidden=move || !has_assisted()>
                        <input type="checkbox" bind:checked=scores_assisted />
                        "Count answers given with a suggestion on screen"
                    </label>
                    <ReadingStatus />
                </section>
                <div hidden=has_no_score><Ablation query /></div>
            </div>
            <section class="card stack" aria-label="Calibration" hidden=has_no_score>
                <h2>"Can the percentages be trusted?"</h2>
                {move || draw(calibration)}
            </section>
        </div>
    }
}

fn has_assisted(project: &Project, query: &Query) -> bool {
    let (annotator, layer) = (query.annotator, query.layer);
    (project.texts().ids()).any(|text| {
        project.is_assisted(CellKey {
            text,
            annotator,
            layer,
        })
    })
}

fn scores(evaluation: &Evaluation, method: &'static str) -> AnyView {
    let texts = count_of(evaluation.report.texts, "labelled text");
    let held_out = match evaluation.folds {
        None => format!("{texts}, each predicted from the person's other texts."),
        Some(folds) => format!("{texts} in {folds} parts, each part predicted from the others."),
    };
    let guesses = &evaluation.guesses.texts;
    let readers = match guesses.iter().filter(|(_, guess)| guess.used_llama).count() {
        0 => "Read by MiniLM alone.".to_owned(),
        read => format!("Llama has read {read} of the {}.", guesses.len()),
    };
    let assisted = Some(evaluation.assisted_left_out).filter(|&count| count > 0);
    view! {
        <p class="muted">{format!("{held_out} {readers}")}</p>
        <ScoreReport report=evaluation.report.clone() column=method.to_owned() subject=method is_final=true is_outdated=false />
        {assisted.map(|count| view! { <p class="muted">{assisted_left_out(count)}</p> })}
    }
    .into_any()
}

fn calibration(evaluation: &Evaluation, method: &'static str) -> AnyView {
    let bins = &evaluation.calibration.bins;
    let row = |bin: &Bin| {
        vec![
            percent(bin.predicted),
            percent(bin.observed),
            bin.count.to_string(),
        ]
    };
    let columns = vec!["Predicted", "Really given", "Cases"];
    let table =
        view! { <DataTable name="Reliability" columns rows=bins.iter().map(row).collect() /> };
    let brier = format!(
        "Brier score {:.3}, against {:.3} for the base rate. Lower is better.",
        evaluation.calibration.brier, evaluation.base_rate_calibration.brier,
    );
    let line = Series {
        name: method,
        points: bins
            .iter()
            .map(|bin| (bin.predicted, bin.observed))
            .collect(),
    };
    let reference = Series {
        name: "Exactly right",
        points: vec![(0.0, 0.0), (1.0, 1.0)],
    };
    view! {
        <p class="muted">
            "Of the labels predicted at 30%, about 30% should really be given. High percentages \
             are rare, so their points stray most."
        </p>
        <LineChart
            name="Reliability plot"
            x=Axis::of_shares("Predicted", 1.0)
            y=Axis::of_shares("Really given", 1.0)
            line
            reference
            table=table.into_any()
        />
        <p>{brier}</p>
    }
    .into_any()
}

/// It scores several times over, so it waits until it is opened.
#[component]
fn Ablation(query: Memo<Query>) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let asked =
        LensClient::get().ask(move || is_open.get().then(|| (query.get(), Question::Ablation)));
    let table = move || {
        let answer = asked.answer()?.ok()?;
        let Answer::Ablation(variants) = &*answer else {
            return None;
        };
        let whole = variants.first()?;
        let row = |one: &Ablated| {
            let change = if one == whole {
                String::new()
            } else {
                signed(one.text_f1 - whole.text_f1, 3)
            };
            vec![
                one.name.clone(),
                format!("{:.3}", one.text_f1),
                change,
                format!("{:.3}", one.brier),
            ]
        };
        let columns = vec!["Inputs", "Text F1", "Change", "Brier"];
        Some(
            view! { <DataTable name="What each input adds" columns rows=variants.iter().map(row).collect() /> },
        )
    };
    view! {
        <details class="card ablation" on:toggle:target=move |event| is_open.set(event.target().open())>
            <summary>"What each input adds"</summary>
            <p class="muted small">
                "The score again, with one input taken away. On few texts, small changes are chance."
            </p>
            <Unanswered asked waiting="Scoring without each input…" />
            {table}
        </details>
    }
}
