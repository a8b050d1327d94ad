//! A profile on the Schwartz circle.

use std::f64::consts::TAU;

use leptos::prelude::*;
use seat_core::{Codebook, Layer, Project, Stamps, Timestamp};
use seat_learn::Tendency;

use crate::components::{Axis, label_name, value_colour};

const RADIUS: f64 = 150.0;
/// Between two wedges, as a share of each.
const GAP: f64 = 0.05;

/// Nothing unless these are the paper's categories, since other labels have no place on it.
pub fn draw(project: &Project, labels: &[Tendency]) -> Option<AnyView> {
    let paper = Codebook::paper(&mut Stamps::new(0, Timestamp(0)));
    let categories = paper.categories(Layer::Values).map(|(id, _)| id);
    if !categories.eq(labels.iter().map(|one| one.label)) {
        return None;
    }
    let largest = |most: f64, one: &Tendency| {
        most.max(one.share)
            .max(one.others_share.unwrap_or_default())
    };
    let Axis { scale, ticks, .. } = Axis::of_shares("", labels.iter().fold(0.0, largest));
    let rim = ticks.last()?.0;
    let wedge = |(place, one): (usize, &Tendency)| {
        let turn = |within: f64| (place as f64 + within) / labels.len() as f64;
        let arc = |share| {
            let radius = scale.place(share, RADIUS);
            let ((x0, y0), (x1, y1)) = (point(turn(GAP), radius), point(turn(1.0 - GAP), radius));
            format!("M{x0:.1} {y0:.1}A{radius:.1} {radius:.1} 0 0 1 {x1:.1} {y1:.1}")
        };
        view! {
            <g style=format!("fill: {}", value_colour(project.codebook(), one.label))>
                <path class="sector" d={arc(rim) + "L0 0"} />
                <path d={arc(one.share) + "L0 0"} />
            </g>
            <path class="others" d=one.others_share.map(arc) />
            {name(&label_name(project, one.label), turn(0.5))}
        }
    };
    let ring =
        |(tick, _): &(f64, String)| view! { <circle class="grid" r=scale.place(*tick, RADIUS) /> };
    let tick = |(tick, words): &(f64, String)| view! { <text class="tick" y={4.0 - scale.place(*tick, RADIUS)}>{words.clone()}</text> };
    let circle = view! {
        <div class="chart circle">
            <svg viewBox="-275 -212 550 424" role="img" aria-label="The Schwartz circle. The bars below give its figures.">
                {ticks.iter().map(ring).collect_view()}
                {labels.iter().enumerate().map(wedge).collect_view()}
                {ticks.iter().skip(1).map(tick).collect_view()}
            </svg>
        </div>
    };
    Some(circle.into_any())
}

/// Clockwise from the top.
fn point(turn: f64, radius: f64) -> (f64, f64) {
    let (sin, cos) = (TAU * turn).sin_cos();
    (radius * sin, -radius * cos)
}

fn name(name: &str, turn: f64) -> impl IntoView + use<> {
    // Near the top and the bottom, names would run into each other if they kept to the rim.
    let (x, y) = point(turn, RADIUS + 10.0 + 38.0 * (TAU * turn).cos().powi(8));
    let lines = Vec::from_iter(name.split_inclusive(": ").map(str::to_owned));
    let top = y + 12.0 - 7.5 * lines.len() as f64;
    let side = if x < 0.0 { "before" } else { "after" };
    let line = |(place, words): (usize, String)| view! { <text class=side x=x y={top + 15.0 * place as f64}>{words}</text> };
    lines.into_iter().enumerate().map(line).collect_view()
}
