//! The models on offer, with their sizes and licences.

use leptos::prelude::*;
use seat_protocol::{
    Quantization,
    catalogue::{CATALOGUE, Model},
};

use super::choice::Choice;
use crate::{components::LlamaSwitch, engine::wording, lens::EmbedderSelect};

#[component]
pub fn LanguageModelCard() -> impl IntoView {
    let model = |model: &'static Model| {
        let how_to_add = (!model.starter).then(|| {
            view! {
                <br />
                "Whoever runs this site adds it with "
                <code>{format!("./dev models {}", model.name)}</code>
            }
        });
        view! {
            <Choice group="model" title=model.title.clone() choose=move |choice| choice.model.clone_from(&model.name)>
                {facts(model)}
                {how_to_add}
            </Choice>
        }
    };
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
            <div class="engine-choices" role="radiogroup" aria-label="Language model">
                {CATALOGUE.language_models.iter().map(model).collect_view()}
            </div>
            <h3>"Quantization"</h3>
            <div class="engine-choices" role="radiogroup" aria-label="Quantization">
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
        </section>
    }
}

#[component]
pub fn EmbedderCard() -> impl IntoView {
    let model = CATALOGUE.embedder(Default::default());
    view! {
        <section class="card" aria-label="Similarity model">
            <h2>"Similarity model"</h2>
            <p class="muted">"Reads each text for Lens within moments, and finds the examples for the paper's method."</p>
            <p class="embedder">
                <strong>{model.title.clone()}</strong>
                <span class="muted small">{facts(model)}</span>
            </p>
            <EmbedderSelect />
        </section>
    }
}

fn facts(model: &Model) -> impl IntoView + use<> {
    let bytes = model.bytes();
    view! {
        {format!("{} to load · {} licence", wording::megabytes(bytes as f64), model.licence)}
        <br />
        {model.repository.clone()}
    }
}
