//! Chooses one of the project's texts.

use leptos::prelude::*;
use seat_core::{Project, TextId};

use super::search::{TextSearch, numbered};
use crate::state::Workspace;

/// A longer menu is slow to draw and to read, so a large project gets a search field as well.
const MOST_OPTIONS: usize = 200;

/// `index` is the place of the present text.
#[component]
pub fn TextPicker(index: Memo<usize>) -> impl IntoView {
    let workspace = Workspace::get();
    let count = move || {
        workspace
            .read(|project| project.texts().len())
            .unwrap_or_default()
    };
    let options = Memo::new(move |_| {
        workspace
            .read(|project| options(project, index.get()))
            .unwrap_or_default()
    });
    let id_at =
        move |place: Option<usize>| workspace.read(|project| project.texts().id_at(place?))?;
    let step = move |label: &'static str, arrow: &'static str, by: isize| {
        let neighbour = move || id_at(index.get().checked_add_signed(by));
        let go = move |_| {
            neighbour()
                .into_iter()
                .for_each(|id| workspace.select_text(id))
        };
        view! {
            <button aria-label=label disabled=move || neighbour().is_none() on:click=go>
                {arrow}
            </button>
        }
    };
    view! {
        <Show when=move || { count() > MOST_OPTIONS }>
            <TextSearch />
        </Show>
        <div class="text-picker">
            <select
                aria-label="Text"
                on:change:target=move |event| {
                    if let Ok(id) = event.target().value().parse() {
                        workspace.select_text(id);
                    }
                }
            >
                <For each=move || options.get() key=Clone::clone let((id, opening))>
                    <option value=id.to_string() prop:selected=move || id_at(Some(index.get())) == Some(id)>
                        {opening}
                    </option>
                </For>
            </select>
            {step("Previous text", "←", -1)}
            {step("Next text", "→", 1)}
        </div>
    }
}

/// The texts around the present one.
fn options(project: &Project, present: usize) -> Vec<(TextId, String)> {
    let last_start = project.texts().len().saturating_sub(MOST_OPTIONS);
    (project.texts().iter().enumerate())
        .skip(present.saturating_sub(MOST_OPTIONS / 2).min(last_start))
        .take(MOST_OPTIONS)
        .map(|(place, (id, text))| (id, numbered(place, &text.content)))
        .collect()
}
