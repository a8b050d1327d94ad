//! Answers that were given in two copies of a project, neither knowing of the other.

use leptos::prelude::*;
use seat_core::{Answer, Layer, Project, Timestamp};

use super::{desk::Desk, layer_tabs::AnswerInWords};
use crate::{
    browser,
    components::count_of,
    route::{Page, Place},
    state::Navigation,
};

#[component]
pub fn ConflictBanner() -> impl IntoView {
    let (desk, navigation) = (Desk::get(), Navigation::get());
    let conflicts = Memo::new(move |_| desk.workspace.read(Project::conflicts).unwrap_or_default());
    let show_next = move |_| {
        let conflicts = conflicts.get();
        let own = conflicts
            .iter()
            .find(|key| Some(key.annotator) == desk.workspace.annotator());
        if let Some(&key) = own.or(conflicts.first()) {
            if desk.settling.is_some() {
                let (annotator, text) = (Some(key.annotator), Some(key.text));
                return navigation.go(
                    Page::Annotate,
                    Place {
                        annotator,
                        text,
                        ..navigation.place()
                    },
                );
            }
            desk.go_to(key);
            desk.focus_layer();
        }
    };
    view! {
        <Show when=move || !conflicts.with(Vec::is_empty)>
            <div class="conflict-banner" role="status">
                <p>
                    <strong>{move || count_of(conflicts.with(Vec::len), "conflict")}</strong>
                    " between copies of this project. Every answer is kept until someone chooses."
                </p>
                <button on:click=show_next>"Show conflict"</button>
            </div>
        </Show>
    }
}

#[component]
pub fn ConflictChoice(layer: Layer) -> impl IntoView {
    let desk = Desk::get();
    let rivals = Memo::new(move |_| {
        let key = desk.key(layer)?;
        desk.workspace.read(|project| project.dated_answers(key))
    });
    let draw = move |(time, answer): (Timestamp, Answer)| {
        let kept = answer.clone();
        let keep = move |_| {
            desk.write(&[layer], kept.clone());
            desk.focus_layer();
        };
        view! {
            <li>
                <div>
                    <span class="answer"><AnswerInWords answer /></span>
                    <p class="muted small">{browser::describe_time(time)}</p>
                </div>
                <button on:click=keep>"Keep this answer"</button>
            </li>
        }
    };
    view! {
        <div class="stack">
            <p class="hint">
                "This was answered differently in two tabs or files. Which is right?"
            </p>
            <ul class="rivals" aria-label="Conflicting answers">
                {move || rivals.get().into_iter().flatten().map(draw).collect_view()}
            </ul>
        </div>
    }
}
