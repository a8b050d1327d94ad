use leptos::prelude::*;

use crate::state::Workspace;

/// Chooses the current annotator from those of the open project.
#[component]
pub fn AnnotatorSelect(label: &'static str) -> impl IntoView {
    let workspace = Workspace::get();
    let annotators = Memo::new(move |_| {
        let names = workspace.read(|project| {
            project
                .annotators()
                .iter()
                .map(|(id, one)| (id, one.name.clone()))
                .collect::<Vec<_>>()
        });
        names.unwrap_or_default()
    });
    view! {
        <label class="inline-field">
            <span>{label}</span>
            <select on:change:target=move |event| {
                workspace.select_annotator(event.target().value().parse().ok());
            }>
                <option value="" disabled hidden prop:selected=move || workspace.annotator().is_none()>
                    "Choose…"
                </option>
                <For each=move || annotators.get() key=Clone::clone let((id, name))>
                    <option
                        value=id.to_string()
                        prop:selected=move || workspace.annotator() == Some(id)
                    >
                        {name}
                    </option>
                </For>
            </select>
        </label>
    }
}
