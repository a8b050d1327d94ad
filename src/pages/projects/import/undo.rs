//! Taking an import back, for as long as the tab stays open.

use std::sync::Arc;

use leptos::prelude::*;
use seat_core::{Addition, EditError, ProjectId, Records, Text};

use crate::{
    components::Confirm,
    state::{Notices, Workspace, app_wide},
};

#[derive(Clone)]
struct Import {
    project: ProjectId,
    /// With what it holds, in words. Nothing if the import made the project.
    addition: Option<(Arc<Addition>, String)>,
}

/// The imports of this sitting, oldest first.
#[derive(Clone, Copy)]
pub struct Imports {
    workspace: Workspace,
    all: RwSignal<Vec<Import>>,
}

impl Imports {
    pub fn get() -> Self {
        app_wide(|| {
            let (workspace, all) = (Workspace::get(), RwSignal::new(Vec::<Import>::new()));
            workspace.on_deletion(move |gone| all.write().retain(|one| one.project != gone));
            Self { workspace, all }
        })
    }

    /// Merges a change that only adds things into the open project, as one edit.
    pub fn add(self, id: ProjectId, change: Records, contents: &str) -> Result<(), EditError> {
        let addition = self.workspace.edit(|project, _| {
            (project.id() == id)
                .then_some(())
                .ok_or(EditError::Missing)?;
            let addition = Addition::new(project, &change);
            project.merge(change.clone());
            Ok((addition, change))
        })?;
        self.note(id, addition, contents);
        Ok(())
    }

    pub fn add_texts(
        self,
        id: ProjectId,
        texts: Vec<Text>,
        contents: &str,
    ) -> Result<(), EditError> {
        let addition = self.workspace.edit(|project, stamps| {
            let (_, change) = project.add_texts(texts, stamps)?;
            Ok((Addition::new(project, &change), change))
        })?;
        self.note(id, addition, contents);
        Ok(())
    }

    fn note(self, project: ProjectId, addition: Addition, contents: &str) {
        let addition = Some((addition.into(), contents.to_owned()));
        self.all.write().push(Import { project, addition });
    }

    pub(super) fn note_new_project(self, project: ProjectId) {
        let addition = None;
        self.all.write().push(Import { project, addition });
    }

    /// Whether the project's last import made it, if it has had one.
    pub fn last_made(self, project: ProjectId) -> Option<bool> {
        Some(self.last(project)?.addition.is_none())
    }

    fn last(self, project: ProjectId) -> Option<Import> {
        self.all
            .read()
            .iter()
            .rfind(|one| one.project == project)
            .cloned()
    }

    fn undo(self, project: ProjectId, addition: &Addition) -> Result<(), EditError> {
        (self.workspace).edit(|open, stamps| Ok(((), addition.undo(open, stamps)?)))?;
        self.all.update(|all| {
            let last = all.iter().rposition(|one| one.project == project);
            last.map(|index| all.remove(index));
        });
        Ok(())
    }
}

/// For the last import into the open project.
#[component]
pub fn UndoImport(project: ProjectId, close: Callback<()>) -> impl IntoView {
    let (imports, notices) = (Imports::get(), Notices::get());
    let (addition, contents) = untrack(|| imports.last(project))?.addition?;
    let undo = move |()| {
        match imports.undo(project, &addition) {
            Ok(()) => notices.report("The import was undone.", Vec::new()),
            Err(error) => notices.problem("The import cannot be undone.", error),
        }
        close.run(());
    };
    Some(view! {
        <p>{format!("This takes back {contents}, and any new labels. You can import them again.")}</p>
        <Confirm action="Undo the import" on_confirm=undo on_cancel=close />
    })
}
