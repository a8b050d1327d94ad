//! Adds, renames and removes the open project's annotators.

use leptos::prelude::*;
use seat_core::{Annotator, AnnotatorId};

use crate::{
    components::{Confirm, NameForm},
    state::Workspace,
};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Showing,
    Renaming,
    Removing,
}

#[component]
pub fn Annotators() -> impl IntoView {
    let workspace = Workspace::get();
    let annotators = move || workspace.annotators();
    let add = move |name: &str| {
        workspace.edit(|project, stamps| project.add_annotator(Annotator::new(name), stamps))?;
        Ok(())
    };
    view! {
        <ul class="annotator-list" aria-label="Annotators">
            <For each=annotators key=|(id, one)| (*id, one.name.clone()) let((id, annotator))>
                <AnnotatorRow id annotator />
            </For>
        </ul>
        <NameForm label="New annotator" action="Add" on_submit=add />
    }
}

#[component]
fn AnnotatorRow(id: AnnotatorId, annotator: Annotator) -> impl IntoView {
    let workspace = Workspace::get();
    let mode = RwSignal::new(Mode::Showing);
    let Annotator {
        name,
        model_labelled,
    } = annotator;
    let rename = move |name: &str| {
        let revised = Annotator {
            name: name.to_owned(),
            model_labelled,
        };
        workspace
            .edit(|project, stamps| Ok(((), project.revise_annotator(id, revised, stamps)?)))?;
        mode.set(Mode::Showing);
        Ok(())
    };
    let remove = move |()| {
        let _ = workspace.edit(|project, _| Ok(((), project.remove_annotator(id))));
    };
    let row = move || match (mode.get(), name.clone()) {
        (Mode::Showing, name) => view! {
            <span class="name">{name}</span>
            {model_labelled.then(|| view! { <span class="badge">"model-labelled"</span> })}
            <button class="quiet" on:click=move |_| mode.set(Mode::Renaming)>"Rename"</button>
            <button class="quiet" on:click=move |_| mode.set(Mode::Removing)>"Remove"</button>
        }
        .into_any(),
        (Mode::Renaming, name) => {
            view! { <NameForm label="New name" action="Rename" initial=name on_submit=rename /> }
                .into_any()
        }
        (Mode::Removing, name) => view! {
            <span class="name">{format!("Erase {name} and all their answers, for good?")}</span>
            <Confirm action="Erase" on_confirm=remove on_cancel=move |()| mode.set(Mode::Showing) />
        }
        .into_any(),
    };
    view! { <li class="row">{row}</li> }
}
