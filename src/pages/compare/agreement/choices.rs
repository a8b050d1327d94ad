//! Whose answers are compared, and what is shown of them.

use leptos::prelude::*;
use seat_core::{Annotator, AnnotatorId, Layer, Level};

use crate::{
    components::{LevelSelect, count_of, options_summary},
    state::{Workspace, app_wide},
};

#[derive(Clone, Copy)]
pub struct Choices {
    pub layer: RwSignal<Layer>,
    pub with_published: RwSignal<bool>,
    without: RwSignal<Vec<AnnotatorId>>,
    level: RwSignal<Level>,
    counts_assisted: RwSignal<bool>,
}

impl Choices {
    /// They last until another project is opened.
    pub fn get() -> Self {
        app_wide(|| {
            let workspace = Workspace::get();
            let choices = Self {
                layer: RwSignal::new(Layer::Values),
                with_published: RwSignal::default(),
                without: RwSignal::default(),
                level: RwSignal::default(),
                counts_assisted: RwSignal::default(),
            };
            let project = Memo::new(move |_| workspace.read(|project| project.id()));
            let reset = move |_: &_, _: Option<&_>, _| {
                choices.without.set(Vec::new());
                choices.level.set(Level::default());
                choices.counts_assisted.set(false);
            };
            Effect::watch(move || project.get(), reset, false);
            choices
        })
    }

    pub fn options(self) -> seat_agreement::Options {
        seat_agreement::Options {
            without: self.without.get(),
            level: self.level.get(),
            counts_assisted: self.counts_assisted.get(),
        }
    }
}

/// Folded away, with a summary of whatever is not the default.
#[component]
pub fn ChoicesRow() -> impl IntoView {
    let workspace = Workspace::get();
    let Choices {
        without,
        level,
        counts_assisted,
        ..
    } = Choices::get();
    let person = move |(id, person): (AnnotatorId, Annotator)| {
        let choose = move |is_compared: bool| {
            without.update(|without| {
                without.retain(|&other| other != id);
                without.extend((!is_compared).then_some(id));
            });
        };
        view! {
            <label class="inline-field">
                <input
                    type="checkbox"
                    prop:checked=move || !without.read().contains(&id)
                    on:change:target=move |event| choose(event.target().checked())
                />
                {person.name}
            </label>
        }
    };
    let people = Memo::new(move |_| workspace.annotators());
    let summary = move || {
        let left_out = without.read().len();
        options_summary(&[
            (left_out > 0).then_some(&format!("without {}", count_of(left_out, "annotator"))),
            (level.get() == Level::Fine).then_some("fine labels"),
            counts_assisted.get().then_some("with suggestions"),
        ])
    };
    view! {
        <details class="options">
            <summary>{summary}</summary>
            <div class="fields">
                <div class="row compared" role="group" aria-label="People to compare">
                    {move || people.get().into_iter().map(person).collect_view()}
                </div>
                <LevelSelect level />
                <label class="inline-field">
                    <input type="checkbox" bind:checked=counts_assisted />
                    "Count answers given with a suggestion on screen"
                </label>
            </div>
        </details>
    }
    .into_any()
}
