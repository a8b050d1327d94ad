//! Pasting texts or a table, into a new project or into the open one.

use gloo::file::File;
use leptos::{ev::SubmitEvent, prelude::*};
use seat_core::{EditError, Project, ProjectId, Text};
use seat_formats::{ReadError, Separator, read_texts};

use super::import::{FileButton, Importer, Imports};
use crate::{
    browser,
    components::count_of,
    route::{Page, Place},
    state::{Navigation, Notices, Workspace, app_wide},
};

const DEFAULT_NAME: &str = "My texts";
const PASTED_FILE: &str = "Pasted table.txt";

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
    let clear = Callback::new(move |()| {
        draft.name.set(String::new());
        draft.pasted.set(String::new());
        draft.has_paragraphs.set(false);
    });
    let importer = Importer::get();
    let import = move |file| importer.start_named(vec![file], None, name.get(), Some(clear));
    let create = move |texts| {
        let mut stamps = browser::fresh_stamps();
        let name = Some(name.get()).filter(|name| !name.trim().is_empty());
        let mut project = Project::new(name.as_deref().unwrap_or(DEFAULT_NAME), &mut stamps)?;
        project.add_texts(texts, &mut stamps)?;
        let place = Place::in_project(project.id());
        workspace.add(project);
        clear.run(());
        navigation.go(Page::Annotate, place);
        Ok(())
    };
    view! {
        <section class="stack new-project" aria-label="New project">
            <h2>"Start with your own texts"</h2>
            <div class="card">
                <PasteForm action="Create project" draft on_submit=create on_table=import>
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
pub fn AddTexts(project: ProjectId, close: Callback<()>) -> impl IntoView {
    let (imports, importer, notices) = (Imports::get(), Importer::get(), Notices::get());
    let add = move |texts: Vec<Text>| {
        let added = count_of(texts.len(), "text");
        imports.add_texts(project, texts, &added)?;
        notices.report(format!("Added {added}."), Vec::new());
        close.run(());
        Ok(())
    };
    let import = move |files| {
        importer.start(files, Some(project));
        close.run(());
    };
    view! {
        <div class="stack" data-project=project.to_string()>
            <div class="row">
                <FileButton label="Import files" on_choose=import />
                <span class="muted small">"From a newer export, only the new rows are added."</span>
            </div>
            <PasteForm
                action="Add texts"
                draft=Draft::default()
                on_submit=add
                on_table=move |file| import(vec![file])
            />
        </div>
    }
}

#[component]
fn PasteForm(
    action: &'static str,
    draft: Draft,
    on_submit: impl Fn(Vec<Text>) -> Result<(), EditError> + 'static,
    on_table: impl Fn(File) + 'static,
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
            Err(ReadError::Table) => {
                on_table(File::new(PASTED_FILE, pasted.read().as_str()));
                Ok(())
            }
            Err(error) => Err(error.to_string()),
        };
        refusal.set(outcome.err());
    };
    let found = move || match texts() {
        Ok(texts) => Some(count_of(texts.len(), "text")),
        Err(ReadError::Table) => Some("A table. You check its columns next.".to_owned()),
        Err(_) => None,
    };
    let explain = |reason| view! { <p class="error" role="alert">{reason}</p> };
    view! {
        <form class="stack" on:submit=submit on:input=move |_| refusal.set(None)>
            {children.map(|children| children())}
            <label class="field">
                <span>"Texts"</span>
                <textarea rows="6" placeholder="Paste texts, one on each line, or a table" bind:value=pasted />
            </label>
            <label class="inline-field">
                <input type="checkbox" bind:checked=has_paragraphs />
                "Split only at blank lines"
            </label>
            {move || refusal.get().map(explain)}
            <div class="row">
                <button type="submit">{action}</button>
                <span class="muted">{found}</span>
            </div>
        </form>
    }
}
