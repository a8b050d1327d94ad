//! Predictions for every text, for one person or for everyone.

mod batch;
mod export;
mod filter;
mod results;
mod table;

use leptos::prelude::*;
use seat_core::Project;
use seat_learn::{Method, Query};

use crate::{
    components::{Options, Pager, Paging, PredictionMethod, count_of, name_of},
    lens::ReadingStatus,
    route::Page,
    state::{Navigation, Workspace},
};
pub use batch::Batch;
use batch::State;
use filter::{Filter, FilterFields};
use results::{Coverage, Results};
use table::Table;

const ROWS_ON_PAGE: usize = 25;

#[component]
pub fn AllTexts(query: Memo<Query>) -> impl IntoView {
    let (workspace, batch) = (Workspace::get(), Batch::get());
    let start = move |people| {
        let texts = workspace.read(|project| project.texts().ids().collect());
        batch.start(query.get(), people, texts.unwrap_or_default());
    };
    let everyone = move || Vec::from_iter(workspace.annotators().into_iter().map(|(id, _)| id));
    let texts = move || {
        workspace
            .read(|project| project.texts().len())
            .unwrap_or_default()
    };
    // One button for both, so that the keyboard's focus stays where it is.
    let toggle = move |_| match batch.is_running() {
        true => batch.state.set(State::Stopped),
        false => start(vec![query.get().annotator]),
    };
    let action = move || {
        if batch.is_running() {
            "Stop"
        } else {
            "Predict for this person"
        }
    };
    view! {
        <section class="card stack" aria-label="All texts" aria-busy=move || batch.is_running().to_string()>
            <div>
                <h2>{move || format!("Predict the {} of {}", query.get().layer, count_of(texts(), "text"))}</h2>
                <p class="muted">
                    "Predictions are kept apart from people's labels. It goes on while you use the \
                     other pages. After a reload, start again: no text is read twice."
                </p>
            </div>
            <div class="row">
                <button class:primary=move || batch.query.get().is_none() disabled=move || texts() == 0 on:click=toggle>
                    {action}
                </button>
                <button
                    hidden=move || batch.is_running() || everyone().len() < 2
                    disabled=move || texts() == 0
                    on:click=move |_| start(everyone())
                >
                    "Predict for everyone"
                </button>
            </div>
            <ReadingStatus />
        </section>
        // Afresh for each run, whose labels and people the old filters may not fit.
        <For each=move || batch.query.get().map(|_| batch.runs.get()) key=|run| *run let(_)>
            <Rows />
        </For>
    }
}

#[component]
fn Rows() -> impl IntoView {
    let (workspace, batch) = (Workspace::get(), Batch::get());
    let filter = RwSignal::new(Filter::default());
    let rows = Filter::apply(filter, batch);
    let count = Memo::new(move |_| rows.read().len());
    let paging = Paging::new(ROWS_ON_PAGE, count);
    Effect::watch(
        move || filter.track(),
        move |_, _, _| paging.rewind(),
        false,
    );
    let coverage = Memo::new(move |_| batch.read(Results::coverage).unwrap_or_default());
    let title = move || workspace.read(|project| batch.read(|results| title(project, results)));
    let export = move |_| {
        let is_finished = batch.state.get() == State::Finished;
        workspace.read(|project| {
            batch.read(|results| export::download(project, results, &rows.read(), is_finished))
        });
    };
    let found = move || match (count.get(), coverage.get().predicted) {
        (0, 1..) => "No row passes these filters. Loosen one to see more.".to_owned(),
        (count, _) => count_of(count, "row"),
    };
    view! {
        <section class="card stack" aria-label="Predictions">
            <h2>{title}</h2>
            {move || status(batch.state.get(), coverage.get())}
            <p class="caution" hidden=move || !batch.is_outdated.get()>
                "The project has changed since this began. Predict again to bring every row up to date."
            </p>
            <FilterFields filter />
            <div class="card-heading">
                <span class="muted">{found}</span>
                <button
                    class:primary=move || batch.state.get() == State::Finished
                    disabled=move || count.get() == 0
                    on:click=export
                >
                    "Export CSV"
                </button>
            </div>
            <Table rows paging />
            <Pager paging noun="rows" />
        </section>
    }
}

fn title(project: &Project, Results { query, people, .. }: &Results) -> String {
    let who = match people[..] {
        [person] => name_of(project, person),
        _ => "everyone".to_owned(),
    };
    let team = if query.method == Method::LensTeam {
        ", which also uses other people's labels"
    } else {
        ""
    };
    format!(
        "{} for {who}, by {}{team}",
        query.layer.title(),
        PredictionMethod::of(query).title()
    )
}

fn status(
    state: State,
    Coverage {
        total,
        predicted,
        with_llama,
        general,
    }: Coverage,
) -> impl IntoView {
    let mut words = match state {
        State::Failed(error) => error.to_string(),
        State::Finished if predicted == total => {
            format!("Finished: {}.", count_of(predicted, "prediction"))
        }
        _ if predicted < total => format!(
            "Unfinished: {predicted} of {total} predicted. An export would lack the other {}.",
            total - predicted,
        ),
        _ => "Unfinished: every text has a first prediction, which further reading will change."
            .to_owned(),
    };
    match with_llama {
        _ if predicted == 0 => {}
        0 => words += " Read by MiniLM alone.",
        _ => words += &format!(" Llama's readings went into {with_llama}."),
    }
    if general > 0 {
        words += &format!(
            " {} had no other labelled text to learn from.",
            count_of(general, "general reading")
        );
    }
    view! { <p class=if state == State::Finished { "muted" } else { "caution" }>{words}</p> }
}

/// Keeps a run in sight from the other pages, and leads back to it.
#[component]
pub fn AllTextsLink() -> impl IntoView {
    let (batch, navigation, method) = (Batch::get(), Navigation::get(), Options::get().method);
    let is_in_sight =
        move || navigation.page() == Page::AllTexts && method.get() != PredictionMethod::Paper;
    let return_to_method = move |_| {
        method.set(
            batch
                .query
                .get()
                .as_ref()
                .map(PredictionMethod::of)
                .unwrap_or_default(),
        )
    };
    view! {
        <Show when=move || batch.is_running() && !is_in_sight()>
            <a class="muted small" href=move || navigation.href(Page::AllTexts) on:click=return_to_method>
                "Predicting all texts"
            </a>
        </Show>
    }
}
