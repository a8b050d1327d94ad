//! What the controls show.

use leptos::prelude::*;
use seat_study::export::Comparison;

use crate::components::DataTable;

pub fn draw(comparisons: &[Comparison], has_controls: bool) -> AnyView {
    let items = comparisons.iter().cloned().map(item).collect_view();
    view! {
        <p class="muted">
            "In the paper, only the few-shot prompts with all four dimensions show the examples' \
             value labels. So their lead may come from the dimensions, or from those labels."
        </p>
        <p hidden=has_controls>
            <strong>"This run cannot tell which."</strong>
            " That takes a few-shot setting with all four dimensions, together with its controls."
        </p>
        <ul class="comparisons" hidden=comparisons.is_empty()>{items}</ul>
    }
    .into_any()
}

fn item(comparison: Comparison) -> AnyView {
    let columns = vec!["Annotator", "Answer", "Difference"];
    view! {
        <li>
            <p>{comparison.question} " " <strong>{comparison.answer} "."</strong></p>
            <p class="muted small">{comparison.evidence}</p>
            <details class="small" hidden=comparison.annotators.is_empty()>
                <summary>"For each annotator"</summary>
                <DataTable name="For each annotator" columns rows=comparison.annotators.clone() />
            </details>
        </li>
    }
    .into_any()
}
