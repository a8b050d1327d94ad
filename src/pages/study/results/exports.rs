//! The files to take away, and the methods paragraph.

use leptos::{prelude::*, task::spawn_local};
use seat_study::{Options, Rules, export::Export};

use super::Source;
use crate::{
    browser,
    state::{Notices, Workspace},
    study::Run,
};

const TITLE_LETTERS: usize = 50;
const KINDS: [(&str, &[&str]); 3] = [
    ("For a paper", &[".tex", ".svg", ".txt"]),
    ("For analysis", &[".csv"]),
    ("To score again", &[".jsonl"]),
];

#[component]
pub(super) fn Exports(source: Source, run: Memo<Run>) -> impl IntoView {
    let (notices, workspace) = (Notices::get(), Workspace::get());
    let status = RwSignal::new("");
    let download = move |export: Export| {
        let project = workspace.read_untracked(seat_formats::project_file_name);
        let (options, with_models) = (source.scoring.options, source.scoring.with_models);
        let scoring = (options.get_untracked(), with_models.get_untracked());
        let ending = name_ending(&run.read_untracked(), scoring.0, export);
        let name = project.unwrap_or_default().replace(".seat.json", &ending);
        status.set("Writing the file…");
        spawn_local(async move {
            if let Err(reason) = source.held.download(scoring, export, &name).await {
                notices.problem("The file could not be written.", reason);
            }
            status.try_set("");
        });
    };
    let offered = Memo::new(move |_| source.read(|all| all.exports.clone()).unwrap_or_default());
    let kind = move |(kind, endings): (&'static str, &'static [&'static str])| {
        let fits = move |one: &Export| endings.iter().any(|end| one.file_name().ends_with(end));
        let button =
            move |one| view! { <button on:click=move |_| download(one)>{title(one)}</button> };
        view! {
            <dt>{kind}</dt>
            <dd class="row">{move || offered.get().into_iter().filter(fits).map(button).collect_view()}</dd>
        }
    };
    let methods = move || source.read(|all| all.methods.clone());
    let copy = move |_| {
        let paragraph = methods().unwrap_or_default();
        spawn_local(async move {
            status.try_set(match browser::copy(&paragraph).await {
                Ok(_) => "Copied.",
                Err(_) => "The browser refused. Select the paragraph, and copy it.",
            });
        });
    };
    view! {
        <section class="card stack" aria-label="Exports">
            <h2>"Take it away"</h2>
            <dl class="export-list">{KINDS.map(kind)}</dl>
            <div class="row">
                <h3>"Methods paragraph"</h3>
                <button on:click=copy>"Copy"</button>
                <span role="status" class="muted small">{status}</span>
            </div>
            <p class="methods">{methods}</p>
        </section>
    }
    .into_any()
}

/// What follows the project's name, so that other runs and other rules give other files.
fn name_ending(run: &Run, options: Options, export: Export) -> String {
    let title = String::from_iter(run.title.chars().take(TITLE_LETTERS));
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let is_scored = export != Export::Replies;
    let votes = (options.votes_needed.filter(|_| is_scored)).map(|votes| format!("votes-{votes}"));
    let file = export.file_name();
    let rest = [
        (is_scored && options.rules == Rules::Published).then_some("published-rules"),
        votes.as_deref(),
        (!run.is_complete()).then_some("unfinished"),
        Some(&file),
    ];
    let parts = (words.filter(|word| !word.is_empty())).chain(rest.into_iter().flatten());
    parts.flat_map(|part| ["-", part]).collect()
}

fn title(export: Export) -> String {
    match export {
        Export::Table => "Table 3 (LaTeX)",
        Export::Figure(number) => return format!("Figure {number} (SVG)"),
        Export::Methods => "Methods (text)",
        Export::Scores => "Scores (CSV)",
        Export::Contrasts => "Contrasts (CSV)",
        Export::FigureNumbers => "Figures (CSV)",
        Export::Labels => "Each value (CSV)",
        Export::Predictions => "Each text (CSV)",
        Export::Replies => "Raw replies (JSON Lines)",
    }
    .to_owned()
}
