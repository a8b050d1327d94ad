//! One layer's labels, each under its parent.

use leptos::prelude::*;
use seat_core::{Label, LabelId, Layer};
use seat_light::{Analysis, Finding};

use super::editor::{Editor, Subject};
use crate::{
    components::{count_of, value_colour},
    lens::{Asked, LensClient},
    state::Workspace,
};

#[derive(Clone, PartialEq)]
pub(super) struct Line {
    pub id: LabelId,
    /// Retired also if a label above it is.
    pub label: Label,
    pub depth: usize,
    colour: Option<String>,
}

/// How many answers hold each label, as the light worker counts them.
#[derive(Clone, Copy)]
pub(super) struct Uses(Asked);

impl Uses {
    pub fn of(self, label: LabelId) -> Option<usize> {
        match &*self.0.finding()? {
            Finding::LabelUses(uses) => Some(uses.get(&label).copied().unwrap_or(0)),
            _ => None,
        }
    }

    pub fn is_outdated(self) -> bool {
        self.0.is_pending()
    }
}

#[component]
pub fn Labels(layer: RwSignal<Layer>) -> impl IntoView {
    let workspace = Workspace::get();
    let uses = Uses(LensClient::get().analyse(|| Some(Analysis::LabelUses)));
    let subject = RwSignal::new(None::<Subject>);
    let lines = Memo::new(move |_| {
        let layer = layer.get();
        let lines = workspace.read(|project| {
            let codebook = project.codebook();
            let line = |(id, label, depth): (LabelId, &Label, usize)| Line {
                id,
                label: Label {
                    retired: codebook.is_retired(id),
                    ..label.clone()
                },
                depth,
                colour: (layer == Layer::Values).then(|| value_colour(codebook, id)),
            };
            Vec::from_iter(codebook.outline(layer).into_iter().map(line))
        });
        lines.unwrap_or_default()
    });
    let count = move |retired| {
        lines
            .read()
            .iter()
            .filter(|line| line.label.retired == retired)
            .count()
    };
    // A row outlives changes to its label, so that its button gets the focus back.
    let list = move |name: &'static str, retired: bool| {
        let ids = move || {
            let lines = lines.read();
            let lines = lines.iter().filter(|line| line.label.retired == retired);
            Vec::from_iter(lines.map(|line| line.id))
        };
        view! {
            <ul class="label-list" aria-label=name>
                <For each=ids key=|id| *id let(id)>
                    <LabelRow id lines uses subject />
                </For>
            </ul>
        }
        .into_any()
    };
    let hint = move || match layer.get() {
        layer if workspace.read(|project| project.uses_layer(layer)) == Some(false) => {
            "This layer is off: coders are not asked for it, and Lens ignores it. Its answers are kept."
        }
        Layer::Arguments => "Arguments are marked in the text itself, so this layer has no labels.",
        _ if count(false) == 0 => "No labels yet. Add the first, or import a sheet.",
        Layer::Sentiment => "Coders choose one of these.",
        _ => "Coders choose any number of these.",
    };
    view! {
        <section class="card stack" aria-label="Labels">
            <div class="row heading">
                <div>
                    <h2>{move || layer.get().title()}</h2>
                    <p class="muted">{hint}</p>
                </div>
                <Show when=move || layer.get() != Layer::Arguments>
                    <button class="primary" on:click=move |_| subject.set(Some(Subject::New))>"Add a label"</button>
                </Show>
            </div>
            {list("Labels in use", false)}
            <details hidden=move || count(true) == 0>
                <summary>{move || count_of(count(true), "retired label")}</summary>
                {list("Retired labels", true)}
            </details>
            {move || subject.get().map(|about| {
                let close = Callback::new(move |()| subject.set(None));
                view! { <Editor layer=layer.get_untracked() subject=about lines uses close /> }
            })}
        </section>
    }
    .into_any()
}

#[component]
fn LabelRow(
    id: LabelId,
    lines: Memo<Vec<Line>>,
    uses: Uses,
    subject: RwSignal<Option<Subject>>,
) -> impl IntoView {
    let line = Memo::new(move |_| lines.read().iter().find(|line| line.id == id).cloned());
    let part = move |part: fn(Line) -> String| move || line.get().map(part);
    view! {
        <li
            style:--depth=part(|line| line.depth.to_string())
            style:--colour=move || line.get()?.colour
            class:category=move || line.get().is_some_and(|line| line.depth == 0)
        >
            <div>
                <span class="name">{part(|line| line.label.name)}</span>
                <p class="muted">{part(|line| line.label.definition)}</p>
            </div>
            <span class="muted small">{move || uses.of(id).filter(|&count| count > 0).map(|count| count_of(count, "answer"))}</span>
            <button
                class="quiet"
                aria-label=part(|line| format!("Edit {}", line.label.name))
                on:click=move |_| subject.set(Some(Subject::Existing(id)))
            >
                "Edit"
            </button>
        </li>
    }
    .into_any()
}
