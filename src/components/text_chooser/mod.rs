//! A text of the project's, or a typed one.

mod picker;
mod search;

use std::time::Duration;

use leptos::prelude::*;
use seat_core::{MAX_TEXT_LENGTH, TextId};
use seat_learn::Target;

use crate::{engine::Predictor, state::Workspace};
use picker::TextPicker;
pub use search::numbered;

/// Longer than the gap between two keys, so that half-typed words are seldom read.
const TYPING_PAUSE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct TextChoice {
    pub typed: RwSignal<String>,
    pub is_typing: Memo<bool>,
    /// The place of the project's present text.
    pub index: Memo<usize>,
    pub wants_to_type: RwSignal<bool>,
    text: Memo<Option<TextId>>,
}

impl TextChoice {
    pub fn new() -> Self {
        let (workspace, wants_to_type) = (Workspace::get(), RwSignal::new(false));
        let index = Memo::new(move |_| {
            let index = workspace.read(|project| project.texts().index_of(workspace.text()?));
            index.flatten().unwrap_or_default()
        });
        let text =
            Memo::new(move |_| workspace.read(|project| project.texts().id_at(index.get()))?);
        Self {
            typed: Predictor::get().typed,
            is_typing: Memo::new(move |_| wants_to_type.get() || text.get().is_none()),
            index,
            wants_to_type,
            text,
        }
    }

    /// The chosen text, unless it is typed.
    pub fn project_text(self) -> Option<TextId> {
        self.text.get().filter(|_| !self.is_typing.get())
    }

    /// What to ask Lens about. It follows a typed text at each pause.
    pub fn target(self) -> Memo<Option<Target>> {
        let settled = RwSignal::new(self.typed.get_untracked());
        let mut settle = debounce(TYPING_PAUSE, move |text| settled.set(text));
        Effect::new(move || settle(self.typed.get()));
        Memo::new(
            move |_| match (self.project_text(), settled.read().trim()) {
                (Some(text), _) => Some(Target::Text(text)),
                (None, "") => None,
                (None, typed) => Some(Target::Typed(typed.to_owned())),
            },
        )
    }
}

#[component]
pub fn TextChooser(choice: TextChoice) -> impl IntoView {
    let TextChoice {
        typed,
        is_typing,
        index,
        wants_to_type,
        text,
    } = choice;
    let workspace = Workspace::get();
    let tab = move |label: &'static str, typing: bool| {
        view! {
            <button
                aria-pressed=move || (is_typing.get() == typing).to_string()
                disabled=move || !typing && text.get().is_none()
                on:click=move |_| wants_to_type.set(typing)
            >
                {label}
            </button>
        }
    };
    let content = move |id| {
        workspace.read_untracked(|project| Some(project.texts().get(id)?.content.clone()))
    };
    let project_text = move || {
        view! {
            <TextPicker index />
            // Drawn afresh for each text, so that a long one starts at its top.
            <For each=move || text.get() key=|id| *id let(id)>
                <p class="target-text" dir="auto" tabindex="0">{content(id).flatten()}</p>
            </For>
        }
    };
    view! {
        <div class="segments" role="group" aria-label="Where the text comes from">
            {tab("From the project", false)}
            {tab("Type a text", true)}
        </div>
        <Show when=move || is_typing.get() fallback=project_text>
            <textarea
                class="target-text"
                aria-label="Your text"
                placeholder="Type or paste a text. It is not added to the project."
                dir="auto"
                rows="3"
                maxlength=MAX_TEXT_LENGTH
                bind:value=typed
            />
        </Show>
    }
    .into_any()
}
