//! Saving one coder's share of the project, on its way out or back.

use leptos::{prelude::*, task::spawn_local};
use seat_core::{AnnotatorId, Project};
use seat_formats::export::Format;
use seat_light::Errand;

use super::name_of;
use crate::{
    lens::LensClient,
    state::{Notices, Workspace},
};

/// `kind` ends the file's name. The function takes the coder, the columns of metadata to include,
/// and what to tell the user to do with the file.
pub fn download_share(
    kind: &'static str,
) -> impl Fn(AnnotatorId, Vec<String>, Option<&'static str>) + Copy {
    let (workspace, lens, notices) = (Workspace::get(), LensClient::get(), Notices::get());
    move |coder, columns, next| {
        let name = workspace.read_untracked(|project| {
            let parts = [project.name(), &name_of(project, coder), kind];
            seat_formats::file_name(&parts, Format::Project.ending())
        });
        let name = name.unwrap_or_default();
        spawn_local(async move {
            match (
                lens.download(Errand::WriteShare(coder, columns), &name)
                    .await,
                next,
            ) {
                (Err(reason), _) => notices.problem("The file could not be made.", reason),
                (Ok(_), Some(next)) => {
                    notices.report(format!("Saved “{name}”."), vec![next.to_owned()])
                }
                (Ok(_), None) => {}
            }
        });
    }
}

/// Draws nothing unless this copy of the project came from an assignment file.
#[component]
pub fn SendBack(coder: Signal<Option<AnnotatorId>>) -> impl IntoView {
    let (workspace, download) = (Workspace::get(), download_share("work"));
    let is_done = move || {
        let progress = coder
            .get()
            .and_then(|coder| workspace.read(|project| project.progress(coder)));
        progress.is_some_and(|progress| progress.finished == progress.total)
    };
    let send = move |_| {
        let next =
            "Send it to whoever gave you the texts. You can go on, and send a newer file later.";
        if let Some(coder) = coder.get() {
            download(coder, Vec::new(), Some(next));
        }
    };
    view! {
        <Show when=move || workspace.read(Project::is_share) == Some(true)>
            <button class:primary=is_done on:click=send>"Send my work back"</button>
        </Show>
    }
    .into_any()
}
