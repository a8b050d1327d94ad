use leptos::{prelude::*, task::spawn_local};
use seat_core::ProjectId;

use crate::{
    browser,
    route::Page,
    state::{Availability, Navigation, Notices, Workspace},
    storage::{StorageError, rescue},
};

/// Draws its children, afresh for each project, once one is open. Until then it says why not.
#[component]
pub fn WithProject(children: ChildrenFn) -> impl IntoView {
    let workspace = Workspace::get();
    let availability = Memo::new(move |_| workspace.availability());
    move || match availability.get() {
        Availability::Open(_) => children(),
        Availability::Loading => view! { <p class="empty">"Opening the project…"</p> }.into_any(),
        Availability::NoneChosen => view! { <NoProject title="No project is open" /> }.into_any(),
        Availability::Missing => {
            view! { <NoProject title="That project is not in this browser" /> }.into_any()
        }
        Availability::Failed(project, error) => {
            view! { <StorageProblem project=Some(project) error /> }.into_any()
        }
    }
}

#[component]
fn NoProject(title: &'static str) -> impl IntoView {
    let navigation = Navigation::get();
    view! {
        <div class="empty">
            <h1>{title}</h1>
            <p>"Paste some texts, open a file or try the demo."</p>
            <a class="button primary" href=move || navigation.href(Page::Projects)>
                "Go to your projects"
            </a>
        </div>
    }
}

#[component]
pub fn NoTexts() -> impl IntoView {
    let navigation = Navigation::get();
    view! {
        <div class="empty">
            <h1>"This project has no texts"</h1>
            <a class="button primary" href=move || navigation.href(Page::Projects)>
                "Add some on the Projects page"
            </a>
        </div>
    }
}

/// Says that stored data, of one project or of all, cannot be read, and offers it as a file.
#[component]
pub fn StorageProblem(project: Option<ProjectId>, error: StorageError) -> impl IntoView {
    let headline = match project {
        Some(_) => "This project cannot be read.",
        None => "Your projects cannot be read.",
    };
    unreadable(headline, error, move || rescue::raw_data(project))
}

/// `copy` gives the stored data as it is.
pub fn unreadable<Copied: Future<Output = Result<String, StorageError>> + 'static>(
    headline: &'static str,
    error: StorageError,
    copy: impl Fn() -> Copied + 'static,
) -> AnyView {
    let notices = Notices::get();
    let download = move |_| {
        let copied = copy();
        spawn_local(async move {
            match copied.await {
                Ok(json) => browser::download_json("seat-lens-stored-data.json", &json),
                Err(error) => notices.problem("The stored data could not be downloaded.", error),
            }
        });
    };
    view! {
        <div class="notice problem" role="alert">
            <strong>{headline}</strong>
            <p>{error.to_string()}</p>
            <p>
                <button on:click=download>"Download the stored data"</button>
            </p>
        </div>
    }
    .into_any()
}
