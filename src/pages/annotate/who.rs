//! Asks who is annotating.

use leptos::prelude::*;
use seat_core::Annotator;

use crate::{components::NameForm, state::Workspace};

#[component]
pub fn WhoIsAnnotating() -> impl IntoView {
    let workspace = Workspace::get();
    let join = move |name: &str| {
        let annotator = Annotator::new(name);
        let id = workspace.edit(|project, stamps| project.add_annotator(annotator, stamps))?;
        workspace.select_annotator(Some(id));
        Ok(())
    };
    let known = Memo::new(move |_| workspace.annotators());
    let draw = move |(id, annotator): (_, Annotator)| {
        let choose = move |_| workspace.select_annotator(Some(id));
        view! { <button on:click=choose>{annotator.name}</button> }
    };
    view! {
        <section class="card stack who-card">
            <h1>"Who is annotating?"</h1>
            <p class="muted">
                "Each person's answers are kept apart, so that their reading can be learned."
            </p>
            <NameForm label="Your name" action="Start annotating" on_submit=join />
            <Show when=move || !known.with(Vec::is_empty)>
                <p class="muted">"Or continue as"</p>
                <div class="row">
                    {move || known.get().into_iter().map(draw).collect_view()}
                </div>
            </Show>
        </section>
    }
}
