//! The dialog that adds, changes, retires or merges one label.

use leptos::{ev::SubmitEvent, html, prelude::*};
use seat_core::{EditError, Label, LabelId, Layer, Project, Records, Stamps};

use super::labels::{Line, Uses};
use crate::{
    components::{Dialog, Select, count_of},
    state::Workspace,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    New,
    Existing(LabelId),
}

#[derive(Clone, Copy)]
struct Form {
    workspace: Workspace,
    lines: Memo<Vec<Line>>,
    refusal: RwSignal<Option<String>>,
    close: Callback<()>,
}

impl Form {
    /// Closes the dialog, or says why not.
    fn edit(self, edit: &dyn Fn(&mut Project, &mut Stamps) -> Result<Records, EditError>) {
        match self
            .workspace
            .edit(|project, stamps| Ok(((), edit(project, stamps)?)))
        {
            Ok(()) => self.close.run(()),
            Err(error) => self.refusal.set(Some(error.to_string())),
        }
    }

    /// The layer's other labels, after an entry that stands for none of them.
    fn menu(self, nothing: &str, fits: impl Fn(&Line) -> bool) -> Vec<(Option<LabelId>, String)> {
        let lines = self.lines.read();
        let entry = |line: &Line| {
            (
                Some(line.id),
                "\u{2003}".repeat(line.depth) + &line.label.name,
            )
        };
        let entries = lines.iter().filter(|line| fits(line)).map(entry);
        [(None, nothing.to_owned())]
            .into_iter()
            .chain(entries)
            .collect()
    }
}

#[component]
pub(super) fn Editor(
    layer: Layer,
    subject: Subject,
    lines: Memo<Vec<Line>>,
    uses: Uses,
    close: Callback<()>,
) -> impl IntoView {
    let workspace = Workspace::get();
    let form = Form {
        workspace,
        lines,
        refusal: RwSignal::new(None),
        close,
    };
    let id = match subject {
        Subject::New => None,
        Subject::Existing(id) => Some(id),
    };
    let label = workspace.read_untracked(|project| {
        let (codebook, id) = (project.codebook(), id?);
        Some(Label {
            parent: codebook.parent_of(id),
            ..codebook.get(id)?.clone()
        })
    });
    let label = label.flatten().unwrap_or_else(|| Label::new(layer, ""));
    let title = id.map_or_else(
        || format!("Add a label to {}", layer.title()),
        |_| format!("Edit “{}”", label.name),
    );
    let retired = label.retired;
    let explain = |reason| view! { <p class="error" role="alert">{reason}</p> };
    view! {
        <Dialog title on_close=close>
            <Fields form id label />
            {move || form.refusal.get().map(explain)}
            {id.map(|id| view! {
                <Retire form id retired />
                <Merge form id uses />
            })}
        </Dialog>
    }
    .into_any()
}

#[component]
fn Fields(form: Form, id: Option<LabelId>, label: Label) -> impl IntoView {
    let (layer, first_parent) = (label.layer, label.parent);
    let (name, definition) = (RwSignal::new(label.name), RwSignal::new(label.definition));
    let parent = RwSignal::new(first_parent);
    let parents = Signal::derive(move || {
        let is_under_it = |line: &Line| {
            let is_under = |project: &Project| {
                project
                    .codebook()
                    .lineage(line.id)
                    .any(|above| Some(above) == id)
            };
            form.workspace.read_untracked(is_under) == Some(true)
        };
        form.menu("Nothing: it is a category", |line| {
            (!line.label.retired || Some(line.id) == first_parent) && !is_under_it(line)
        })
    });
    let fill = move |label: &mut Label| {
        (label.name, label.definition, label.parent) = (name.get(), definition.get(), parent.get());
    };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        form.edit(&|project, stamps| match id {
            Some(id) => project.revise_label(id, fill, stamps),
            None => {
                let mut label = Label::new(layer, "");
                fill(&mut label);
                Ok(project.add_label(label, stamps)?.1)
            }
        });
    };
    let input = NodeRef::<html::Input>::new();
    input.on_load(|input| drop(input.focus()));
    view! {
        <form class="stack" on:submit=submit>
            <label class="field">
                <span>"Name"</span>
                <input node_ref=input type="text" autocomplete="off" bind:value=name />
            </label>
            <label class="field">
                <span>"Definition"</span>
                <textarea rows="3" placeholder="When should a coder choose it? Lens reads this too." bind:value=definition />
            </label>
            <div class="row heading">
                <Select label="Under" options=parents chosen=parent on_choose=move |chosen| parent.set(chosen) />
                <button type="submit" class="primary">"Save"</button>
            </div>
        </form>
    }
    .into_any()
}

#[component]
fn Retire(form: Form, id: LabelId, retired: bool) -> impl IntoView {
    let (action, effect) = match retired {
        true => ("Restore", "It is offered to coders again."),
        false => (
            "Retire",
            "It and the labels under it are no longer offered or predicted. Answers keep them.",
        ),
    };
    let toggle = move |_| {
        form.edit(&|project, stamps| {
            project.revise_label(id, |label| label.retired = !retired, stamps)
        })
    };
    view! {
        <div class="row heading label-action">
            <p class="muted">{effect}</p>
            <button on:click=toggle>{action}</button>
        </div>
    }
    .into_any()
}

#[component]
fn Merge(form: Form, id: LabelId, uses: Uses) -> impl IntoView {
    let target = RwSignal::new(None::<LabelId>);
    let targets = Signal::derive(move || {
        form.menu("Choose a label", |line| {
            line.id != id && !line.label.retired
        })
    });
    let name = move |id| {
        Some(
            form.lines
                .read()
                .iter()
                .find(|line| line.id == id)?
                .label
                .name
                .clone(),
        )
    };
    let effect = move || {
        let (old, new) = (name(id)?, name(target.get()?)?);
        let answers = count_of(uses.of(id).filter(|_| !uses.is_outdated())?, "answer");
        Some(format!(
            "“{old}” becomes “{new}” in {answers}, and in any that coders still send. This cannot be undone."
        ))
    };
    let merge = move |_| form.edit(&|project, _| project.remove_label(id, target.get()));
    view! {
        <div class="stack label-action">
            <div class="row heading">
                <Select label="Merge into" options=targets chosen=target on_choose=move |chosen| target.set(chosen) />
                <button class:danger=move || effect().is_some() disabled=move || effect().is_none() on:click=merge>"Merge"</button>
            </div>
            <p role="status">{move || effect().or_else(|| target.get().map(|_| "Counting the answers…".to_owned()))}</p>
        </div>
    }
    .into_any()
}
