//! What lies behind one score.

use leptos::prelude::*;
use seat_core::scoring::Interval;
use seat_light::{Finding, StudyAnswer, StudyPart};
use seat_study::{CellId, LabelScore, export::Entry};

use super::{
    Source,
    table::{self, Score},
    texts,
};
use crate::components::{DataTable, Dialog, Pager, Paging, count_of};

const TEXTS_ON_A_PAGE: usize = 10;

#[component]
pub(super) fn CellDialog(source: Source, cell: CellId, close: Callback<()>) -> impl IntoView {
    let total = RwSignal::new(0);
    let paging = Paging::new(TEXTS_ON_A_PAGE, Memo::new(move |_| total.get()));
    let asked = source.held.ask(source.scoring.with_models.into(), move || {
        let start = paging.range().start;
        let page = start..start + TEXTS_ON_A_PAGE;
        Some((source.scoring.options.get(), StudyPart::Cell { cell, page }))
    });
    let details = Memo::new(move |_| match &*asked.finding()? {
        Finding::Study(Ok(StudyAnswer::Cell { labels, texts })) => {
            Some((labels.clone(), texts.clone()))
        }
        _ => None,
    });
    Effect::new(move || total.set(details.read().as_ref().map_or(0, |(_, texts)| texts.total)));

    let found = move || {
        source.read(|all| {
            let block = (all.table.blocks.iter()).find(|one| one.annotator == cell.annotator)?;
            let mut entries = block.lines.iter().flat_map(|line| &line.entries).flatten();
            let entry = entries.find(|entry| entry.method == cell.method)?;
            Some((block.name.clone(), summary(entry, cell)))
        })?
    };
    let whose = untrack(found).filter(|_| cell.annotator.is_some());
    let whose = whose.map_or("all annotators".to_owned(), |(name, _)| name);
    let votes_needed = move || source.read(|all| all.votes_needed).unwrap_or_default();
    let items = move || {
        let item = |text| texts::draw(text, cell, votes_needed());
        let details = details.read();
        (details.iter().flat_map(|(_, page)| &page.texts).map(item)).collect_view()
    };
    view! {
        <Dialog title=format!("{} for {whose}", cell.method) on_close=close>
            {move || found().map(|(_, summary)| summary)}
            <p role="status" class="muted" hidden=move || details.read().is_some()>"Looking up its texts…"</p>
            <details>
                <summary>"Precision and recall for each value"</summary>
                <div class="sideways small">
                    {move || details.read().as_ref().map(|(labels, _)| label_table(labels))}
                </div>
            </details>
            <Pager paging noun=if cell.annotator.is_some() { "texts" } else { "pairs" } />
            <ul class="cell-texts" aria-label="Texts">{items}</ul>
        </Dialog>
    }
    .into_any()
}

fn summary(entry: &Entry, cell: CellId) -> AnyView {
    let counts = entry.cell.counts;
    let score = |score: Score| {
        let estimate = score.of(entry.cell.scores?);
        let interval = (estimate.interval)
            .map(|Interval { low, high }| format!(" (95% interval {low:.3} to {high:.3})"));
        let (title, interval) = (score.title(), interval.unwrap_or_default());
        Some(format!("{title} {:.3}{interval}. ", estimate.value))
    };
    let scores = String::from_iter(Score::ALL.into_iter().filter_map(score));
    let standing = table::in_words(entry.cell.standing).map(|words| format!("It is {words}. "));
    let against = (entry.against_best.as_ref()).map(|words| format!("Against the best: {words}."));
    let gaps = [
        (counts.missing_texts, "Left out for lack of replies"),
        (counts.too_long, "Too long for the model"),
        (counts.unclosed, "Replies with no closed list"),
        (counts.off_list, "Items that are off the list of values"),
    ];
    let gaps = (gaps.iter().filter(|(count, _)| *count > 0))
        .map(|(count, what)| format!(" {what}: {count}."));
    let scored = match cell.annotator {
        Some(_) => count_of(counts.scored, "text"),
        None => count_of(counts.scored, "pair") + " of text and annotator",
    };
    let scored = format!("Scored on {scored}.");
    view! {
        <div>
            <p>{scores}</p>
            <p>{standing} {against}</p>
            <p class="muted small">{scored} {String::from_iter(gaps)}</p>
        </div>
    }
    .into_any()
}

fn label_table(labels: &[LabelScore]) -> AnyView {
    let share = |share: Option<f64>| share.map_or("–".to_owned(), |share| format!("{share:.2}"));
    let row = |one: &LabelScore| {
        let mut row = vec![texts::name(&one.label)];
        row.extend([one.support, one.predicted, one.hits].map(|count| count.to_string()));
        row.extend([one.precision, one.recall, one.f1].map(share));
        row
    };
    let columns = vec![
        "Value",
        "Given",
        "Predicted",
        "Both",
        "Precision",
        "Recall",
        "F1",
    ];
    view! {
        <DataTable name="Each value" columns rows=labels.iter().map(row).collect() />
        <p class="muted">"A value that was never predicted has no precision, and one that was never given has no recall."</p>
    }
    .into_any()
}
