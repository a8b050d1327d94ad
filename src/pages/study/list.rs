//! The project's runs.

use leptos::prelude::*;
use seat_core::Project;

use super::{dialogs::RunActions, status::Status};
use crate::{
    browser,
    components::unreadable,
    state::Workspace,
    storage::rescue,
    study::{Run, RunKey, Runs},
};

#[component]
pub fn RunList() -> impl IntoView {
    let (runs, project) = (Runs::get(), Workspace::get().read_untracked(Project::id)?);
    let ids = Memo::new(move |_| {
        let listing = runs.list().and_then(Result::ok).into_iter().flatten();
        Vec::from_iter(listing.map(|(id, _)| id))
    });
    let failure = Memo::new(move |_| runs.list().and_then(Result::err));
    let problem = move |error| {
        unreadable("This project's runs cannot be read.", error, move || {
            rescue::raw_runs(project)
        })
    };
    let item = move |id| {
        let content = with_run(RunKey { project, id }, summary, || ().into_any());
        view! { <li>{content}</li> }
    };
    Some(view! {
        {move || failure.get().map(problem)}
        <Show when=move || !ids.read().is_empty()>
            <section class="card" aria-label="Runs">
                <h2>"Runs"</h2>
                <ul class="run-list" aria-label="Runs">
                    <For each=move || ids.get() key=|id| *id children=item />
                </ul>
            </section>
        </Show>
    })
}

/// Draws a run once, however it goes on, or else says why it cannot be read.
pub fn with_run(key: RunKey, draw: fn(Memo<Run>) -> AnyView, absent: fn() -> AnyView) -> AnyView {
    let runs = Runs::get();
    let is_there = Memo::new(move |_| {
        Some(runs.list()?.and_then(|listing| {
            let found = listing.into_iter().find(|(id, _)| *id == key.id);
            found.map_or(Ok(false), |(_, run)| run.map(|_| true))
        }))
    });
    let content = move || match (is_there.get(), untrack(|| runs.find(key.id))) {
        (Some(Err(error)), _) => view! {
            {unreadable("This run cannot be read.", error, move || rescue::raw_runs(key.project))}
            <RunActions key title=None />
        }
        .into_any(),
        (_, Some(first)) => draw(Memo::new(move |_| {
            runs.find(key.id).unwrap_or_else(|| first.clone())
        })),
        (Some(_), _) => absent(),
        (None, _) => ().into_any(),
    };
    content.into_any()
}

fn summary(run: Memo<Run>) -> AnyView {
    let Run { key, started, .. } = run.get_untracked();
    let (title, status) = (
        Signal::derive(move || run.read().title.clone()),
        Status::of(run),
    );
    view! {
        <div>
            <div class="row">
                <a href=key.href() dir="auto">{title}</a>
                <span class="badge" hidden=move || !status.is_stale()>"Stale"</span>
            </div>
            <p class="muted small">
                {move || status.words()} " · " {browser::describe_time(started)}
            </p>
        </div>
        <RunActions key title=Some(title) />
    }
    .into_any()
}
