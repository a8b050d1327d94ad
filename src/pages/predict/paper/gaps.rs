//! Says what the setting would show the model, but cannot because it is not labelled.

use leptos::prelude::*;
use seat_core::{AnnotatorId, Project, method::Task};

use super::{Subject, setting_select::marks_shown, target::target_of};
use crate::{
    route::Page,
    state::{Navigation, Workspace},
};

#[derive(Clone, Copy, PartialEq)]
enum Gap {
    Values,
    Examples,
    Marks,
}

#[component]
pub fn Gaps(subject: Memo<Subject>, task: Memo<Task>, is_typing: Memo<bool>) -> impl IntoView {
    let navigation = Navigation::get();
    let gap = Memo::new(move |_| match &*task.read() {
        task if task.labels.is_empty() => Some(Gap::Values),
        task if task.lacks_examples(task.targets[0]) => Some(Gap::Examples),
        task => task.lacks_marks(task.targets[0]).then_some(Gap::Marks),
    });
    let no_marks = move || {
        let subject = subject.read();
        let marks = marks_shown(subject.run.setting, "or").unwrap_or_default();
        if is_typing.get() {
            "A typed text has no marks, so the prompt leaves them out.".to_owned()
        } else {
            format!(
                "{} given this text no {marks}, so the prompt shows it unmarked.",
                subject.has()
            )
        }
    };
    move || {
        Some(match gap.get()? {
            Gap::Values => view! {
                <p class="muted small">"This project's codebook has no values to predict."</p>
            }
            .into_any(),
            Gap::Examples => view! { <NoExamples subject task /> }.into_any(),
            Gap::Marks => view! {
                <p class="muted small">
                    {no_marks} " "
                    <a
                        href=move || navigation.href(Page::Annotate)
                        hidden=move || is_typing.get() || subject.read().is_someone_else
                    >
                        "Go to Annotate"
                    </a>
                </p>
            }
            .into_any(),
        })
    }
}

#[component]
fn NoExamples(subject: Memo<Subject>, task: Memo<Task>) -> impl IntoView {
    let (workspace, navigation) = (Workspace::get(), Navigation::get());
    let needed = move || {
        let setting = subject.read().run.setting;
        (marks_shown(setting, "or").filter(|_| !setting.shows_example_values()))
            .unwrap_or_else(|| "values".to_owned())
    };
    let warning = move || {
        format!(
            "{} not labelled the {} of any other text, so the prompt has no examples. Without \
             them a small model tends to name most of the values.",
            subject.read().has(),
            needed(),
        )
    };
    let other = Memo::new(move |_| {
        workspace.read(|project| someone_with_examples(project, &task.read()))?
    });
    let offer = move |(id, name): (AnnotatorId, String)| {
        view! { <button on:click=move |_| workspace.look_at(Some(id))>{format!("Look at {name}")}</button> }
    };
    view! {
        <div class="stack no-examples" role="note">
            <p class="caution">{warning}</p>
            <div class="row">
                <Show when=move || !subject.read().is_someone_else>
                    <a class="button primary" href=move || navigation.href(Page::Annotate)>
                        {move || format!("Label the {} of two or three texts", needed())}
                    </a>
                </Show>
                {move || other.get().map(offer)}
            </div>
        </div>
    }
}

/// The first person for whom this task's target would have an example.
fn someone_with_examples(project: &Project, task: &Task) -> Option<(AnnotatorId, String)> {
    let has_examples = |id| {
        let theirs =
            Task::for_annotator(project, id, task.setting).with_typed_target(&target_of(task).text);
        !theirs.lacks_examples(theirs.targets[0])
    };
    (project.annotators().iter())
        .find(|&(id, _)| has_examples(id))
        .map(|(id, person)| (id, person.name.clone()))
}
