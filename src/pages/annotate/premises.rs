//! The premises marked so far, and a field for one in the annotator's own words.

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
    Effect::watch(
        move || desk.workspace.text(),
        move |_, _, _| wording.set(String::new()),
        false,
    );
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        if !wording.get().trim().is_empty() {
            desk.add_premise(Premise::from_wording(
                &desk.content.get(),
                wording.get().trim(),
            ));
        }
        wording.set(String::new());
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
                    on:keydown=leave
                />
            </label>
            <button type="submit">"Add premise"</button>
        </form>
    }
}
