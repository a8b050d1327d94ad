//! The dialogs that change or delete a project.

use leptos::{prelude::*, task::spawn_local};
use seat_core::ProjectId;

use super::{annotators::Annotators, export::ExportForm, import::UndoImport, paste::AddTexts};
use crate::{
    components::{Confirm, Dialog, NameForm, WithProject},
    state::{Availability, Navigation, Notices, Workspace},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    AddTexts,
    Annotators,
    Export,
    Rename,
    UndoImport,
    Delete,
}

#[derive(Clone, PartialEq)]
pub struct Request {
    pub project: ProjectId,
    /// An unreadable project has none.
    pub name: Option<String>,
    pub action: Action,
}

#[component]
pub fn ProjectDialog(request: RwSignal<Option<Request>>) -> impl IntoView {
    let close = Callback::new(move |()| request.set(None));
    let draw = move |Request {
                         project,
                         name,
                         action,
                     }| {
        let name = name.map_or_else(|| "this project".to_owned(), |name| format!("“{name}”"));
        let title = match action {
            Action::AddTexts => format!("Add texts to {name}"),
            Action::Annotators => format!("Annotators of {name}"),
            Action::Export => format!("Export {name}"),
            Action::Rename => format!("Rename {name}"),
            Action::UndoImport => format!("Undo the last import into {name}?"),
            Action::Delete => format!("Delete {name}?"),
        };
        let body = move || match action {
            Action::AddTexts => {
                view! { <Within project><AddTexts project close /></Within> }.into_any()
            }
            Action::Annotators => view! { <Within project><Annotators /></Within> }.into_any(),
            Action::Export => view! { <Within project><ExportForm /></Within> }.into_any(),
            Action::Rename => view! { <Within project><Rename close /></Within> }.into_any(),
            Action::UndoImport => {
                view! { <Within project><UndoImport project close /></Within> }.into_any()
            }
            Action::Delete => view! { <Delete project close /> }.into_any(),
        };
        view! { <Dialog title on_close=close>{body()}</Dialog> }
    };
    move || request.get().map(draw)
}

/// Opens a project, and draws the children only once that one, and no other, is open.
#[component]
fn Within(project: ProjectId, children: ChildrenFn) -> impl IntoView {
    let (workspace, navigation) = (Workspace::get(), Navigation::get());
    Effect::new(move || navigation.enter(project));
    let is_another_open =
        move || matches!(workspace.availability(), Availability::Open(open) if open != project);
    let children = StoredValue::new(children);
    view! {
        <Show when=move || !is_another_open()>
            <WithProject>{children.get_value()()}</WithProject>
        </Show>
    }
}

#[component]
fn Rename(close: Callback<()>) -> impl IntoView {
    let workspace = Workspace::get();
    let initial = workspace
        .read_untracked(|project| project.name().to_owned())
        .unwrap_or_default();
    let rename = move |name: &str| {
        workspace.edit(|project, stamps| Ok(((), project.rename(name, stamps)?)))?;
        close.run(());
        Ok(())
    };
    view! { <NameForm label="Project name" action="Rename" initial on_submit=rename /> }
}

#[component]
fn Delete(project: ProjectId, close: Callback<()>) -> impl IntoView {
    let (workspace, notices) = (Workspace::get(), Notices::get());
    let delete = move |()| {
        close.run(());
        spawn_local(async move {
            match workspace.delete(project).await {
                Ok(()) => notices.report("The project was deleted.", Vec::new()),
                Err(error) => notices.problem("The project could not be deleted.", error),
            }
        });
    };
    view! {
        <p>
            "Its texts, annotations, predictions and study runs are erased from this browser. "
            "This cannot be undone, so download it first if you may want it again."
        </p>
        <Confirm action="Delete the project" on_confirm=delete on_cancel=close />
    }
}
