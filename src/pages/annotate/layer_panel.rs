//! The open layer: its question, its choices and the way on.

use leptos::prelude::*;
use seat_core::{Answer, Layer, Status};

use super::{
    conflict::ConflictChoice, desk::Desk, focus::PANEL_ID, label_picker::LabelPicker,
    premises::Premises,
};

fn question(layer: Layer) -> &'static str {
    match layer {
        Layer::Sentiment => "How positive or negative is the text as a whole?",
        Layer::Emotions => "Which emotions does the writer express?",
        Layer::Arguments => "Which reasons does the writer give? Mark premises, not conclusions.",
        Layer::Topics => "What is the text about?",
        Layer::Values => "Which values lie behind it? Choose whole categories or single values.",
    }
}

#[component]
pub fn LayerPanel() -> impl IntoView {
    let desk = Desk::get();
    let showing = Memo::new(move |_| {
        let layer = desk.layer.get();
        (layer, desk.status(layer) == Status::Conflict)
    });
    let title = move || desk.layer.get().title();
    let next = move || {
        format!(
            "Next: {}",
            desk.next_layer().map_or("another text", Layer::title)
        )
    };
    view! {
        <section
            id=PANEL_ID
            class="card layer-panel"
            role="tabpanel"
            aria-label=title
            tabindex="-1"
        >
            <header>
                <h2>{title}</h2>
                <p class="muted">{move || question(desk.layer.get())}</p>
                <div class="row">
                    <AnswerToggle answer=Answer::NoneApplies name="None applies" key="0" />
                    <AnswerToggle answer=Answer::Skipped name="Skip layer" key="X" />
                </div>
            </header>
            {move || match showing.get() {
                (layer, true) => view! { <ConflictChoice layer /> }.into_any(),
                (Layer::Arguments, _) => view! { <Premises /> }.into_any(),
                (layer, _) => view! { <LabelPicker layer /> }.into_any(),
            }}
            <footer>
                <button class="primary next" on:click=move |_| desk.advance()>
                    {next}
                    <kbd aria-hidden="true">"Enter"</kbd>
                </button>
            </footer>
        </section>
    }
}

#[component]
fn AnswerToggle(answer: Answer, name: &'static str, key: &'static str) -> impl IntoView {
    let desk = Desk::get();
    let current = Memo::new(move |_| desk.answer(desk.layer.get()));
    let own = answer.clone();
    view! {
        <button
            aria-pressed=move || (current.get().as_ref() == Some(&own)).to_string()
            disabled=move || current.get().is_none()
            on:click=move |_| desk.toggle_answer(answer.clone())
        >
            {name}
            <kbd aria-hidden="true">{key}</kbd>
        </button>
    }
}
