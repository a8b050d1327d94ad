use leptos::prelude::*;

use crate::state::{Availability, SaveState, Saver, Workspace};

#[component]
pub fn SaveIndicator() -> impl IntoView {
    let (saver, workspace) = (Saver::get(), Workspace::get());
    let has_nothing_to_say = move || {
        saver.state() == SaveState::Saved
            && !matches!(workspace.availability(), Availability::Open(_))
    };
    let state = move || match saver.state() {
        SaveState::Saved => ("saved", "Saved on this device"),
        SaveState::Saving => ("saving", "Saving…"),
        SaveState::Failed(_) => ("failed", "Not saved"),
    };
    view! {
        <span class="save-indicator" hidden=has_nothing_to_say data-state=move || state().0>
            {move || state().1}
        </span>
    }
}

/// Stays at the top of the window, and cannot be dismissed, until the work is stored.
#[component]
pub fn SaveFailure() -> impl IntoView {
    let (saver, workspace) = (Saver::get(), Workspace::get());
    let failure = Memo::new(move |_| match saver.state() {
        SaveState::Failed(error) => Some(error.to_string()),
        _ => None,
    });
    let download = move |_| {
        for project in saver.unsaved_projects() {
            workspace.download(project);
        }
    };
    view! {
        <Show when=move || failure.get().is_some()>
            <div class="save-failure" role="alert">
                <p>
                    <strong>"Your latest work is not saved. Keep this tab open. "</strong>
                    {move || failure.get()}
                </p>
                <button on:click=move |_| saver.retry()>
                    {move || if saver.is_writing() { "Trying…" } else { "Try again" }}
                </button>
                <button on:click=download>"Download my work"</button>
            </div>
        </Show>
    }
}
