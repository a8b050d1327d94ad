//! Chooses one of the project's texts.

use leptos::prelude::*;
use seat_core::{Project, TextId};

use crate::state::Workspace;

/// A longer menu is slow to draw and to read, so a large project gets a search field as well.
const MOST_OPTIONS: usize = 200;
const OPENING_LENGTH: usize = 70;

/// `index` is the place of the present text.
#[component]
pub fn TextPicker(index: Memo<usize>) -> impl IntoView {
    let workspace = Workspace::get();
    let query = RwSignal::new(String::new());
    let count = move || {
        workspace
            .read(|project| project.texts().len())
            .unwrap_or_default()
    };
    let options = Memo::new(move |_| {
        workspace
            .read(|project| options(project, index.get(), &query.read()))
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
        <div class="text-picker">
            <Show when=move || { count() > MOST_OPTIONS }>
                <input type="search" aria-label="Find a text" placeholder="Find a text" bind:value=query />
            </Show>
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

/// The first texts that contain `query`, and always the present one.
fn options(project: &Project, present: usize, query: &str) -> Vec<(TextId, String)> {
    let query = query.trim().to_lowercase();
    let mut matches = 0;
    (project.texts().iter().enumerate())
        .filter(|(place, (_, text))| {
            let is_listed = matches < MOST_OPTIONS && text.content.to_lowercase().contains(&query);
            matches += usize::from(is_listed);
            is_listed || *place == present
        })
        .map(|(place, (id, text))| (id, format!("{}. {}", place + 1, opening(&text.content))))
        .collect()
}

fn opening(text: &str) -> String {
    match text.char_indices().nth(OPENING_LENGTH) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}
