//! The layers that are on, each with what has been answered in it.

use leptos::prelude::*;
use seat_core::{Answer, LabelId, Layer, Status};

use super::{desk::Desk, focus::PANEL_ID, shortcuts::layer_key};
use crate::components::value_colour;

#[component]
pub fn LayerTabs() -> impl IntoView {
    let layers = Desk::get().layers;
    view! {
        <div class="layer-tabs" role="tablist" aria-label="Layers">
            {move || layers.get().into_iter().map(|layer| view! { <LayerTab layer /> }).collect_view()}
        </div>
    }
}

#[component]
fn LayerTab(layer: Layer) -> impl IntoView {
    let desk = Desk::get();
    let answer = Memo::new(move |_| desk.answer(layer));
    let status = move || match desk.status(layer) {
        Status::NotSeen => "open",
        Status::Skipped | Status::Labelled => "done",
        Status::Conflict => "conflict",
    };
    let summary = move || match answer.get() {
        Some(answer) => view! { <AnswerInWords answer /> }.into_any(),
        None => view! { <span class="badge">"Choose between answers"</span> }.into_any(),
    };
    let summary_id = format!("{layer}-answer");
    view! {
        <button
            role="tab"
            aria-label=layer.title()
            aria-describedby=summary_id.clone()
            aria-controls=PANEL_ID
            aria-selected=move || (desk.layer.get() == layer).to_string()
            data-status=status
            on:click=move |_| desk.show(layer)
        >
            <kbd>{layer_key(layer).to_uppercase()}</kbd>
            <span class="layer-title">{layer.title()}</span>
            <span class="answer" id=summary_id.clone()>
                {summary}
            </span>
        </button>
    }
}

/// An answer about the current text.
#[component]
pub fn AnswerInWords(answer: Answer) -> impl IntoView {
    let desk = Desk::get();
    let plain = |words| view! { <span class="no-labels">{words}</span> }.into_any();
    move || match &answer {
        Answer::NotSeen => plain("Not answered"),
        Answer::Skipped => plain("Skipped"),
        Answer::NoneApplies => plain("None applies"),
        Answer::Premises(premises) => {
            let content = desk.content.get();
            (premises
                .iter()
                .map(|premise| premise.wording(&content).to_owned()))
            .map(|wording| view! { <span class="chip premise">{wording}</span> })
            .collect_view()
            .into_any()
        }
        Answer::Labels(labels) => labels
            .iter()
            .map(|&id| view! { <LabelChip id /> })
            .collect_view()
            .into_any(),
    }
}

#[component]
fn LabelChip(id: LabelId) -> impl IntoView {
    let workspace = Desk::get().workspace;
    move || {
        let (name, colour) = workspace.read(|project| {
            let label = project.codebook().get(id)?;
            let is_value = label.layer == Layer::Values;
            Some((
                label.name.clone(),
                is_value.then(|| value_colour(project.codebook(), id)),
            ))
        })??;
        let is_value = colour.is_some();
        Some(view! { <span class="chip" class:value=is_value style:--colour=colour>{name}</span> })
    }
}
