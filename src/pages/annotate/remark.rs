//! The annotator's note on the text, and their doubt about it.

use leptos::{ev, prelude::*};
use seat_core::MAX_NOTE_LENGTH;

use super::{desk::Desk, focus::NOTE_ID};

#[component]
pub fn RemarkFields() -> impl IntoView {
    let desk = Desk::get();
    let remark = Memo::new(move |_| desk.remark());
    let leave = move |event: ev::KeyboardEvent| {
        if event.key() == "Escape" {
            desk.focus_layer();
        }
    };
    view! {
        <div class="remark">
            <button aria-pressed=move || remark.read().unsure.to_string() on:click=move |_| desk.toggle_unsure()>
                "Unsure"
                <kbd aria-hidden="true">"Q"</kbd>
            </button>
            <textarea
                id=NOTE_ID
                rows="1"
                dir="auto"
                aria-label="Note on this text"
                placeholder="Note on this text (C)"
                maxlength=MAX_NOTE_LENGTH
                prop:value=move || remark.get().note
                on:input:target=move |event| desk.revise_remark(|remark| remark.note = event.target().value())
                on:keydown=leave
            />
        </div>
    }
    .into_any()
}
