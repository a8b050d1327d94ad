//! The settings, with a row for each number of examples and a column for each kind of mark.

use leptos::prelude::*;
use seat_core::method::Setting;

use super::draft::{Draft, set_member};

const COLUMNS: [(&str, &str); 7] = [
    ("S", "sentiment"),
    ("E", "emotions"),
    ("A", "arguments"),
    ("T", "topics"),
    ("all", "all four"),
    ("values", "control"),
    ("all-novalues", "control"),
];

#[component]
pub fn SettingGrid() -> impl IntoView {
    let draft = Draft::get();
    let tick = move |setting: Setting| {
        view! {
            <input
                type="checkbox"
                aria-label=setting.to_string()
                title=setting.to_string()
                prop:checked=move || draft.read().ticked.contains(&setting)
                on:change:target=move |event| {
                    set_member(&mut draft.write().ticked, setting, event.target().checked());
                }
            />
        }
    };
    let row = move |settings: &[Setting]| {
        let (name, meaning) = match settings[0].neighbours() {
            0 => ("OS".to_owned(), "no examples".to_owned()),
            count => (format!("FS-{}", count + 1), format!("{count} examples")),
        };
        let controls = settings.iter().flat_map(|setting| setting.controls());
        let mut cells = settings.iter().copied().chain(controls);
        let cells = COLUMNS.map(
            |_| view! { <td>{cells.next().map(|one| view! { <label>{tick(one)}</label> })}</td> },
        );
        view! { <tr><th scope="row">{name} <small>{meaning}</small></th> {cells}</tr> }
    };
    let column = |(name, meaning)| view! { <th scope="col">{name} <small>{meaning}</small></th> };
    view! {
        <fieldset>
            <legend>"Settings"</legend>
            <p class="muted small">
                "A setting says what the model sees of the person: their sentiment, emotions, \
                 arguments, topics or all four, on the text itself (OS) or also on the most \
                 similar texts (FS)."
            </p>
            <label class="switch">
                {tick(Setting::ZERO_SHOT)}
                <span>"ZS" <small>"The baseline: the text, and nothing of the person."</small></span>
            </label>
            <div class="setting-grid">
                <table aria-label="Settings">
                    <thead><tr><td></td> {COLUMNS.map(column)}</tr></thead>
                    <tbody>{Setting::ALL[1..].chunks(5).map(row).collect_view()}</tbody>
                </table>
            </div>
            <p class="muted small">
                "The paper showed the examples' values only in the column “all”, so its gain may \
                 come from those values. The two controls tell this apart: “values” shows them \
                 alone, and “all-novalues” shows all four marks without them."
            </p>
            <div class="row">
                <button on:click=move |_| draft.write().ticked = Setting::ALL.to_vec()>"The paper's 21"</button>
                <button on:click=move |_| draft.write().ticked.clear()>"None"</button>
            </div>
        </fieldset>
    }
}
