//! Choosing the files that came back, and seeing what they would change.

use gloo::file::FileList;
use leptos::{html, prelude::*};
use seat_core::{Project, pooling::Namesake};
use seat_formats::{FilePreview, PilePreview};

use super::Teamwork;
use crate::{
    components::{DataTable, count_of},
    state::Workspace,
};

const COLUMNS: [&str; 7] = [
    "Answers by",
    "New",
    "Changed",
    "Conflicting",
    "Already there",
    "Outdated",
    "Notes",
];

#[component]
pub fn PileChooser(is_share: Memo<bool>) -> impl IntoView {
    let (workspace, teamwork) = (Workspace::get(), Teamwork::get());
    let choose = move |input: web_sys::HtmlInputElement| {
        let files = input.files().map(|files| FileList::from(files).to_vec());
        if let (Some(project), Some(files)) = (workspace.read_untracked(Project::id), files)
            && !files.is_empty()
        {
            teamwork.offer(project, files);
        }
    };
    view! {
        <section class="card stack">
            <h2>{move || if is_share.get() { "Add a new assignment" } else { "Pool returned files" }}</h2>
            <p class="muted">
                "You see what will change first. The same file twice, or an older one, does no harm."
            </p>
            <label class="pile-drop">
                "Drop files here, or choose them"
                <input type="file" multiple on:change:target=move |event| choose(event.target()) />
            </label>
        </section>
    }
    .into_any()
}

#[component]
pub fn PilePreviewCard() -> impl IntoView {
    let teamwork = Teamwork::get();
    let heading = NodeRef::<html::H2>::new();
    heading.on_load(|heading| drop(heading.focus()));
    let holds = move |test: fn(&PilePreview) -> bool| {
        teamwork.preview().is_some_and(|preview| test(&preview))
    };
    let is_undecided =
        move || holds(|preview| preview.namesakes.iter().any(|one| one.is_same.is_none()));
    let status = move || match teamwork.preview() {
        Some(preview) if !teamwork.is_preparing() => match preview.changes_anything {
            _ if preview.files.iter().all(|file| file.refusal.is_some()) => {
                "None of these files can be pooled."
            }
            _ if is_undecided() => "First say who is who. Nothing has been changed yet.",
            true => "Nothing has been changed yet.",
            false => "The project already has everything in these files.",
        },
        _ => "Reading the files…",
    };
    let can_pool = move || {
        holds(|preview| preview.changes_anything) && !is_undecided() && !teamwork.is_preparing()
    };
    let questions = move || {
        let preview = teamwork.preview()?;
        let with_file = |one: &Namesake| (one.clone(), preview.files[one.copy].name.clone());
        Some(Vec::from_iter(preview.namesakes.iter().map(with_file)))
    };
    let lines = |class: &'static str, lines: &[String]| {
        let items = lines
            .iter()
            .map(|line| view! { <li>{line.clone()}</li> })
            .collect_view();
        view! { <ul class=class hidden=lines.is_empty()>{items}</ul> }
    };
    let account = move || {
        let preview = teamwork.preview()?;
        let file = |(place, file): (usize, &FilePreview)| view! { <FileAccount place file=file.clone() /> };
        Some(view! {
            {lines("pile-warnings", &preview.warnings)}
            {lines("pile-changes", &preview.changes)}
            {preview.files.iter().enumerate().map(file).collect_view()}
        })
    };
    let action = move || {
        let preview = teamwork.preview();
        let taken = preview
            .iter()
            .flat_map(|preview| &preview.files)
            .filter(|file| file.refusal.is_none());
        match holds(|preview| preview.recipient.is_some()) {
            true => "Add to my work".to_owned(),
            false => format!("Pool {}", count_of(taken.count(), "file")),
        }
    };
    view! {
        <section class="card stack pile" aria-label="What will change">
            <h2 node_ref=heading tabindex="-1">"What will change"</h2>
            <p class="muted" aria-live="polite">{status}</p>
            <For
                each=move || questions().unwrap_or_default()
                key=|(one, _)| (one.key, one.ours.clone(), one.apart_as.clone())
                let((namesake, file))
            >
                <WhoIsWho namesake file />
            </For>
            {account}
            <div class="row pile-actions">
                <button class="primary" disabled=move || !can_pool() on:click=move |_| teamwork.pool()>{action}</button>
                <button on:click=move |_| teamwork.cancel()>"Cancel"</button>
            </div>
        </section>
    }
    .into_any()
}

#[component]
fn WhoIsWho(namesake: Namesake, file: String) -> impl IntoView {
    let teamwork = Teamwork::get();
    let Namesake {
        key,
        theirs,
        ours,
        apart_as,
        is_same,
        ..
    } = namesake;
    let choice = move |answer: bool, title: String| {
        view! {
            <label class="inline-field">
                <input
                    type="radio"
                    name=key.to_string()
                    checked=is_same == Some(answer)
                    on:change=move |_| teamwork.decide(key, answer)
                />
                {title}
            </label>
        }
    };
    view! {
        <fieldset class="who-is-who">
            <legend>{format!("Is “{theirs}” in {file} the same person as “{ours}”?")}</legend>
            {choice(true, "The same person".to_owned())}
            {choice(false, format!("Someone else, kept apart as “{apart_as}”"))}
        </fieldset>
    }
    .into_any()
}

#[component]
fn FileAccount(place: usize, file: FilePreview) -> impl IntoView {
    let teamwork = Teamwork::get();
    let FilePreview {
        name,
        refusal,
        counts,
        notes,
    } = file;
    let rows = Vec::from_iter(counts.into_iter().map(|(person, counts)| {
        let figures = [
            counts.new,
            counts.changed,
            counts.conflicts,
            counts.known,
            counts.outdated,
            counts.remarks,
        ];
        Vec::from_iter(
            [person]
                .into_iter()
                .chain(figures.map(|count| count.to_string())),
        )
    }));
    let table = match (refusal, rows.is_empty()) {
        (Some(reason), _) => view! { <p class="error">{format!("Left out. {reason}")}</p> }.into_any(),
        (None, true) => view! { <p class="muted">"It brings no answers."</p> }.into_any(),
        (None, false) => view! {
            <div class="table-frame" tabindex="0"><DataTable name=name.clone() columns=COLUMNS.to_vec() rows /></div>
        }
        .into_any(),
    };
    view! {
        <div class="pile-file">
            <div class="card-heading">
                <h3>{name.clone()}</h3>
                <button
                    class="quiet"
                    aria-label=format!("Leave out {name}")
                    disabled=move || teamwork.is_preparing()
                    on:click=move |_| teamwork.leave_out(place)
                >
                    "Leave out"
                </button>
            </div>
            {table}
            {notes.into_iter().map(|note| view! { <p class="muted">{note}</p> }).collect_view()}
        </div>
    }
    .into_any()
}
