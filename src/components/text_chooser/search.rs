//! Finds a text by its words or its number.

use leptos::{ev, html, prelude::*};
use seat_core::{Project, TextId};

use crate::{components::count_of, state::Workspace};

const MOST_LISTED: usize = 20;
const OPENING_LENGTH: usize = 70;

#[derive(Clone, PartialEq)]
struct Matches {
    count: usize,
    listed: Vec<(TextId, String)>,
}

#[component]
pub fn TextSearch() -> impl IntoView {
    let workspace = Workspace::get();
    let query = RwSignal::new(String::new());
    let field = NodeRef::<html::Input>::new();
    let matches = Memo::new(move |_| {
        let query = query.read().trim().to_owned();
        (!query.is_empty()).then(|| workspace.read(|project| find(project, &query)))?
    });
    let pick = move |id| {
        workspace.select_text(id);
        query.set(String::new());
        // The list is about to go, and would take the focus with it.
        if let Some(field) = field.get() {
            let _ = field.focus();
        }
    };
    let pick_first = move |event: ev::SubmitEvent| {
        event.prevent_default();
        if let Some(id) = matches
            .get()
            .and_then(|found| Some(found.listed.first()?.0))
        {
            pick(id);
        }
    };
    let summary = move || {
        matches.get().map(|Matches { count, listed }| match count {
            0 => "Nothing found".to_owned(),
            _ if count > listed.len() => {
                format!("{count} texts found. These are the first {}.", listed.len())
            }
            _ => format!("{} found", count_of(count, "text")),
        })
    };
    let item = move |(id, opening): (TextId, String)| {
        view! {
            <li>
                <button type="button" class="quiet" dir="auto" on:click=move |_| pick(id)>
                    {opening}
                </button>
            </li>
        }
    };
    let list = move || {
        let listed = matches.get().filter(|found| found.count > 0)?.listed;
        Some(
            view! { <ul aria-label="Texts found">{listed.into_iter().map(item).collect_view()}</ul> },
        )
    };
    view! {
        <form class="text-search" role="search" on:submit=pick_first>
            <input
                node_ref=field
                type="search"
                autocomplete="off"
                aria-label="Find a text"
                placeholder="Find a text by words or number"
                bind:value=query
            />
            <p class="muted small" aria-live="polite">{summary}</p>
            {list}
        </form>
    }
}

/// The text with that number comes first, and then those that have the words.
fn find(project: &Project, query: &str) -> Matches {
    let texts = project.texts();
    let by_number =
        (query.parse::<usize>().ok()).and_then(|number| texts.id_at(number.checked_sub(1)?));
    let mut found = project.search(query, |_| false);
    found.retain(|&id| Some(id) != by_number);
    found.splice(..0, by_number);
    let opening = |&id| Some((id, numbered(texts.index_of(id)?, &texts.get(id)?.content)));
    Matches {
        count: found.len(),
        listed: found.iter().take(MOST_LISTED).filter_map(opening).collect(),
    }
}

/// A text's number and its first words.
pub fn numbered(place: usize, text: &str) -> String {
    match text.char_indices().nth(OPENING_LENGTH) {
        Some((end, _)) => format!("{}. {}…", place + 1, text[..end].trim_end()),
        None => format!("{}. {text}", place + 1),
    }
}
