//! A run's results. The light worker lays them out and words them, and this draws them.

mod cell;
mod choices;
mod comparisons;
mod exports;
mod figures;
mod open;
mod table;
mod texts;

use leptos::prelude::*;
use seat_light::{Finding, StudyAnswer, StudyPart};
use seat_study::{CellId, Options, ScoreError, export::Presentation};

use self::{
    cell::CellDialog,
    choices::{Choices, Scoring},
    exports::Exports,
};
use crate::{
    lens::ReadingStatus,
    study::{HeldRun, Run},
};
pub use open::OpenReplies;

/// What the parts of the results share.
#[derive(Clone, Copy)]
struct Source {
    held: HeldRun,
    scoring: Scoring,
    presentation: Memo<Option<Presentation>>,
}

impl Source {
    /// Reads the latest results, if there are any, and subscribes to their changes.
    fn read<T>(self, read: impl FnOnce(&Presentation) -> T) -> Option<T> {
        self.presentation.read().as_ref().map(read)
    }
}

#[component]
pub fn Results(run: Memo<Run>) -> impl IntoView {
    let has_replies = Memo::new(move |_| run.with(|run| run.arrived > run.erased));
    move || match has_replies.get() {
        true => view! { <Scored run /> }.into_any(),
        false => view! { <p class="muted">"Scores appear here as replies arrive."</p> }.into_any(),
    }
}

#[component]
fn Scored(run: Memo<Run>) -> impl IntoView {
    let key = run.read_untracked().key;
    let (held, scoring) = (HeldRun::new(key), Scoring::of(key.id));
    let asked = held.ask(scoring.with_models.into(), move || {
        Some((scoring.options.get(), StudyPart::Presentation))
    });
    let presentation = Memo::new(move |_| match &*asked.finding()? {
        Finding::Study(Ok(StudyAnswer::Presentation(all))) => Some(Presentation::clone(all)),
        _ => None,
    });
    let source = Source {
        held,
        scoring,
        presentation,
    };
    let obstacle = move || match asked.finding().as_deref() {
        None => Some("Scoring the replies…".to_owned()),
        Some(Finding::Study(Err(error))) => Some(error.to_string()),
        Some(_) => None,
    };
    // Erasing replies can leave fewer seeds than the votes that were remembered.
    Effect::new(move || {
        if let Some(Finding::Study(Err(ScoreError::Votes(_)))) = asked.finding().as_deref()
            && scoring.options.read_untracked().votes_needed.is_some()
        {
            scoring.options.write().votes_needed = None;
        }
    });
    let is_scored = Memo::new(move |_| presentation.read().is_some());
    // Scores under the previous choice stay in place, so that the page does not jump.
    let is_behind = move || {
        let Options {
            rules,
            votes_needed,
            ..
        } = scoring.options.get();
        let differs = |all: &Presentation| {
            all.rules != rules || votes_needed.is_some_and(|votes| votes != all.votes_needed)
        };
        source.read(differs).unwrap_or_default().to_string()
    };
    view! {
        <div class="study-results stack" aria-busy=is_behind>
            <p role="status" class="muted" hidden=move || obstacle().is_none()>{obstacle}</p>
            <ReadingStatus />
            {move || is_scored.get().then(|| sections(source, run))}
        </div>
    }
    .into_any()
}

fn sections(source: Source, run: Memo<Run>) -> AnyView {
    let opened = RwSignal::new(None::<CellId>);
    let open = Callback::new(move |cell| opened.set(Some(cell)));
    let close = Callback::new(move |()| opened.set(None));
    let shown = RwSignal::new(table::Shown::default());
    let lines = move |class: &'static str, lines: fn(&Presentation) -> &[String]| {
        let line = move |line: &String| view! { <p class=class>{line.clone()}</p> };
        move || source.read(|all| lines(all).iter().map(line).collect_view())
    };
    view! {
        <section class="card stack" aria-label="Table 3">
            <h2>"How well each setting predicts"</h2>
            {lines("caution", |all| &all.warnings)}
            <Choices source shown />
            {move || source.read(|all| table::draw(&all.table, shown.get(), open))}
            <div>{lines("muted small", |all| &all.remarks)}</div>
        </section>
        <section class="card stack" aria-label="Controls">
            <h2>"What helps: the dimensions, or the value labels?"</h2>
            {move || source.read(|all| comparisons::draw(&all.comparisons, all.has_controls))}
        </section>
        <div class="study-figures">
            {move || source.read(|all| all.drawings.iter().map(figures::draw).collect_view())}
        </div>
        <Exports source run />
        {move || opened.get().map(|cell| view! { <CellDialog source cell close /> })}
    }
    .into_any()
}
