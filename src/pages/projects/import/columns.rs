//! A file's columns, each with a menu of what it may hold.

use std::ops::Range;

use leptos::prelude::*;
use seat_formats::{Column, Role};

use super::Importer;

#[component]
pub fn Columns(importer: Importer, columns: Memo<Vec<Column>>) -> impl IntoView {
    let lists_each = RwSignal::new(false);
    // The 54 columns of a sheet of values share one row.
    let rows = Memo::new(move |_| {
        let is_alike = |one: &Column, next: &Column| {
            matches!(one.guess, Role::Tick(_))
                && (one.guess, one.role) == (next.guess, next.role)
                && !lists_each.get()
        };
        let mut end = 0;
        Vec::from_iter(columns.read().chunk_by(is_alike).map(|run| {
            end += run.len();
            end - run.len()..end
        }))
    });
    view! {
        <table class="import-columns" aria-label="Columns">
            <thead>
                <tr>
                    <th scope="col">"Column"</th>
                    <th scope="col">"Begins with"</th>
                    <th scope="col">"Holds"</th>
                </tr>
            </thead>
            <tbody>
                <For each=move || rows.get() key=Range::clone let:run>
                    {row(importer, columns, run)}
                </For>
            </tbody>
        </table>
        <Show when=move || lists_each.get() || rows.read().len() < columns.read().len()>
            <label class="inline-field">
                <input type="checkbox" bind:checked=lists_each />
                "List each label's column"
            </label>
        </Show>
    }
}

fn row(importer: Importer, all: Memo<Vec<Column>>, run: Range<usize>) -> Option<impl IntoView> {
    let columns = all.read_untracked().get(run.clone())?.to_vec();
    let first = columns.first()?.clone();
    let names = Vec::from_iter(columns.into_iter().map(|column| column.name));
    let (name, samples) = match names.len() {
        1 => (first.name, first.samples),
        count => (
            format!("{count} columns of labels"),
            names[..count.min(3)].to_vec(),
        ),
    };
    let role = Memo::new(move |_| Some(all.read().get(run.start)?.role));
    let choose = move |word: String| {
        let mut choices = importer.choices.write();
        (names.iter()).for_each(|name| choices.columns.set(name, word.parse().ok()));
    };
    let option = move |one: Role| {
        let is_chosen = move || role.get() == Some(one);
        view! { <option value=one.to_string() prop:selected=is_chosen>{title(one)}</option> }
    };
    let label = format!("{name} holds");
    Some(view! {
        <tr class:left-out=move || role.get() == Some(Role::LeftOut)>
            <th scope="row">
                {name}
                {first.is_identifying.then(|| view! { " " <span class="badge">"Identifying"</span> })}
                <div class="muted small">{first.question}</div>
            </th>
            <td>{samples.into_iter().map(|cell| view! { <span>{cell}</span> }).collect_view()}</td>
            <td>
                <select aria-label=label on:change:target=move |event| choose(event.target().value())>
                    {Role::all().map(option).collect_view()}
                </select>
            </td>
        </tr>
    })
}

fn title(role: Role) -> String {
    match role {
        Role::Layer(layer) => layer.title().to_owned(),
        Role::Tick(layer) => format!("{}: 1 or 0", layer.title()),
        Role::AnyLayer => "Labels of any layer".to_owned(),
        Role::LeftOut => "Left out".to_owned(),
        other => {
            let mut title = other.to_string();
            title[..1].make_ascii_uppercase();
            title
        }
    }
}
