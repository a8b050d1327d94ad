//! Draws the tables that the light worker made.

use leptos::prelude::*;
use seat_agreement::Section;
use seat_formats::sheet::{Cell, Sheet};

/// Begins an interval, after its figure.
const INTERVAL: &str = " [";

/// The caption goes below, as it is too long for a heading.
pub fn draw_summary(Section { sheets, notes }: &Section) -> AnyView {
    let sheet = |sheet| (table(sheet, "Agreement by layer"), note(&sheet.caption));
    let notes = notes.iter().map(|words| note(words)).collect_view();
    (sheets.iter().map(sheet).collect_view(), notes).into_any()
}

pub fn draw_section(Section { sheets, notes }: &Section) -> AnyView {
    let sheet = |sheet: &Sheet| {
        let name = sheet.caption.trim_end_matches('.');
        view! { <div><h3>{name.to_owned()}</h3>{table(sheet, name)}</div> }
    };
    let sheets = sheets.iter().map(sheet).collect_view();
    (note(&notes.join(" ")), sheets).into_any()
}

fn note(words: &str) -> AnyView {
    view! { <p class="muted small">{words.to_owned()}</p> }.into_any()
}

fn table(sheet: &Sheet, name: &str) -> AnyView {
    let class = |column: usize| {
        let mut cells = sheet.rows.iter().filter_map(|row| row.get(column));
        if sheet.holds_figures(column) {
            (cells.any(|cell| cell.text.contains(INTERVAL))).then_some("intervals")
        } else {
            Some("words")
        }
    };
    let classes = Vec::from_iter((0..sheet.header.len()).map(class));
    let heading = |(title, &class): (&String, &Option<&'static str>)| {
        view! { <th scope="col" class=class>{title.clone()}</th> }
    };
    let cell = |(cell, &class): (&Cell, &Option<&'static str>)| {
        let text = &cell.text;
        let text = if cell.is_figure {
            text.replace('-', "−")
        } else {
            text.clone()
        };
        let (value, interval) = text.split_at(text.find(INTERVAL).unwrap_or(text.len()));
        view! { <td class=class>{value.to_owned()}<span class="muted small">{interval.to_owned()}</span></td> }
    };
    let row = |cells: &Vec<Cell>| {
        view! {
            <tr>
                <th scope="row">{cells.first().map(|cell| cell.text.clone())}</th>
                {cells.iter().zip(&classes).skip(1).map(cell).collect_view()}
            </tr>
        }
    };
    view! {
        <div class="table-frame" tabindex="0" role="group" aria-label=name.to_owned()>
            <table class="figures" aria-label=name.to_owned()>
                <thead><tr>{sheet.header.iter().zip(&classes).map(heading).collect_view()}</tr></thead>
                <tbody>{sheet.rows.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
