//! Pasting texts, into a new project or into the open one.

use leptos::{ev::SubmitEvent, prelude::*};
use seat_core::{EditError, Project, Text};
use seat_formats::{Separator, read_texts};

use crate::{
    browser,
    components::count_of,
    route::{Page, Place},
    state::{Navigation, Notices, Workspace, app_wide},
};

const DEFAULT_NAME: &str = "My texts";

/// What has been typed and not yet submitted.
#[derive(Clone, Copy, Default)]
struct Draft {
    name: RwSignal<String>,
    pasted: RwSignal<String>,
    has_paragraphs: RwSignal<bool>,
}

#[component]
pub fn NewProject() -> impl IntoView {
    let (workspace, navigation) = (Workspace::get(), Navigation::get());
    let draft = app_wide(Draft::default);
    let name = draft.name;
    let create = move |texts| {
        let mut stamps = browser::fresh_stamps();
        let name = Some(name.get()).filter(|name| !name.trim().is_empty());
        let mut project = Project::new(name.as_deref().unwrap_or(DEFAULT_NAME), &mut stamps)?;
        project.add_texts(texts, &mut stamps)?;
        let place = Place::in_project(project.id());
        workspace.add(project);
        draft.name.set(String::new());
        draft.pasted.set(String::new());
        draft.has_paragraphs.set(false);
        navigation.go(Page::Annotate, place);
        Ok(())
    };
    view! {
        <section class="stack new-project" aria-label="New project">
            <h2>"Start with your own texts"</h2>
            <div class="card">
                <PasteForm action="Create project" draft on_submit=create>
                    <label class="field">
                        <span>"Project name"</span>
                        <input
                            type="text"
                            autocomplete="off"
                            placeholder=DEFAULT_NAME
                            bind:value=name
                        />
                    </label>
                </PasteForm>
            </div>
        </section>
    }
}

#[component]
pub fn AddTexts(close: Callback<()>) -> impl IntoView {
    let (workspace, notices) = (Workspace::get(), Notices::get());
    let add = move |texts| {
        let added = workspace.edit(|project, stamps| project.add_texts(texts, stamps))?;
        notices.report(
            format!("Added {}.", count_of(added.len(), "text")),
            Vec::new(),
        );
        close.run(());
        Ok(())
    };
    view! { <PasteForm action="Add texts" draft=Draft::default() on_submit=add /> }
}

#[component]
fn PasteForm(
    action: &'static str,
    draft: Draft,
    on_submit: impl Fn(Vec<Text>) -> Result<(), EditError> + 'static,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (pasted, has_paragraphs) = (draft.pasted, draft.has_paragraphs);
    let refusal = RwSignal::new(None::<String>);
    let texts = move || {
        let separator = if has_paragraphs.get() {
            Separator::BlankLine
        } else {
            Separator::LineBreak
        };
        pasted.with(|pasted| read_texts(pasted, separator))
    };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let outcome = match texts() {
            _ if pasted.get().trim().is_empty() => Err("Paste at least one text.".to_owned()),
            Ok(texts) => on_submit(texts).map_err(|error| error.to_string()),
            Err(error) => Err(error.to_string()),
        };
        refusal.set(outcome.err());
    };
    let explain = |reason| view! { <p class="error" role="alert">{reason}</p> };
    view! {
        <form class="stack" on:submit=submit on:input=move |_| refusal.set(None)>
            {children.map(|children| children())}
            <label class="field">
                <span>"Texts"</span>
                <textarea rows="6" placeholder="Paste texts, one on each line" bind:value=pasted />
            </label>
            <label class="inline-field">
                <input type="checkbox" bind:checked=has_paragraphs />
                "Split only at blank lines"
            </label>
            {move || refusal.get().map(explain)}
            <div class="row">
                <button type="submit">{action}</button>
                <span class="muted">
                    {move || texts().ok().map(|texts| count_of(texts.len(), "text"))}
                </span>
            </div>
        </form>
    }
}
