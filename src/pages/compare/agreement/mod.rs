//! How far the annotators agree: the paper's Table 1, and what lies behind each of its rows.

mod choices;
mod section;

use leptos::prelude::*;
use seat_agreement::Tables;
use seat_core::Layer;
use seat_light::{Analysis, Finding};

use super::save;
use crate::{
    components::Select,
    lens::{Asked, LensClient, WorkerFailure},
    route::Page,
    state::{Navigation, Workspace},
};
use choices::Choices;
pub use choices::ChoicesRow;
pub use section::draw_section;
use section::draw_summary;

const GLOSSARY: [(&str, &str); 5] = [
    (
        "κ and α",
        "How much more people agree than chance would have them: 1 is always, 0 is no more than \
         chance, and below 0 is less. Krippendorff advises relying on a layer from α = 0.8, and \
         tentatively from 0.667.",
    ),
    (
        "Distance",
        "κ asks for the very same answer, so it is low where people choose several labels. With \
         an ordinal or Hamming distance, α also gives credit for a nearby sentiment, or for the \
         labels that two answers share.",
    ),
    (
        "Pairwise F1",
        "How far two people's labels or marked words overlap, from 0 to 1. It makes no allowance \
         for chance.",
    ),
    (
        "[low, high]",
        "Where the figure could lie with other texts of this kind: a 95% interval.",
    ),
    (
        "Prevalence",
        "The share of answers that have a label. A rare label's κ and α rest on few texts.",
    ),
];

#[component]
pub fn Agreement() -> impl IntoView {
    let choices = Choices::get();
    let asked = LensClient::get().analyse(move || Some(Analysis::Agreement(choices.options())));
    let has_shared_texts = Memo::new(move |_| {
        read(asked, |tables, _| {
            (tables.layers.iter()).any(|(_, section)| !section.sheets.is_empty())
        })
    });
    let summary = move || {
        let with_published = choices.with_published.get();
        read(asked, |tables, _| {
            draw_summary(tables.summary(with_published))
        })
    };
    let details = move || {
        read(asked, |tables, _| {
            let mut layers = tables.layers.iter();
            let (_, section) = layers.find(|(layer, _)| *layer == choices.layer.get())?;
            Some(draw_section(section))
        })
    };
    let layers = Vec::from(Layer::ALL.map(|layer| (layer, layer.title().to_owned())));
    let is_busy = move || asked.is_pending().to_string();
    let is_answered = move || has_shared_texts.get().is_some();
    let term = |(term, meaning)| view! { <dt>{term}</dt><dd>{meaning}</dd> };
    view! {
        <WorkerFailure />
        <section class="card stack agreement" aria-label="Agreement" aria-busy=is_busy>
            <div class="predict-heading">
                <h2>"How far people agree"</h2>
                <Downloads asked />
            </div>
            <p class="muted" hidden=move || is_answered() || !asked.is_pending()>"Comparing answers…"</p>
            <NothingShared is_shown=Signal::derive(move || has_shared_texts.get() == Some(false)) />
            {summary}
            <label class="inline-field">
                <input type="checkbox" bind:checked=choices.with_published />
                "Show the paper's published figures"
            </label>
            <details>
                <summary>"How to read these figures"</summary>
                <dl class="glossary">{GLOSSARY.map(term)}</dl>
            </details>
        </section>
        <section class="card stack agreement" aria-label="One layer" aria-busy=is_busy hidden=move || !is_answered()>
            <div class="predict-heading">
                <h2>"Labels and pairs of people"</h2>
                <Select label="Layer" options=layers chosen=choices.layer on_choose=move |layer| choices.layer.set(layer) />
            </div>
            {details}
        </section>
    }
    .into_any()
}

/// Gives the closure the tables and the CSV, once they have come.
fn read<T>(asked: Asked, read: impl FnOnce(&Tables, &str) -> T) -> Option<T> {
    let Finding::Agreement { tables, csv } = &*asked.finding()? else {
        return None;
    };
    Some(read(tables, csv))
}

#[component]
fn NothingShared(is_shown: Signal<bool>) -> impl IntoView {
    let navigation = Navigation::get();
    view! {
        <p class="caution" role="note" hidden=move || !is_shown.get()>
            "Agreement needs texts that two people have each labelled on their own. "
            <a href=move || navigation.href(Page::Annotate)>"Label some of the same texts"</a>
            ", or "
            <a href=move || navigation.href(Page::Projects)>"open another person's copy of this project"</a>
            "."
        </p>
    }
}

#[component]
fn Downloads(asked: Asked) -> impl IntoView {
    let (workspace, choices) = (Workspace::get(), Choices::get());
    let save_csv = move |_| {
        read(asked, |_, csv| {
            save(workspace, "-agreement.csv", csv, "text/csv")
        });
    };
    let save_latex = move |_| {
        read(asked, |tables, _| {
            let latex = tables.to_latex(choices.with_published.get());
            save(workspace, "-agreement.tex", &latex, "application/x-tex");
        });
    };
    let must_wait = move || asked.is_pending() || asked.finding().is_none();
    view! {
        <div class="row">
            <button disabled=must_wait on:click=save_csv>"Download CSV"</button>
            <button disabled=must_wait on:click=save_latex>"Download LaTeX"</button>
        </div>
    }
}
