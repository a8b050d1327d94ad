use leptos::prelude::*;

use crate::state::Workspace;

/// Chooses the current annotator from those of the open project.
#[component]
pub fn AnnotatorSelect(label: &'static str) -> impl IntoView {
    let workspace = Workspace::get();
    let is_nobody = move || workspace.annotator().is_none();
    view! {
        <label class="inline-field">
            <span>{label}</span>
            <select on:change:target=move |event| {
                workspace.select_annotator(event.target().value().parse().ok());
            }>
                <option value="" disabled hidden prop:selected=is_nobody>
                    "Choose…"
                </option>
                <For
                    each=move || workspace.annotators()
                    key=|(id, annotator)| (*id, annotator.name.clone())
                    let((id, annotator))
                >
                    <option
                        value=id.to_string()
                        prop:selected=move || workspace.annotator() == Some(id)
                    >
                        {annotator.name}
                    </option>
                </For>
            </select>
        </label>
    }
}
