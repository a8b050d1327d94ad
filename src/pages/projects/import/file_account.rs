//! One file or sheet in the preview: what became of its rows, and what its columns hold.

use leptos::prelude::*;
use seat_core::MAX_NAME_LENGTH;
use seat_formats::{Account, Places, Reason};

use super::{Importer, columns::Columns};

/// How many runs of lines are named before the rest are asked for.
const FIRST_PLACES: usize = 12;

#[component]
pub fn FileAccount(importer: Importer, index: usize, is_alone: bool) -> impl IntoView {
    let account = Memo::new(move |_| {
        let preview = importer.preview.get();
        (preview.and_then(|preview| preview.accounts.get(index).cloned())).unwrap_or_default()
    });
    let columns = Memo::new(move |_| account.read().columns.clone());
    let unnamed = Memo::new(move |_| account.read().annotator.clone());
    let facts = move || {
        account.with(
            |Account {
                 kind, rows, sheet, ..
             }| match (rows, sheet) {
                (Some(tally), _) => format!("{kind} · {tally}"),
                (None, Some((_, false))) => "Sheet left out".to_owned(),
                (None, _) => kind.clone(),
            },
        )
    };
    let left_out = move || {
        let reasons = account
            .get()
            .rows
            .into_iter()
            .flat_map(|tally| tally.left_out);
        reasons.map(left_out).collect_view()
    };
    let sheet = account.get_untracked().sheet;
    // A file is drawn once it is opened, since there may be dozens with dozens of columns.
    let was_opened = RwSignal::new(is_alone);
    let body = move || {
        view! {
            <div class="stack">
                {sheet.clone().map(|(name, is_read)| sheet_choice(importer, name, is_read))}
                <ul class="import-left-out" aria-label="Left out">{left_out}</ul>
                {move || unnamed.get().map(|name| annotator_choice(importer, name))}
                <Show when=move || !columns.read().is_empty()>
                    <Columns importer columns />
                </Show>
            </div>
        }
    };
    view! {
        <details open=is_alone on:toggle=move |_| {
            was_opened.maybe_update(|was_opened| !std::mem::replace(was_opened, true));
        }>
            <summary>
                <strong>{account.get_untracked().name}</strong>
                " "
                {facts}
            </summary>
            {move || was_opened.get().then(&body)}
        </details>
    }
}

fn left_out((reason, places): (Reason, Places)) -> impl IntoView {
    let (first, all) = (places.listed(FIRST_PLACES), places.listed(usize::MAX));
    let rest =
        (first != all).then(|| view! { <details><summary>"All of them"</summary>{all}</details> });
    view! {
        <li>
            {format!("{} {reason} ", places.count)}
            <span class="muted">{format!("({first})")}</span>
            {rest}
        </li>
    }
}

fn sheet_choice(importer: Importer, name: String, is_read: bool) -> impl IntoView {
    let choose = move |is_read| importer.choices.write().sheets.set(&name, Some(is_read));
    view! {
        <label class="inline-field">
            <input
                type="checkbox"
                checked=is_read
                on:change:target=move |event| choose(event.target().checked())
            />
            "Read this sheet"
        </label>
    }
}

fn annotator_choice(importer: Importer, unnamed: String) -> impl IntoView {
    let unnamed = StoredValue::new(unnamed);
    let chosen = move || {
        let choices = importer.choices.read();
        (choices.annotators.get(&unnamed.read_value()).cloned()).unwrap_or_default()
    };
    let choose = move |name: String| {
        let name = Some(name).filter(|name| !name.trim().is_empty());
        importer
            .choices
            .write()
            .annotators
            .set(&unnamed.read_value(), name);
    };
    view! {
        <label class="inline-field">
            <span>"Labelled by"</span>
            <input
                type="text"
                autocomplete="off"
                maxlength=MAX_NAME_LENGTH
                placeholder=unnamed.get_value()
                prop:value=chosen
                on:input:target=move |event| choose(event.target().value())
            />
        </label>
    }
}
