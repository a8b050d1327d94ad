//! One project in the list.

use leptos::prelude::*;
use seat_core::ProjectId;

use super::{
    dialogs::{Action, Request},
    import::Imports,
};
use crate::{
    browser,
    components::{StorageProblem, count_of},
    route::{Page, Place, Route},
    state::Workspace,
    storage::projects::{Listing, Summary},
};

#[component]
pub fn ProjectCard(listing: Memo<Listing>, request: RwSignal<Option<Request>>) -> impl IntoView {
    let project = listing.get_untracked().id;
    let is_readable = move || listing.with(|listing| listing.summary.is_ok());
    let ask = move |action| {
        let name = listing.get().summary.map(|summary| summary.name).ok();
        request.set(Some(Request {
            project,
            name,
            action,
        }));
    };
    let imports = Imports::get();
    let undo = move |made_it| {
        let action = if made_it {
            Action::Delete
        } else {
            Action::UndoImport
        };
        view! { <button class="quiet" on:click=move |_| ask(action)>"Undo import"</button> }
    };
    view! {
        <li class="card project-card" data-project=project.to_string()>
            {move || match listing.get().summary {
                Ok(summary) => view! { <Description summary /> }.into_any(),
                Err(error) => view! { <StorageProblem project=Some(project) error /> }.into_any(),
            }}
            <div class="row">
                <Show when=is_readable>
                    <WorkButtons project />
                    <button class="quiet" on:click=move |_| ask(Action::Export)>"Export"</button>
                    <button class="quiet" on:click=move |_| ask(Action::AddTexts)>
                        "Add texts"
                    </button>
                    <button class="quiet" on:click=move |_| ask(Action::Annotators)>
                        "Annotators"
                    </button>
                    <button class="quiet" on:click=move |_| ask(Action::Rename)>"Rename"</button>
                    {move || imports.last_made(project).map(undo)}
                </Show>
                <button class="quiet" on:click=move |_| ask(Action::Delete)>"Delete"</button>
            </div>
        </li>
    }
}

#[component]
fn Description(summary: Summary) -> impl IntoView {
    let has_model_labels = summary
        .annotators
        .iter()
        .any(|annotator| annotator.model_labelled);
    let facts = format!(
        "{} · {} · changed {}",
        count_of(summary.text_count, "text"),
        count_of(summary.annotators.len(), "annotator"),
        browser::describe_time(summary.changed)
    );
    view! {
        <div>
            <div class="row">
                <h3>{summary.name}</h3>
                <Show when=move || has_model_labels>
                    <span class="badge">"Example readers are model-labelled"</span>
                </Show>
            </div>
            <p class="muted small">{facts}</p>
        </div>
    }
}

#[component]
fn WorkButtons(project: ProjectId) -> impl IntoView {
    let workspace = Workspace::get();
    let href = |page| {
        Route {
            page,
            place: Place::in_project(project),
        }
        .href()
    };
    view! {
        <a class="button" href=href(Page::Annotate)>"Annotate"</a>
        <a class="button" href=href(Page::Predict)>"Predict"</a>
        <button class="quiet" on:click=move |_| workspace.download(project)>"Download"</button>
    }
}
