//! Draws the tables that the light worker made.

use leptos::prelude::*;
use seat_agreement::Section;
use seat_formats::sheet::{Cell, Sheet};

/// With a name, captions go below their tables, as they are too long to name them.
pub fn draw(section: &Section, name: Option<&str>) -> AnyView {
    let note = |note: &String| view! { <p class="muted small">{note.clone()}</p> };
    let sheet = |sheet: &Sheet| match name {
        Some(name) => (table(sheet, name), note(&sheet.caption)).into_any(),
        None => {
            let name = sheet.caption.trim_end_matches('.');
            view! { <div><h3>{name.to_owned()}</h3>{table(sheet, name)}</div> }.into_any()
        }
    };
    let sheets = section.sheets.iter().map(sheet).collect_view();
    (sheets, section.notes.iter().map(note).collect_view()).into_any()
}

fn table(sheet: &Sheet, name: &str) -> AnyView {
    let class = |column| (!sheet.holds_figures(column)).then_some("words");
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
        let (value, interval) = text.split_at(text.find(" [").unwrap_or(text.len()));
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
