//! Saves the open project's answers in a format of the user's choice.

use leptos::{prelude::*, task::spawn_local};
use seat_formats::export::{Format, Scope};
use seat_light::Errand;

use crate::{lens::LensClient, state::Workspace};

type Choice<T> = (T, &'static str, &'static str);

const FORMATS: [Choice<Format>; 6] = [
    (
        Format::Xlsx,
        "Excel workbook",
        "A column for each layer. Ids and texts stay exactly as they are",
    ),
    (
        Format::WideCsv,
        "Wide CSV",
        "A 0/1 column for each label, for R and SPSS",
    ),
    (
        Format::Csv,
        "Long CSV",
        "A column for each layer, with semicolons between labels",
    ),
    (
        Format::Jsonl,
        "JSON Lines",
        "Lists of labels, for Python and R",
    ),
    (
        Format::LabelStudio,
        "Label Studio",
        "Tasks with their annotations",
    ),
    (
        Format::Project,
        "Project file",
        "Everything, for a backup or another browser",
    ),
];
const SCOPES: [Choice<Scope>; 2] = [
    (
        Scope::Everyone,
        "Everyone's",
        "A row for each text and annotator. Agreed answers have their own, named “(agreed)”",
    ),
    (
        Scope::Final,
        "One for each text",
        "The agreed answer, or else the one that all who answered gave",
    ),
];

#[component]
pub fn ExportForm() -> impl IntoView {
    let (workspace, lens) = (Workspace::get(), LensClient::get());
    // The worker takes in a large project while the user chooses.
    Effect::new(move || lens.track_worker());
    let (format, scope) = (RwSignal::new(0), RwSignal::new(0));
    let is_project = move || FORMATS[format.get()].0 == Format::Project;
    let is_writing = RwSignal::new(false);
    let outcome = RwSignal::new(None::<Result<Vec<String>, String>>);
    let export = move |_| {
        let (format, scope) = (FORMATS[format.get()].0, SCOPES[scope.get()].0);
        let kind = if scope == Scope::Final && !is_project() {
            "final"
        } else {
            ""
        };
        let name = workspace
            .read(|project| seat_formats::file_name(&[project.name(), kind], format.ending()));
        let Some(name) = name.filter(|_| !is_writing.get()) else {
            return;
        };
        is_writing.set(true);
        outcome.set(None);
        spawn_local(async move {
            let notes = lens.download(Errand::Export(format, scope), &name).await;
            outcome.try_set(Some(
                notes.map(|notes| [vec![format!("Saved as {name}.")], notes].concat()),
            ));
            is_writing.try_set(false);
        });
    };
    let report = move || match outcome.get() {
        None => is_writing.get().then_some("Writing the file…").into_any(),
        Some(Ok(notes)) => notes
            .into_iter()
            .map(|note| view! { <p>{note}</p> })
            .collect_view()
            .into_any(),
        Some(Err(reason)) => view! { <p class="error">{reason}</p> }.into_any(),
    };
    view! {
        <fieldset class="export-choices">
            {radios("Format", &FORMATS.map(|(_, title, hint)| (title, hint)), format)}
        </fieldset>
        <fieldset class="export-choices" disabled=is_project>
            {radios("Answers", &SCOPES.map(|(_, title, hint)| (title, hint)), scope)}
        </fieldset>
        <div class="row">
            <button class="primary" aria-busy=move || is_writing.get().to_string() on:click=export>"Export"</button>
        </div>
        <div role="status">{report}</div>
    }
    .into_any()
}

fn radios(
    legend: &'static str,
    choices: &[(&'static str, &'static str)],
    chosen: RwSignal<usize>,
) -> AnyView {
    let radio = |(index, &(title, hint)): (usize, &(&'static str, &'static str))| {
        view! {
            <label>
                <input type="radio" name=legend prop:checked=move || chosen.get() == index on:change=move |_| chosen.set(index) />
                {title}
                <small>{hint}</small>
            </label>
        }
    };
    view! {
        <legend>{legend}</legend>
        {choices.iter().enumerate().map(radio).collect_view()}
    }
    .into_any()
}
