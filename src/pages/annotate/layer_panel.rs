//! The open layer: its question, its choices and the way on.

use leptos::prelude::*;
use seat_core::{Answer, Layer, Status};

use super::{
    conflict::ConflictChoice,
    desk::Desk,
    focus::{PANEL_ID, focus},
    label_picker::LabelPicker,
    premises::Premises,
    suggestions::GuessBox,
};

const REVEAL: &str = "Reveal Lens's guess";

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
    let suggestions = desk.suggestions;
    let next = move || {
        let place = desk.next_layer().map_or("another text", Layer::title);
        match suggestions.draft() {
            _ if suggestions.reveals_next() => REVEAL.to_owned(),
            Some(_) => format!("Accept, then {place}"),
            None => format!("Next: {place}"),
        }
    };
    // The button goes, and Enter should then go on.
    let reveal = move |_| {
        suggestions.reveal();
        focus(PANEL_ID);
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
                <GuessBox suggestions />
                <Show when=move || suggestions.is_hidden() && !suggestions.reveals_next()>
                    <button
                        disabled=move || !suggestions.can_reveal()
                        title="Give your own answer first. Lens then shows what it expected."
                        on:click=reveal
                    >
                        {REVEAL}
                        <kbd aria-hidden="true">"R"</kbd>
                    </button>
                </Show>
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
