//! Figures 1 to 4, each above its numbers.

use leptos::prelude::*;
use seat_study::export::Drawing;

use crate::components::DataTable;

pub fn draw(drawing: &Drawing) -> AnyView {
    let Drawing {
        number,
        title,
        caption,
        svg,
        columns,
        rows,
    } = drawing.clone();
    let name = format!("Figure {number}");
    view! {
        <figure class="card study-figure" aria-label=name.clone()>
            <figcaption>
                <h3>{format!("{name}. {title}")}</h3>
                <p class="muted small">{caption}</p>
            </figcaption>
            <div class="sideways" tabindex="0" role="group" aria-label=format!("Chart of {name}") inner_html=svg />
            <details>
                <summary>"As a table"</summary>
                <div class="sideways small"><DataTable name=name.clone() columns rows /></div>
            </details>
        </figure>
    }
    .into_any()
}
