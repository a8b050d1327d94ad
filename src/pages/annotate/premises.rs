//! The premises marked so far, and a field for one in the annotator's own words.

use std::mem;

use leptos::{ev, prelude::*};
use seat_core::{Layer, Premise};

use super::{desk::Desk, focus::SUMMARY_ID};

#[component]
pub fn Premises() -> impl IntoView {
    let desk = Desk::get();
    let premises = Memo::new(move |_| {
        desk.answer(Layer::Arguments)
            .unwrap_or_default()
            .premises()
            .to_vec()
    });
    let draw = move |premise: Premise| {
        let wording = desk
            .content
            .with(|content| premise.wording(content).to_owned());
        let name = format!("Remove premise: {wording}");
        let is_summary = premise.span().is_none();
        let remove = move |_| {
            desk.remove_premise(&premise);
            desk.focus_layer();
        };
        view! {
            <li class:summary=is_summary>
                <span dir="auto">{wording}</span>
                {is_summary.then(|| view! { <span class="badge">"summary"</span> })}
                <button class="quiet" aria-label=name on:click=remove>
                    "×"
                </button>
            </li>
        }
    };
    view! {
        <div class="stack">
            <p class="hint">
                "Select words in the text to mark them. "
                <span class="keys">
                    "By keyboard, "<kbd>"←"</kbd>" "<kbd>"→"</kbd>" move from word to word, "
                    <kbd>"Shift"</kbd>" extends and "<kbd>"Enter"</kbd>" marks."
                </span>
            </p>
            <ul class="premises" aria-label="Premises">
                {move || premises.get().into_iter().map(draw).collect_view()}
            </ul>
            <SummaryForm />
        </div>
    }
}

#[component]
fn SummaryForm() -> impl IntoView {
    let desk = Desk::get();
    let wording = RwSignal::new(String::new());
    let cell = Memo::new(move |_| desk.key(Layer::Arguments));
    // By the time the field is left, another text or person may be showing.
    let typed_for = StoredValue::new(None);
    let save = move || {
        if let (Some(key), Some(wording)) = (
            typed_for.try_get_value().flatten(),
            wording.try_update(mem::take),
        ) {
            untrack(|| desk.add_written_premise(key, wording.trim()));
        }
    };
    Effect::watch(move || cell.get(), move |_, _, _| save(), false);
    on_cleanup(save);
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        save();
        desk.focus_layer();
    };
    let leave = move |event: ev::KeyboardEvent| {
        if event.key() == "Escape" {
            desk.focus_layer();
        }
    };
    view! {
        <form class="name-form" on:submit=submit>
            <label class="field">
                <span>"Or write one in your own words "<kbd aria-hidden="true">"W"</kbd></span>
                <input
                    id=SUMMARY_ID
                    type="text"
                    autocomplete="off"
                    bind:value=wording
                    on:input=move |_| typed_for.set_value(cell.get())
                    on:keydown=leave
                />
            </label>
            <button type="submit">"Add premise"</button>
        </form>
    }
}
