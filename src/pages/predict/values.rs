//! Values, in the colour of their place on the Schwartz circle.

use leptos::prelude::*;
use seat_core::Layer;

use crate::{components::value_colour, state::Workspace};

#[component]
pub fn ValueName(name: String) -> impl IntoView {
    let style = Workspace::get().read_untracked(|project| {
        let codebook = project.codebook();
        let id = codebook.find(Layer::Values, &name)?;
        let definition = codebook.get(id)?.definition.clone();
        Some((
            format!("--colour: {}", value_colour(codebook, id)),
            definition,
        ))
    });
    let (colour, definition) = style.flatten().unzip();
    view! {
        <span class="value-name" style=colour title=definition>
            {name}
        </span>
    }
}

/// `none` stands in for an empty list, since that too is an answer.
#[component]
pub fn ValueList(
    #[prop(into)] label: String,
    values: Vec<String>,
    #[prop(into)] none: String,
) -> impl IntoView {
    let none = values
        .is_empty()
        .then(|| view! { <li class="no-value">{none}</li> });
    let item = |name| view! { <li><ValueName name /></li> };
    view! {
        <ul class="value-list" aria-label=label>
            {values.into_iter().map(item).collect_view()}
            {none}
        </ul>
    }
}
