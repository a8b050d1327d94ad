//! How a person's predictions improve as they label more texts.

use leptos::prelude::*;
use seat_learn::{Answer, CurvePoint, Query, Question};

use crate::{
    components::{Axis, DataTable, LineChart, Scale, Series, Unanswered, count_of},
    lens::LensClient,
};

const MOST_TICKS: usize = 7;

#[component]
pub fn CurveCard(query: Memo<Option<Query>>) -> impl IntoView {
    let asked = LensClient::get().ask(move || Some((query.get()?, Question::Curve)));
    let curve = move || match &*asked.answer()?.ok()? {
        Answer::Curve(points) => Some(draw(points)),
        _ => None,
    };
    view! {
        <section class="card stack" aria-label="Learning curve">
            <h3>"How fast Lens learns them"</h3>
            <Unanswered asked waiting="Learning…" />
            {curve}
        </section>
    }
}

fn draw(points: &[CurvePoint]) -> AnyView {
    let [_, .., last] = points else {
        return view! { <p>"A curve needs a few more labelled texts."</p> }.into_any();
    };
    let caption = format!(
        "After {}, Lens scores {:.3} on others, and the base rate {:.3}. The base rate guesses \
         this person's most frequent labels without reading the text.",
        count_of(last.labelled, "labelled text"),
        last.method,
        last.base_rate,
    );
    let ticks = points
        .iter()
        .rev()
        .step_by(points.len().div_ceil(MOST_TICKS));
    let x = Axis {
        title: "Texts learned from",
        scale: Scale::logarithmic(last.labelled as f64),
        ticks: ticks
            .map(|point| (point.labelled as f64, point.labelled.to_string()))
            .collect(),
    };
    let best = points.iter().fold(0.0, |best: f64, point| {
        best.max(point.method).max(point.base_rate)
    });
    let y = Axis::of_fractions("Text F1", best, |tick| format!("{tick:.1}"));
    let series = |name, score: fn(&CurvePoint) -> f64| Series {
        name,
        points: points
            .iter()
            .map(|point| (point.labelled as f64, score(point)))
            .collect(),
    };
    let (line, reference) = (
        series("Lens", |point| point.method),
        series("Base rate", |point| point.base_rate),
    );
    let row = |point: &CurvePoint| {
        vec![
            point.labelled.to_string(),
            format!("{:.3}", point.method),
            format!("{:.3}", point.base_rate),
        ]
    };
    let columns = vec!["Texts learned from", "Lens", "Base rate"];
    let table =
        view! { <DataTable name="Learning curve" columns rows=points.iter().map(row).collect() /> };
    view! {
        <p class="muted">{caption}</p>
        <LineChart name="Learning curve" x y line reference table=table.into_any() />
    }
    .into_any()
}
