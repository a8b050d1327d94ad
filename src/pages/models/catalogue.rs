//! The models on offer, with their sizes and licences.

use leptos::prelude::*;
use seat_core::EmbedderChoice;
use seat_protocol::{
    EngineChoice, Quantization,
    catalogue::{CATALOGUE, Model},
    size,
};

use super::{choice::Choice, consent::terms, from_disk::FromDisk, row::ModelRow};
use crate::{
    components::LlamaSwitch,
    engine::Engine,
    lens::EmbedderSelect,
    models::{Capacity, can_be_quantized, language_models},
};

#[component]
pub fn LanguageModelCard() -> impl IntoView {
    let engine = Engine::get();
    let capacity = Memo::new(move |_| Capacity::of(engine));
    let recommended = LocalResource::new(move || {
        let capacity = capacity.get();
        async move { Some(capacity?.recommended().await) }
    });
    let row = move |model: Model| {
        let (title, stored) = (model.title.clone(), StoredValue::new(model.clone()));
        let choose =
            move |choice: &mut EngineChoice| choice.model.clone_from(&stored.read_value().name);
        let badge = move || {
            let is_recommended =
                move || recommended.get().flatten() == Some(&stored.read_value().name);
            move || {
                is_recommended().then(|| view! { <span class="badge">"Recommended here"</span> })
            }
        };
        let memory = move || Some(capacity.get()?.memory(&stored.read_value()));
        view! {
            <ModelRow model>
                <Choice group="model" title choose badge>{move || facts(&stored.read_value(), memory())}</Choice>
            </ModelRow>
        }
    };
    let mut notices = Vec::from_iter(
        CATALOGUE
            .language_models
            .iter()
            .flat_map(|model| &model.terms),
    );
    notices.dedup();
    let has_choice = move || can_be_quantized(&engine.choice.read().model);
    view! {
        <section class="card stack" aria-label="Language model">
            <div>
                <h2>"Language model"</h2>
                <p class="muted">
                    "A Llama model. For Lens it reads each text once, and for the paper's method it \
                     answers the prompt."
                </p>
            </div>
            <LlamaSwitch />
            <div role="radiogroup" aria-label="Language model">
                <ul class="model-list">
                    <For each=language_models key=|model| model.name.clone() children=row />
                </ul>
            </div>
            <FromDisk />
            <h3>"Quantization"</h3>
            <p class="muted" hidden=has_choice>"This model comes quantized, and runs as it comes."</p>
            <div class="engine-choices" role="radiogroup" aria-label="Quantization" hidden=move || !has_choice()>
                <Choice group="quantization" title="8-bit (Q8_0)" choose=|choice| choice.quantization = Quantization::Q8_0>
                    "Close to unquantized, in about a quarter of the memory."
                </Choice>
                <Choice group="quantization" title="4-bit (Q4_0)" choose=|choice| choice.quantization = Quantization::Q4_0>
                    "Halves that memory, but small models lose accuracy."
                </Choice>
                <Choice group="quantization" title="Unquantized (F32)" choose=|choice| choice.quantization = Quantization::F32>
                    "The original weights, for comparison."
                </Choice>
            </div>
            <div>
                <strong class="small">"Built with Llama"</strong>
                {notices.into_iter().map(terms).collect_view()}
            </div>
        </section>
    }
}

#[component]
pub fn EmbedderCard() -> impl IntoView {
    let row = |choice| {
        let model = CATALOGUE.embedder(choice);
        view! {
            <ModelRow model=model.clone()>
                <p class="model-name">
                    <strong>{model.title.clone()}</strong>
                    <span class="muted small">{facts(model, None)}</span>
                </p>
            </ModelRow>
        }
    };
    view! {
        <section class="card stack" aria-label="Similarity model">
            <div>
                <h2>"Similarity model"</h2>
                <p class="muted">"Reads each text for Lens within moments, and finds the examples for the paper's method."</p>
            </div>
            <ul class="model-list">{EmbedderChoice::ALL.map(row)}</ul>
            <EmbedderSelect />
        </section>
    }
}

fn facts(model: &Model, memory: Option<u64>) -> AnyView {
    let facts = [
        Some(size(model.bytes())),
        memory.map(|bytes| format!("takes about {} of memory", size(bytes))),
        model
            .is_published()
            .then(|| format!("{} licence", model.licence)),
    ];
    let source = match model.is_published() {
        true => model.repository.clone(),
        false => format!("Your own file, with SHA-256 {:.12}…", model.weights.sha256),
    };
    view! { {Vec::from_iter(facts.into_iter().flatten()).join(" · ")} <br /> {source} }.into_any()
}
