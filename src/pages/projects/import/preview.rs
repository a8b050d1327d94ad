//! What an import would do, and the choices that change it.

use leptos::prelude::*;
use seat_core::MAX_NAME_LENGTH;
use seat_formats::UnknownLabel;
use seat_light::Proposal;

use super::{Importer, contents, file_account::FileAccount};
use crate::components::{Dialog, Select, count_of};

#[component]
pub fn ImportDialog() -> impl IntoView {
    let importer = Importer::get();
    on_cleanup(move || importer.cancel());
    let is_shown = Memo::new(move |_| importer.preview.read().is_some());
    view! {
        <Show when=move || is_shown.get()>
            <Dialog
                title=format!("Import {}", untrack(|| importer.subject()))
                on_close=move |()| importer.cancel()
            >
                <Preview importer />
            </Dialog>
        </Show>
    }
}

#[component]
fn Preview(importer: Importer) -> impl IntoView {
    let outcome = Memo::new(move |_| Some(importer.preview.read().as_ref()?.outcome.clone()));
    let proposal = Memo::new(move |_| outcome.get()?.ok());
    let files = Memo::new(move |_| importer.preview.get().map_or(0, |one| one.accounts.len()));
    let is_waiting = move || importer.is_reading.get() || importer.is_storing.get();
    let acceptable = move || {
        proposal
            .get()
            .filter(|one| one.adds_anything && !is_waiting())
    };
    let summary = move || match proposal.get() {
        _ if importer.is_storing.get() => "Importing…".to_owned(),
        _ if importer.is_reading.get() => "Reading…".to_owned(),
        Some(proposal) if proposal.adds_anything => format!("Adds {}.", contents(&proposal)),
        Some(_) => "The project already has all of this.".to_owned(),
        None => "Nothing can be imported yet.".to_owned(),
    };
    let refusal = move || {
        let reason = outcome.get()?.err()?;
        Some(view! { <p class="notice problem" role="alert">{reason}</p> })
    };
    let notes = move || {
        let notes = proposal.get().into_iter().flat_map(|one| one.notes);
        notes.map(|note| view! { <li>{note}</li> }).collect_view()
    };
    view! {
        <fieldset class="stack import-preview" disabled=move || importer.is_storing.get()>
            <Target importer proposal />
            {refusal}
            <Offers importer proposal />
            <div class="import-files">
                <For each=move || 0..files.get() key=|index| *index let:index>
                    <FileAccount importer index is_alone=files.get_untracked() == 1 />
                </For>
            </div>
            <Show when=move || { files.get() > 1 }>
                <p class="muted small">
                    "A choice for a column holds in every file that has a column of that name."
                </p>
            </Show>
            <ul class="import-notes small" aria-label="Notes">{notes}</ul>
            <div class="row import-actions">
                <strong aria-live="polite">{summary}</strong>
                <button on:click=move |_| importer.cancel()>"Cancel"</button>
                <button
                    class="primary"
                    disabled=move || acceptable().is_none()
                    on:click=move |_| acceptable().into_iter().for_each(|one| importer.accept(one))
                >
                    "Import"
                </button>
            </div>
        </fieldset>
    }
}

#[component]
fn Target(importer: Importer, proposal: Memo<Option<Proposal>>) -> impl IntoView {
    let options = Signal::derive(move || {
        let stored = importer.projects.get().into_iter();
        let stored = stored.map(|(id, name)| (Some(id), name));
        Vec::from_iter(
            [(None, "A new project".to_owned())]
                .into_iter()
                .chain(stored),
        )
    });
    view! {
        <div class="row import-target">
            <Select
                label="Into"
                options
                chosen=importer.target
                on_choose=move |target| importer.aim_at(target)
            />
            <Show when=move || importer.target.get().is_none()>
                <label class="inline-field">
                    <span>"Named"</span>
                    <input
                        type="text"
                        autocomplete="off"
                        maxlength=MAX_NAME_LENGTH
                        placeholder=move || proposal.get().map(|proposal| proposal.name)
                        bind:value=importer.name
                    />
                </label>
            </Show>
        </div>
    }
}

#[component]
fn Offers(importer: Importer, proposal: Memo<Option<Proposal>>) -> impl IntoView {
    let offers = Memo::new(move |_| proposal.get().map(|one| one.offers).unwrap_or_default());
    let draw = move |label: UnknownLabel| {
        let nearest = label.nearest.unwrap_or_default();
        let uses = count_of(label.uses, "use");
        let question = format!(
            "Read “{}” as “{nearest}” ({}, {uses})",
            label.name, label.layer
        );
        let is_chosen = importer
            .choices
            .read_untracked()
            .labels
            .get(&label.name)
            .is_some();
        let choose = move |is_chosen: bool| {
            let choice = is_chosen.then(|| nearest.clone());
            importer.choices.write().labels.set(&label.name, choice);
        };
        view! {
            <label class="inline-field">
                <input
                    type="checkbox"
                    checked=is_chosen
                    on:change:target=move |event| choose(event.target().checked())
                />
                {question}
            </label>
        }
    };
    view! {
        <Show when=move || !offers.read().is_empty()>
            <section class="import-offers" aria-label="Unknown labels">
                <h3>"Unknown labels"</h3>
                <p class="muted small">"Each is kept as a new label, unless you tick it."</p>
                <For
                    each=move || offers.get()
                    key=|label| (label.layer, label.name.clone(), label.nearest.clone())
                    children=draw
                />
            </section>
        </Show>
    }
}
