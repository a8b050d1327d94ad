use leptos::prelude::*;
use seat_core::AnnotatorId;

use crate::state::Workspace;

/// Chooses one of the open project's annotators.
#[component]
pub fn AnnotatorSelect(
    label: &'static str,
    chosen: Signal<Option<AnnotatorId>>,
    on_choose: impl Fn(Option<AnnotatorId>) + 'static,
) -> impl IntoView {
    let workspace = Workspace::get();
    let is_nobody = move || chosen.get().is_none();
    view! {
        <label class="inline-field">
            <span>{label}</span>
            <select on:change:target=move |event| {
                on_choose(event.target().value().parse().ok());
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
                        prop:selected=move || chosen.get() == Some(id)
                    >
                        {annotator.name}
                    </option>
                </For>
            </select>
        </label>
    }
}
