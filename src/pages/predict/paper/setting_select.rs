//! Chooses one of the paper's settings, and says what it shows the model.

use leptos::prelude::*;
use seat_core::method::{Dimension, Dimensions, Setting};

use crate::engine::Predictor;

#[component]
pub fn SettingSelect() -> impl IntoView {
    let setting = Predictor::get().setting;
    let option = move |option: Setting| {
        let name = option.to_string();
        view! {
            <option value=name.clone() prop:selected=move || setting.get() == option>
                {name.clone()}
            </option>
        }
    };
    view! {
        <label class="inline-field">
            <span>"Setting"</span>
            <select
                aria-describedby="setting-description"
                on:change:target=move |event| {
                    setting.set(event.target().value().parse().unwrap_or_default());
                }
            >
                {Setting::ALL.map(option)}
            </select>
        </label>
        <p id="setting-description" class="muted">
            {move || describe(setting.get())}
        </p>
    }
}

/// The marks that a setting shows, with `last_joint` before the last of several.
pub fn marks_shown(setting: Setting, last_joint: &str) -> Option<String> {
    Some(match setting.dimensions() {
        Dimensions::None => return None,
        Dimensions::Only(Dimension::Sentiment) => "sentiment".to_owned(),
        Dimensions::Only(Dimension::Emotions) => "emotions".to_owned(),
        Dimensions::Only(Dimension::Arguments) => "premises".to_owned(),
        Dimensions::Only(Dimension::Topics) => "topics".to_owned(),
        Dimensions::All => format!("sentiment, emotions, premises {last_joint} topics"),
    })
}

fn describe(setting: Setting) -> String {
    let Some(marks) = marks_shown(setting, "and") else {
        return "The model sees the text, and nothing of the person.".into();
    };
    let examples = match (setting.neighbours(), setting.shows_example_values()) {
        (0, _) => String::new(),
        (count, true) => format!(" and on the {count} most similar ones, with their values"),
        (count, false) => format!(" and on the {count} most similar ones, without their values"),
    };
    format!("The model sees the person's {marks} on this text{examples}.")
}
