//! Labels by name. Values have the colour of their place on the Schwartz circle.

use leptos::prelude::*;
use seat_core::{CellKey, LabelId, Layer, Project, TextId};
use seat_learn::Query;

use super::value_colour;
use crate::state::Workspace;

pub fn label_name(project: &Project, label: LabelId) -> String {
    (project.codebook().get(label)).map_or_else(String::new, |label| label.name.clone())
}

/// What the person gave this text in the layer that `query` predicts.
pub fn given(project: &Project, query: &Query, text: TextId) -> Option<Vec<LabelId>> {
    let key = CellKey {
        text,
        annotator: query.annotator,
        layer: query.layer,
    };
    project.labels_at(key, query.level)
}

/// For an empty prediction.
pub fn none_applies(layer: Layer) -> String {
    format!("Most likely no {layer}")
}

/// Sets `--colour`.
pub fn colour_style(label: LabelId) -> Option<String> {
    Workspace::get()
        .read_untracked(|project| format!("--colour: {}", value_colour(project.codebook(), label)))
}

#[component]
pub fn LabelName(label: LabelId) -> impl IntoView {
    let words = Workspace::get().read_untracked(|project| {
        let label = project.codebook().get(label)?;
        Some((label.name.clone(), label.definition.clone()))
    });
    let (name, definition) = words.flatten().unwrap_or_default();
    view! { <span class="value-name" style=colour_style(label) title=definition>{name}</span> }
        .into_any()
}

/// `none` stands in for an empty list, since that too is an answer.
#[component]
pub fn LabelList(
    #[prop(into)] name: String,
    labels: Vec<LabelId>,
    #[prop(into)] none: String,
) -> impl IntoView {
    let none = labels
        .is_empty()
        .then(|| view! { <li class="no-value">{none}</li> });
    let item = |label| view! { <li><LabelName label /></li> };
    view! {
        <ul class="value-list" aria-label=name>
            {labels.into_iter().map(item).collect_view()}
            {none}
        </ul>
    }
    .into_any()
}
