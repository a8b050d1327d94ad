//! The prompt's values, which it knows by name.

use leptos::prelude::*;
use seat_core::{LabelId, Layer};

use crate::{
    components::{LabelList, LabelName},
    state::Workspace,
};

fn find(name: &str) -> Option<LabelId> {
    Workspace::get().read_untracked(|project| project.codebook().find(Layer::Values, name))?
}

#[component]
pub fn ValueName(name: String) -> impl IntoView {
    find(&name).map(|label| view! { <LabelName label /> })
}

#[component]
pub fn ValueList(
    #[prop(into)] label: String,
    values: Vec<String>,
    #[prop(into)] none: String,
) -> impl IntoView {
    let labels = values.iter().filter_map(|name| find(name)).collect();
    view! { <LabelList name=label labels none /> }
}
