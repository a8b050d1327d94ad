//! How often each label occurs, by coder or by a column of the texts.

use leptos::prelude::*;
use seat_agreement::frequencies::{Counting, Presentation};
use seat_light::{Analysis, Finding};

use super::{agreement::draw_section, save};
use crate::{
    components::{LayerFields, Options, Select, Share, ShareBars, columns, or_any, percent},
    lens::{Asked, LensClient, WorkerFailure},
    pages::predict::Batch,
    route::Page,
    state::{Navigation, Workspace},
};

const BARS_SHOWN: usize = 10;

#[component]
pub fn Frequencies() -> impl IntoView {
    let (navigation, batch, columns) = (Navigation::get(), Batch::get(), columns());
    let (workspace, options) = (Workspace::get(), Options::get());
    let (by, source, counts_assisted) = (
        RwSignal::new(None),
        RwSignal::new(None),
        RwSignal::new(false),
    );
    let predicted = Memo::new(move |_| batch.finished(options.layer.get()));
    let asked = LensClient::get().analyse(move || {
        Some(Analysis::Frequencies(Counting {
            layer: options.layer.get(),
            level: options.level(),
            by: by.get(),
            source: source.get(),
            counts_assisted: counts_assisted.get(),
            predicted: predicted.get().unwrap_or_default(),
        }))
    });
    let groupings = Signal::derive(move || {
        let columns = columns.get().into_iter().map(|(column, _)| column);
        or_any(columns, "Coder", |column| column.title().to_owned())
    });
    let sources = Memo::new(move |_| {
        let sources = read(asked, |found| found.sources.clone())
            .into_iter()
            .flatten();
        Vec::from_iter(sources.map(|(source, title)| (Some(source), title)))
    });
    let is_empty = move || sources.read().is_empty();
    let download = move |_| {
        read(asked, |found| {
            save(workspace, "-frequencies.csv", &found.csv, "text/csv")
        });
    };
    view! {
        <WorkerFailure />
        <section class="card stack agreement frequencies" aria-label="Frequencies" aria-busy=move || asked.is_pending().to_string()>
            <div class="predict-heading">
                <h2>"How often each label occurs"</h2>
                <button disabled=move || asked.is_pending() || is_empty() on:click=download>"Download CSV"</button>
            </div>
            <div class="row">
                <LayerFields />
                <Select label="By" options=groupings chosen=by on_choose=move |column| by.set(column) />
                <Show when=move || by.read().is_some() && !is_empty()>
                    <Select label="Answers of" options=sources chosen=source on_choose=move |chosen| source.set(chosen) />
                </Show>
                <label class="inline-field">
                    <input type="checkbox" bind:checked=counts_assisted />
                    "Count answers given with a suggestion on screen"
                </label>
            </div>
            <p class="muted" hidden=move || asked.finding().is_some()>"Counting…"</p>
            <p class="caution" hidden=move || asked.finding().is_none() || !is_empty()>
                "There is nothing to count in this layer yet. "
                <a href=move || navigation.href(Page::Annotate)>"Label some texts"</a>"."
            </p>
            <p class="caution" hidden=move || predicted.read().is_none() || !batch.is_outdated.get()>
                "The project has changed since the predictions were begun."
            </p>
            <Chart asked />
            {move || read(asked, |found| draw_section(&found.tables))}
            <p class="muted small" hidden=move || predicted.read().is_some()>
                "To see Lens's predictions here, apart from people's labels, "
                <a href=move || navigation.href(Page::AllTexts)>"predict all texts"</a>"."
            </p>
        </section>
    }
    .into_any()
}

#[component]
fn Chart(asked: Asked) -> impl IntoView {
    let charts = Memo::new(move |_| read(asked, |found| found.charts.clone()).unwrap_or_default());
    let wanted = RwSignal::new(String::new());
    let chosen = Memo::new(move |_| {
        let place = charts
            .read()
            .iter()
            .position(|chart| chart.title == *wanted.read());
        place.unwrap_or_default()
    });
    let titles = Signal::derive(move || {
        Vec::from_iter(
            charts
                .get()
                .into_iter()
                .map(|chart| chart.title)
                .enumerate(),
        )
    });
    let bars = move || {
        let bar = |&(label, share)| Share {
            label,
            share,
            mark: None,
            figures: percent(share),
            stands_out: false,
        };
        let shares = charts
            .read()
            .get(chosen.get())?
            .shares
            .iter()
            .map(bar)
            .collect();
        Some(view! { <ShareBars name="Commonest labels" shares shown=BARS_SHOWN /> })
    };
    view! {
        <div class="frequency-chart" hidden=move || charts.read().is_empty()>
            <Select label="Chart of" options=titles chosen on_choose=move |place| wanted.set(charts.read()[place].title.clone()) />
            {bars}
        </div>
    }
    .into_any()
}

fn read<T>(asked: Asked, read: impl FnOnce(&Presentation) -> T) -> Option<T> {
    match &*asked.finding()? {
        Finding::Frequencies(found) => Some(read(found)),
        _ => None,
    }
}
