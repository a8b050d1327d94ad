//! The codebook to a sheet and back.

use futures::StreamExt;
use gloo::file::{File, ObjectUrl};
use leptos::{prelude::*, task::spawn_local};
use seat_core::Records;
use seat_formats::codebook::FILE_ENDING;
use seat_light::{Errand, ErrandNews};

use crate::{
    browser,
    components::Dialog,
    lens::{LensClient, failure},
    state::{Notices, Workspace},
};

/// What a sheet would change, in words and as an edit.
type Proposal = (Vec<String>, Records);

#[component]
pub fn SheetButtons() -> impl IntoView {
    let (workspace, notices, lens) = (Workspace::get(), Notices::get(), LensClient::get());
    let proposal = RwSignal::new(None::<Proposal>);
    let export = move |_| {
        let name =
            workspace.read(|project| seat_formats::file_name(&[project.name()], FILE_ENDING));
        spawn_local(async move {
            if let Err(reason) = lens
                .download(Errand::WriteCodebook, &name.unwrap_or_default())
                .await
            {
                notices.problem("The codebook could not be written.", reason);
            }
        });
    };
    let import = move |file: File| async move {
        let (name, address) = (file.name(), ObjectUrl::from(file));
        let errand = Errand::ReadCodebook {
            name,
            address: address.to_string(),
            stamps: browser::fresh_stamps(),
        };
        notices.dismiss();
        match lens.run_errand(errand).next().await {
            Some(ErrandNews::Codebook { changes, .. }) if changes.is_empty() => {
                notices.report("That sheet changes nothing.", Vec::new());
            }
            Some(ErrandNews::Codebook { changes, edit }) => {
                drop(proposal.try_set(Some((changes, *edit))))
            }
            other => notices.problem("The codebook is unchanged.", failure(other)),
        }
    };
    let choose = move |input: web_sys::HtmlInputElement| {
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            spawn_local(import(file.into()));
        }
        input.set_value("");
    };
    let close = Callback::new(move |()| proposal.set(None));
    let apply = move |_| {
        let edit = proposal.get().map(|(_, edit)| edit).unwrap_or_default();
        close.run(());
        let applied = workspace.edit(|project, _| {
            project.merge(edit.clone());
            Ok(((), edit))
        });
        match applied {
            Ok(()) => notices.report("The codebook was changed.", Vec::new()),
            Err(error) => notices.problem("The codebook is unchanged.", error),
        }
    };
    let preview = move |(changes, _): Proposal| {
        let changes = changes
            .into_iter()
            .map(|change| view! { <li>{change}</li> })
            .collect_view();
        view! {
            <Dialog title="Change the codebook?" on_close=close>
                <ul class="codebook-changes" aria-label="Changes" tabindex="0">{changes}</ul>
                <p class="muted">"Every answer is kept. A label that the sheet lacks is retired, and can be restored."</p>
                <div class="row">
                    <button on:click=move |_| close.run(())>"Cancel"</button>
                    <button class="primary" on:click=apply>"Change the codebook"</button>
                </div>
            </Dialog>
        }
    };
    view! {
        <div class="row">
            <button on:click=export>"Export a sheet"</button>
            <label class="button file-button">
                "Import a sheet"
                <input type="file" class="visually-hidden" on:change:target=move |event| choose(event.target()) />
            </label>
        </div>
        {move || proposal.get().map(preview)}
    }
    .into_any()
}
