//! Opens files of replies as one run. Nothing is stored until all of them have been read.

use std::error::Error;

use gloo::file::{File, FileList};
use leptos::{prelude::*, task::spawn_local};
use seat_core::Project;
use seat_study::Replies;

use crate::{
    components::count_of,
    route::Page,
    state::{Navigation, Notices, Workspace},
    study::{Runs, read_replies},
};

const NOT_OPENED: &str = "The replies could not be opened. Nothing was changed.";

#[component]
pub fn OpenReplies() -> impl IntoView {
    let (navigation, notices) = (Navigation::get(), Notices::get());
    let (workspace, runs) = (Workspace::get(), Runs::get());
    let is_busy = RwSignal::new(false);
    // Above a run, it would seem to be about that run.
    on_cleanup(move || {
        if untrack(|| notices.current()).is_some_and(|notice| notice.headline == NOT_OPENED) {
            notices.dismiss();
        }
    });
    let open = move |files: Vec<File>| {
        let project = workspace.read_untracked(Project::id);
        let title = match &files[..] {
            [only] => only.name(),
            _ => format!(
                "{} and {}",
                files[0].name(),
                count_of(files.len() - 1, "other file")
            ),
        };
        let reading = read_replies(files);
        async move {
            let Replies {
                record,
                trials,
                notes,
            } = reading.await?;
            let key =
                (runs.add(project.ok_or("No project is open.")?, title, record, trials)).await?;
            // Someone who has moved on finds the run in the list.
            if !is_busy.is_disposed() {
                navigation.go(Page::Study, key.place());
            }
            if !notes.is_empty() {
                let notes = notes.iter().map(ToString::to_string).collect();
                notices.report("The replies were opened.", notes);
            }
            Ok::<_, Box<dyn Error>>(())
        }
    };
    let choose = move |input: web_sys::HtmlInputElement| {
        let files = (input.files()).map_or(Vec::new(), |files| FileList::from(files).to_vec());
        // Otherwise choosing the same files again would do nothing.
        input.set_value("");
        if files.is_empty() {
            return;
        }
        notices.dismiss();
        is_busy.set(true);
        let opening = open(files);
        spawn_local(async move {
            if let Err(error) = opening.await {
                notices.problem(NOT_OPENED, error);
            }
            is_busy.try_set(false);
        });
    };
    view! {
        <div class="row">
            <span role="status" class="muted small">{move || is_busy.get().then_some("Opening…")}</span>
            <label class="button file-button">
                "Open replies files"
                <input
                    type="file"
                    class="visually-hidden"
                    multiple
                    disabled=is_busy
                    on:change:target=move |event| choose(event.target())
                />
            </label>
        </div>
    }
    .into_any()
}
