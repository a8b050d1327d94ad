//! One run: how far it is, and its results.

use leptos::prelude::*;

use super::{controls::Controls, dialogs::RunActions, list::with_run, results::Results};
use crate::{
    route::Page,
    state::Navigation,
    study::{Run, RunKey},
};

#[component]
pub fn RunPage(key: RunKey) -> impl IntoView {
    let navigation = Navigation::get();
    let absent = || view! { <h1 class="empty">"That run is not in this browser"</h1> }.into_any();
    view! {
        <p><a href=move || navigation.href(Page::Study)>"All runs"</a></p>
        {with_run(key, found, absent)}
    }
}

fn found(run: Memo<Run>) -> AnyView {
    let title = Signal::derive(move || run.read().title.clone());
    view! {
        <header class="study-heading">
            <h1 dir="auto">{title}</h1>
            <RunActions key=run.read_untracked().key title=Some(title) />
        </header>
        <Controls run />
        <Results run />
    }
    .into_any()
}
