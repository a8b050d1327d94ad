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
    let known = Memo::new(move |_| {
        let known = workspace.read(|project| {
            project
                .annotators()
                .iter()
                .map(|(id, one)| (id, one.name.clone()))
                .collect::<Vec<_>>()
        });
        known.unwrap_or_default()
    });
    view! {
        <section class="card stack who-card">
            <h1>"Who is annotating?"</h1>
            <p class="muted">"Each person's answers are kept apart, so that their reading can be learned."</p>
            <NameForm label="Your name" action="Start annotating" on_submit=join />
            <Show when=move || !known.with(Vec::is_empty)>
                <p class="muted">"Or continue as"</p>
                <div class="row">
                    <For each=move || known.get() key=Clone::clone let((id, name))>
                        <button on:click=move |_| workspace.select_annotator(Some(id))>{name}</button>
                    </For>
                </div>
            </Show>
        </section>
    }
}
