//! Table 3. Each score opens its cell.

use leptos::prelude::*;
use seat_core::scoring::Interval;
use seat_study::{
    CellId, Estimate, F1, Standing,
    export::{Block, Entry, Line, PRINTED_CREDIT, Table},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Score {
    #[default]
    Text,
    Micro,
    Macro,
}

impl Score {
    pub const ALL: [Self; 3] = [Self::Text, Self::Micro, Self::Macro];

    pub fn title(self) -> &'static str {
        match self {
            Self::Text => "Text F1",
            Self::Micro => "Micro F1",
            Self::Macro => "Macro F1",
        }
    }

    pub fn of(self, scores: F1) -> Estimate {
        match self {
            Self::Text => scores.text,
            Self::Micro => scores.micro,
            Self::Macro => scores.macro_,
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Text => "the mean of each text's F1, which the paper calls “average micro F1”",
            Self::Micro => "the F1 of all decisions, pooled",
            Self::Macro => "the mean of each value's F1",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Shown {
    pub score: Score,
    pub intervals: bool,
    pub printed: bool,
}

pub fn draw(table: &Table, shown: Shown, open: Callback<CellId>) -> AnyView {
    // The test and the printed scores are of text F1.
    let is_text_f1 = shown.score == Score::Text;
    let key = match is_text_f1 {
        true => &table.key,
        false => "Only text F1 is tested, and only it is printed in the paper.",
    };
    let (title, meaning) = (shown.score.title(), shown.score.meaning());
    let caption = format!("{title} is {meaning}. {key} Choose a score to see what lies behind it.");
    let credit = (shown.printed && is_text_f1).then(|| {
        format!(
            "Published: {PRINTED_CREDIT}, under the published rules. A study of other \
             annotators gets only the mean over the paper's five, and one of fine values gets nothing."
        )
    });
    // The mean is what most readers come for.
    let (people, mean): (Vec<&Block>, Vec<&Block>) =
        (table.blocks.iter()).partition(|block| block.annotator.is_some());
    let blocks =
        (mean.into_iter().chain(people)).map(|one| block(one, &table.columns, shown, open));
    view! {
        <p id="score-key" class="muted small">{caption}</p>
        <p class="muted small" hidden=credit.is_none()>{credit.clone()}</p>
        <div class="sideways">
            <table class="score-table" aria-label="Scores" aria-describedby="score-key">
                {blocks.collect_view()}
            </table>
        </div>
    }
    .into_any()
}

/// Each has the columns' names, since the table is several screens long.
fn block(block: &Block, columns: &[String], shown: Shown, open: Callback<CellId>) -> AnyView {
    let line = |line: &Line| {
        let span = columns.len() / line.entries.len();
        let cell = |entry: &Option<Entry>| {
            let content = (entry.as_ref()).map(|entry| figure(entry, block, shown, open));
            let reach =
                (span > 1).then(|| view! { <span class="muted small">"for the whole row"</span> });
            view! { <td colspan=span>{content} {reach}</td> }
        };
        view! {
            <tr>
                <th scope="row">{line.name.clone()}</th>
                {line.entries.iter().map(cell).collect_view()}
            </tr>
        }
    };
    let column = |name: &String| view! { <th scope="col"><span>{name.clone()}</span></th> };
    let name = match block.annotator {
        Some(_) => &block.name,
        None => "Mean over annotators",
    };
    view! {
        <tbody>
            <tr>
                <th scope="rowgroup"><bdi>{name.to_owned()}</bdi></th>
                {columns.iter().map(column).collect_view()}
            </tr>
            {block.lines.iter().map(line).collect_view()}
        </tbody>
    }
    .into_any()
}

fn figure(entry: &Entry, block: &Block, shown: Shown, open: Callback<CellId>) -> AnyView {
    let key = CellId {
        method: entry.method,
        annotator: block.annotator,
    };
    let is_text_f1 = shown.score == Score::Text;
    let standing = Some(entry.cell.standing).filter(|_| is_text_f1);
    let estimate = entry.cell.scores.map(|scores| shown.score.of(scores));
    let score = estimate.map_or("–".to_owned(), |one| format!("{:.3}", one.value));
    let remarks = [
        estimate.is_none().then_some("no score"),
        standing.and_then(in_words),
        (!entry.cell.counts.is_complete()).then_some("incomplete"),
    ];
    let remarks = String::from_iter(remarks.iter().flatten().flat_map(|remark| [", ", remark]));
    let interval = estimate.and_then(|one| one.interval.filter(|_| shown.intervals));
    let printed = entry.printed.filter(|_| shown.printed && is_text_f1);
    let notes = [
        interval.map(|Interval { low, high }| format!("{low:.3}–{high:.3}")),
        printed.map(|printed| format!("published {printed:.3}")),
    ];
    view! {
        <button
            class="quiet"
            class:best=standing == Some(Standing::Best)
            class:tied=standing == Some(Standing::Tied)
            aria-label=format!("{}, {}: {score}{remarks}", entry.method, block.name)
            aria-haspopup="dialog"
            on:click=move |_| open.run(key)
        >
            <data value=estimate.map(|one| one.value)>{score.clone()}</data>
            <sup>{entry.marks(is_text_f1)}</sup>
        </button>
        {notes.into_iter().flatten().map(|note| view! { <small>{note}</small> }).collect_view()}
    }
    .into_any()
}

pub fn in_words(standing: Standing) -> Option<&'static str> {
    match standing {
        Standing::Best => Some("the best setting"),
        Standing::Tied => Some("not significantly different from the best setting"),
        Standing::Better => Some("significantly better than the best setting"),
        Standing::Worse | Standing::Untested => None,
    }
}
