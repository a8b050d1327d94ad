//! A method's line beside the one that it is measured against.

use leptos::prelude::*;

use super::Axis;

const WIDTH: f64 = 300.0;
const HEIGHT: f64 = 190.0;

pub struct Series {
    pub name: &'static str,
    pub points: Vec<(f64, f64)>,
}

/// `table` holds the same figures.
#[component]
pub fn LineChart(
    name: &'static str,
    x: Axis,
    y: Axis,
    line: Series,
    reference: Series,
    table: AnyView,
) -> impl IntoView {
    let across = |figure| x.scale.place(figure, WIDTH);
    let down = |figure| HEIGHT - y.scale.place(figure, HEIGHT);
    let points = |series: &Series| {
        let point = |&(x, y): &(f64, f64)| format!("{:.1},{:.1} ", across(x), down(y));
        String::from_iter(series.points.iter().map(point))
    };
    let dot = |&(x, y): &(f64, f64)| view! { <circle cx=across(x) cy=down(y) r="3" /> };
    let x_tick = |(tick, words): &(f64, String)| view! { <text x=across(*tick) y={HEIGHT + 16.0}>{words.clone()}</text> };
    let y_tick = |(tick, words): &(f64, String)| view! { <text class="before" x="-8" y={down(*tick) + 4.0}>{words.clone()}</text> };
    let grid = String::from_iter(
        y.ticks
            .iter()
            .map(|(tick, _)| format!("M0 {:.1}h{WIDTH}", down(*tick))),
    );
    view! {
        <div class="chart">
            <svg viewBox=format!("-44 -30 {} {}", WIDTH + 62.0, HEIGHT + 70.0) role="img" aria-label=name>
                <path class="grid" d=grid />
                {x.ticks.iter().map(x_tick).collect_view()}
                {y.ticks.iter().map(y_tick).collect_view()}
                <text x={WIDTH / 2.0} y={HEIGHT + 34.0}>{x.title}</text>
                <text class="after" x="-40" y="-16">{y.title}</text>
                <polyline class="reference" points=points(&reference) />
                <polyline points=points(&line) />
                {line.points.iter().map(dot).collect_view()}
            </svg>
            <p class="legend">
                <span class="solid">{line.name}</span>
                <span class="dashed">{reference.name}</span>
            </p>
            <details>
                <summary>"As a table"</summary>
                {table}
            </details>
        </div>
    }
    .into_any()
}
