//! Which project, who is annotating, and how far they are.

use leptos::prelude::*;
use seat_core::Project;

use super::desk::Desk;
use crate::components::{AnnotatorSelect, SendBack};

#[component]
pub fn Toolbar() -> impl IntoView {
    let workspace = Desk::get().workspace;
    let progress = Memo::new(move |_| {
        let progress = workspace
            .annotator()
            .and_then(|id| workspace.read(|p| p.progress(id)));
        progress.unwrap_or_default()
    });
    let in_words = move || {
        format!(
            "{} of {} finished",
            progress.get().finished,
            progress.get().total
        )
    };
    view! {
        <div class="toolbar">
            <h1>{move || workspace.read(|project| project.name().to_owned())}</h1>
            <div class="row who">
                <AnnotatorSelect
                    label="Annotating as"
                    chosen=Signal::derive(move || workspace.annotator())
                    on_choose=move |annotator| workspace.select_annotator(annotator)
                />
                <Show when=move || workspace.read(Project::is_share) == Some(false)>
                    <button class="quiet" on:click=move |_| workspace.select_annotator(None)>
                        "Someone else…"
                    </button>
                </Show>
            </div>
            <label class="progress">
                {in_words}
                <progress max=move || progress.get().total value=move || progress.get().finished />
            </label>
            <Moves next="Next unfinished" />
            <SendBack coder=Signal::derive(move || workspace.annotator()) />
        </div>
    }
}

#[component]
pub fn Moves(next: &'static str) -> impl IntoView {
    let desk = Desk::get();
    view! {
        <div class="row">
            <button on:click=move |_| desk.go_to_unfinished()>
                {next}
                <kbd aria-hidden="true">"N"</kbd>
            </button>
            <button disabled=move || !desk.can_undo() on:click=move |_| desk.undo()>
                "Undo"
                <kbd aria-hidden="true">"U"</kbd>
            </button>
            <button class="keys" on:click=move |_| desk.shows_shortcuts.set(true)>
                "Shortcuts"
                <kbd aria-hidden="true">"?"</kbd>
            </button>
        </div>
    }
    .into_any()
}
