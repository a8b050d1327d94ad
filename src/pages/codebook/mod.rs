//! The Codebook page: which layers are asked for, and the labels that each offers.

mod editor;
mod labels;
mod sheet;

use leptos::prelude::*;
use seat_core::Layer;

use crate::{
    components::WithProject,
    state::{Notices, Workspace},
};

#[component]
pub fn CodebookPage() -> impl IntoView {
    view! {
        <WithProject>
            <Codebook />
        </WithProject>
    }
}

#[component]
fn Codebook() -> impl IntoView {
    let layer = RwSignal::new(Layer::Values);
    view! {
        <div class="codebook-page">
            <header>
                <div>
                    <h1>"Codebook"</h1>
                    <p class="muted">
                        "Change it at any time. Answers follow a renamed or merged label, also those that coders send in later."
                    </p>
                </div>
                <sheet::SheetButtons />
            </header>
            <ul class="card layer-list" aria-label="Layers">
                {Layer::ALL.map(|one| view! { <LayerRow layer=one shown=layer /> })}
            </ul>
            <labels::Labels layer />
        </div>
    }
    .into_any()
}

#[component]
fn LayerRow(layer: Layer, shown: RwSignal<Layer>) -> impl IntoView {
    let (workspace, notices) = (Workspace::get(), Notices::get());
    let is_on = move || workspace.read(|project| project.uses_layer(layer)) == Some(true);
    let switch = move |checkbox: web_sys::HtmlInputElement| {
        let is_on = checkbox.checked();
        let switched =
            workspace.edit(|project, stamps| Ok(((), project.switch_layer(layer, is_on, stamps)?)));
        if let Err(error) = switched {
            checkbox.set_checked(!is_on);
            notices.problem(format!("{} stays on.", layer.title()), error);
        }
    };
    view! {
        <li>
            <button class="quiet" aria-pressed=move || (shown.get() == layer).to_string() on:click=move |_| shown.set(layer)>
                {layer.title()}
            </button>
            <label class="inline-field">
                <input
                    type="checkbox"
                    aria-label=format!("Ask for {layer}")
                    prop:checked=is_on
                    on:change:target=move |event| switch(event.target())
                />
                <span aria-hidden="true">{move || if is_on() { "On" } else { "Off" }}</span>
            </label>
        </li>
    }
    .into_any()
}
