//! Choosing model files on disk.

use gloo::file::FileList;
use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::progress::TaskProgress;
use crate::models::Opening;

#[component]
pub fn FromDisk() -> impl IntoView {
    let opening = Opening::get();
    let task = opening.task;
    let choose = move |input: HtmlInputElement| {
        let files = input.files().map(|files| FileList::from(files).to_vec());
        // So that the same file can be chosen again.
        input.set_value("");
        opening.open(files.unwrap_or_default());
    };
    let outcomes = move || opening.outcomes.get().into_iter();
    let refusal = |reason| view! { <p class="notice problem" role="alert">{reason}</p> };
    view! {
        <div class="stack from-disk">
            <div class="row">
                <label class="button file-button">
                    "Open from disk"
                    <input type="file" class="visually-hidden" multiple on:change:target=move |event| choose(event.target()) />
                </label>
                <button hidden=move || !task.read_value().is_running() on:click=move |_| task.read_value().stop()>
                    "Cancel"
                </button>
                <span class="muted small">"A Llama 3 or SmolLM2 GGUF file, or a listed model's files. They are read where they lie."</span>
            </div>
            <TaskProgress task=task.get_value() />
            <p class="small" role="status">{move || Vec::from_iter(outcomes().flatten()).join(" ")}</p>
            {move || outcomes().filter_map(Result::err).map(refusal).collect_view()}
        </div>
    }
    .into_any()
}
