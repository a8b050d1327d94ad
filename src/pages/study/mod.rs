//! The Study page: a project's runs and the form for a new one, or one run with its results.

mod controls;
mod departures;
mod dialogs;
mod form;
mod list;
mod record;
mod results;
mod run_page;
mod status;

use leptos::prelude::*;
use seat_core::Project;

use super::projects::PublishedStudy;
use crate::{
    components::WithProject,
    lens::WorkerFailure,
    state::{Availability, Navigation, Workspace},
    study::RunKey,
};
use form::NewRun;
use list::RunList;
use run_page::RunPage;
pub use status::StudyLink;

#[component]
pub fn StudyPage() -> impl IntoView {
    let (navigation, workspace) = (Navigation::get(), Workspace::get());
    let chosen = Memo::new(move |_| {
        let (project, id) = (workspace.read(Project::id)?, navigation.place().run?);
        Some(RunKey { project, id })
    });
    let content = move || match chosen.get() {
        Some(key) => view! { <RunPage key /> }.into_any(),
        None => view! { <Overview /> }.into_any(),
    };
    let has_no_project = move || {
        matches!(
            workspace.availability(),
            Availability::NoneChosen | Availability::Missing
        )
    };
    view! {
        <WithProject>
            <div class="study-page stack">{content}</div>
        </WithProject>
        <Show when=has_no_project>
            <div class="empty"><PublishedStudy /></div>
        </Show>
    }
}

#[component]
fn Overview() -> impl IntoView {
    view! {
        <header class="study-heading">
            <div>
                <h1>"Study"</h1>
                <p class="muted">
                    "The experiment of “Taking a SEAT”, on this project: does a language model \
                     predict a person's values better once it has seen how they mark texts?"
                </p>
            </div>
            <results::OpenReplies />
        </header>
        <WorkerFailure />
        <RunList />
        <NewRun />
    }
}
