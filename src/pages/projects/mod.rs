//! The Projects page, which is also the start page.

mod annotators;
mod card;
mod dialogs;
mod export;
mod import;
mod opening;
mod paste;
mod published;

use leptos::{prelude::*, task::spawn_local};

use crate::{components::StorageProblem, state::Workspace, storage::projects::Listing};
pub use annotators::Annotators;
use card::ProjectCard;
use dialogs::{ProjectDialog, Request};
use import::{DropZone, FileButton, ImportDialog, Importer};
use opening::Opener;
pub use published::PublishedStudy;

#[component]
pub fn ProjectsPage() -> impl IntoView {
    view! {
        <div class="projects-page">
            <Welcome />
            <ProjectList />
            <paste::NewProject />
            <ImportDialog />
        </div>
    }
}

#[component]
fn Welcome() -> impl IntoView {
    let opener = Opener::new();
    let importer = Importer::get();
    let hint = move || match opener.is_busy() || importer.is_busy() {
        true => "Opening…",
        false => "Or drop files here: Excel, CSV, Qualtrics, JSON, text or a project",
    };
    view! {
        <section class="welcome">
            <h1>"Which values do " <em>"you"</em> " read in a text?"</h1>
            <p>
                "Mark the sentiment, emotions, arguments, topics and values in short texts. "
                "SEAT Lens learns how you read, and predicts the values you would see in new ones. "
                "No text leaves this device."
            </p>
            <div class="row">
                <button
                    class="primary"
                    disabled=move || opener.is_busy()
                    on:click=move |_| spawn_local(opener.open_demo())
                >
                    "Try the demo"
                </button>
                <FileButton label="Open a file" on_choose=move |files| importer.start(files, None) />
                <span class="muted small" aria-live="polite">{hint}</span>
            </div>
        </section>
    }
}

#[component]
fn ProjectList() -> impl IntoView {
    let workspace = Workspace::get();
    let stored = LocalResource::new(move || {
        workspace.track_list();
        workspace.list()
    });
    let listings = Memo::new(move |_| stored.get().and_then(Result::ok));
    let failure = Memo::new(move |_| stored.get().and_then(Result::err));
    let request = RwSignal::new(None::<Request>);
    let all = move || listings.get().unwrap_or_default();
    // A card outlives changes to its project, so that its buttons keep the focus.
    let draw = move |first: Listing| {
        let listing = Memo::new(move |_| {
            let latest = all().into_iter().find(|listing| listing.id == first.id);
            latest.unwrap_or_else(|| first.clone())
        });
        view! { <ProjectCard listing request /> }
    };
    view! {
        <section class="stack project-list">
            <h2>"Your projects"</h2>
            {move || failure.get().map(|error| view! { <StorageProblem project=None error /> })}
            <Show when=move || listings.get().is_some_and(|listings| listings.is_empty())>
                <p class="no-projects muted">
                    "Nothing here yet. Try the demo, open a file, or paste texts of your own."
                </p>
            </Show>
            <ul aria-label="Projects">
                <For each=all key=|listing| listing.id children=draw />
            </ul>
            <ProjectDialog request />
            <DropZone on_drop=Callback::new(move |()| request.set(None)) />
            <PublishedStudy />
        </section>
    }
}
