//! What stands in for an answer from Lens until it comes.

use leptos::prelude::*;
use seat_learn::{Answer, Error, Prediction};

use crate::{
    lens::Asked,
    route::Page,
    state::{Navigation, Workspace},
};

pub fn prediction_of(asked: Asked) -> Memo<Option<Prediction>> {
    Memo::new(move |_| match &*asked.answer()?.ok()? {
        Answer::Prediction(prediction) => Some(prediction.clone()),
        _ => None,
    })
}

/// Draws nothing once there is an answer.
#[component]
pub fn Unanswered(asked: Asked, waiting: &'static str) -> impl IntoView {
    let (navigation, workspace) = (Navigation::get(), Workspace::get());
    // What is labelled in Annotate counts only for whoever is annotating.
    let is_someone_else =
        move || workspace.annotator().is_some() && workspace.annotator() != workspace.person();
    move || {
        match asked.answer() {
        Some(Ok(_)) => ().into_any(),
        Some(Err(error)) => view! {
            <p role="note">
                {error.to_string()}
                " "
                <a
                    href=move || navigation.href(Page::Annotate)
                    hidden=move || error == Error::Missing || is_someone_else()
                >
                    "Label a few texts"
                </a>
            </p>
        }
        .into_any(),
        None => view! {
            <div class="job-progress muted">
                {waiting}
                {move || asked.fraction().map(|done| view! { <progress aria-label=waiting value=done /> })}
            </div>
        }
        .into_any(),
    }
    }
}
