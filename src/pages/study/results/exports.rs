//! The files to take away, and the methods paragraph.

use leptos::{prelude::*, task::spawn_local};
use seat_core::Project;
use seat_study::{Options, Rules, export::Export};

use super::Source;
use crate::{
    browser,
    state::{Notices, Workspace},
    study::Run,
};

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
        let (options, with_models) = (source.scoring.options, source.scoring.with_models);
        let scoring = (options.get_untracked(), with_models.get_untracked());
        let name =
            workspace.read_untracked(|project| file_name(project, &run.read(), scoring.0, export));
        let name = name.unwrap_or_default();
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

/// Other runs and other rules give other files.
fn file_name(project: &Project, run: &Run, options: Options, export: Export) -> String {
    let is_scored = export != Export::Replies;
    let votes = (options.votes_needed.filter(|_| is_scored)).map(|votes| format!("votes-{votes}"));
    let parts = [
        Some(project.name()),
        Some(&run.title),
        (is_scored && options.rules == Rules::Published).then_some("published-rules"),
        votes.as_deref(),
        (!run.is_complete()).then_some("unfinished"),
    ];
    let parts = Vec::from_iter(parts.into_iter().flatten());
    seat_formats::file_name(&parts, &format!("-{}", export.file_name()))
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
