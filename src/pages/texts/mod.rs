//! The Texts page: every text of the project, to search, narrow down and withdraw.

mod filters;
mod row;
mod withdrawal;

use leptos::prelude::*;
use seat_core::{
    Project,
    browsing::{Sight, TextFilter},
};
use seat_light::{Analysis, Finding};

use crate::{
    components::{NoTexts, Pager, Paging, WithProject, count_of},
    lens::{LensClient, WorkerFailure},
    state::Workspace,
};
use filters::Filters;
use row::Row;
use withdrawal::{Asking, WithdrawDialog};

const TEXTS_ON_PAGE: usize = 25;

#[component]
pub fn TextsPage() -> impl IntoView {
    let workspace = Workspace::get();
    let has_texts = move || workspace.read(|project| project.texts().is_empty()) == Some(false);
    view! {
        <WithProject>
            <Show when=has_texts fallback=NoTexts>
                <Texts />
            </Show>
        </WithProject>
    }
}

#[component]
fn Texts() -> impl IntoView {
    let workspace = Workspace::get();
    let (words, filter) = (
        RwSignal::new(String::new()),
        RwSignal::new(TextFilter::default()),
    );
    // Never remembered: whoever comes here next may be coding blind.
    let shows_everyone = RwSignal::new(false);
    let sight = Memo::new(move |_| match shows_everyone.get() {
        true => Sight::Everyone,
        false => Sight::Own(workspace.annotator()),
    });
    let is_filtered = Memo::new(move |_| *filter.read() != TextFilter::default());
    let asked = LensClient::get().analyse(move || {
        is_filtered
            .get()
            .then(|| Analysis::Texts(filter.get(), sight.get()))
    });
    let found = Memo::new(move |_| {
        let sight = sight.get();
        let search = |project: &Project| project.search(&words.read(), |one| sight.includes(one));
        let mut found = workspace.read(search).unwrap_or_default();
        match asked.finding().as_deref() {
            Some(Finding::Texts(passing)) => {
                found.retain(|text| passing.binary_search(text).is_ok())
            }
            _ if is_filtered.get() => return None,
            _ => {}
        }
        Some(found)
    });
    let count = Memo::new(move |_| found.read().as_ref().map_or(0, Vec::len));
    let paging = Paging::new(TEXTS_ON_PAGE, count);
    Effect::watch(
        move || (words.track(), filter.track()),
        move |_, _, _| paging.rewind(),
        false,
    );
    let rows = Memo::new(move |_| {
        let found = found.read();
        let page = found.as_ref()?.get(paging.range())?.iter();
        workspace.read(|project| {
            Vec::from_iter(page.filter_map(|&text| Row::of(project, text, sight.get())))
        })
    });

    let summary = move || {
        let total = workspace
            .read(|project| project.texts().len())
            .unwrap_or_default();
        match found.read().as_ref().map(Vec::len) {
            None => "Filtering…".to_owned(),
            Some(0) => "No text fits. Try fewer words, or loosen a filter.".to_owned(),
            Some(count) if count == total => count_of(total, "text"),
            Some(count) => format!("{count} of {total} texts"),
        }
    };
    let has_others = move || {
        let others = |project: &Project| {
            project
                .annotators()
                .ids()
                .any(|one| Some(one) != workspace.annotator())
        };
        workspace.read(others) == Some(true)
    };
    let clear = move |_| {
        words.set(String::new());
        filter.set(TextFilter::default());
    };
    let asking = RwSignal::new(None);
    view! {
        <div class="texts-page stack">
            <div class="view-bar">
                <h1>"Texts"</h1>
                <button
                    hidden=move || workspace.read(Project::is_share) == Some(true)
                    on:click=move |_| asking.set(Some(Asking::ById))
                >
                    "Withdraw a respondent…"
                </button>
            </div>
            <WorkerFailure />
            <div class="card stack" role="search">
                <input
                    type="search"
                    autocomplete="off"
                    aria-label="Search"
                    placeholder="Search texts, ids and notes"
                    bind:value=words
                />
                <Filters filter sight />
                <div class="view-bar">
                    <label class="inline-field" hidden=move || !has_others()>
                        <input type="checkbox" bind:checked=shows_everyone />
                        "Show and search other people's answers and notes"
                    </label>
                    <button class="quiet" on:click=clear>"Clear"</button>
                </div>
            </div>
            <div class="view-bar">
                <p class="muted" role="status">{summary}</p>
                <Pager paging noun="texts" />
            </div>
            <ul class="text-rows" aria-label="Texts" aria-busy=move || asked.is_pending().to_string()>
                {move || rows.get().into_iter().flatten().map(|row| row.draw(asking)).collect_view()}
            </ul>
            {move || asking.get().map(|start| view! { <WithdrawDialog start on_close=move |()| asking.set(None) /> })}
        </div>
    }
    .into_any()
}
