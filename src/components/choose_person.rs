use leptos::prelude::*;
use seat_core::AnnotatorId;

use crate::{
    route::Page,
    state::{Navigation, Workspace},
};

/// Stands in for whatever needs a person to look at.
#[component]
pub fn ChoosePerson() -> impl IntoView {
    let (workspace, navigation) = (Workspace::get(), Navigation::get());
    let people = Memo::new(move |_| {
        let people = workspace.read(|project| {
            project
                .annotators()
                .iter()
                .map(|(id, person)| (id, person.name.clone()))
                .collect()
        });
        people.unwrap_or_else(Vec::new)
    });
    let button = move |(id, name): (AnnotatorId, String)| {
        view! { <button on:click=move |_| workspace.look_at(Some(id))>{name}</button> }
    };
    let nobody = move || {
        view! {
            <p>"Nobody has annotated these texts yet. Label a few, then come back."</p>
            <a class="button primary" href=move || navigation.href(Page::Annotate)>
                "Start annotating"
            </a>
        }
    };
    view! {
        <div class="empty">
            <h2>"Whose reading should be predicted?"</h2>
            <Show when=move || !people.read().is_empty() fallback=nobody>
                <p>"People see different values in the same text, so each prediction is for one person."</p>
                <div class="row people">
                    {move || people.get().into_iter().map(button).collect_view()}
                </div>
            </Show>
        </div>
    }
}
