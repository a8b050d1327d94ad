//! The text to predict, and the button that does it.

use leptos::prelude::*;
use seat_core::{
    MAX_TEXT_LENGTH,
    method::{MarkedText, Task, TooLong},
};

use super::{Subject, gaps::Gaps, result::prediction_view, text_picker::TextPicker};
use crate::{
    engine::{Engine, FailureNotice, Found, JobProgress, Predictions, Predictor},
    state::Workspace,
};

pub const PREDICT_BUTTON_ID: &str = "predict";

#[component]
pub fn TargetCard(subject: Memo<Subject>) -> impl IntoView {
    let (workspace, typed) = (Workspace::get(), Predictor::get().typed);
    let wants_to_type = RwSignal::new(false);
    let has_texts = move || !subject.read().task.texts.is_empty();
    let is_typing = Memo::new(move |_| wants_to_type.get() || !has_texts());
    let index = Memo::new(move |_| {
        let chosen = workspace.text().map(|id| id.to_string());
        let is_chosen = |text: &MarkedText| Some(&text.id) == chosen.as_ref();
        let place = subject.read().task.texts.iter().position(is_chosen);
        place.unwrap_or_default()
    });
    let task = Memo::new(move |_| {
        let task = subject.read().task.clone();
        if is_typing.get() {
            task.with_typed_target(&typed.read())
        } else {
            task.with_targets(vec![index.get()])
        }
    });
    let tab = move |label: &'static str, typing: bool| {
        view! {
            <button
                aria-pressed=move || (is_typing.get() == typing).to_string()
                disabled=move || !typing && !has_texts()
                on:click=move |_| wants_to_type.set(typing)
            >
                {label}
            </button>
        }
    };
    let project_text = move || {
        view! {
            <TextPicker index />
            // Drawn afresh for each text, so that a long one starts at its top.
            {move || view! {
                <p class="target-text" dir="auto" tabindex="0">{target_of(&task.read()).text.clone()}</p>
            }}
        }
    };
    view! {
        <section class="card stack" aria-label="Prediction">
            <div class="segments" role="group" aria-label="Where the text comes from">
                {tab("From the project", false)}
                {tab("Type a text", true)}
            </div>
            <Show when=move || is_typing.get() fallback=project_text>
                <textarea
                    class="target-text"
                    aria-label="Your text"
                    placeholder="Type or paste a text. It is not added to the project."
                    dir="auto"
                    rows="3"
                    maxlength=MAX_TEXT_LENGTH
                    bind:value=typed
                />
            </Show>
            <Outcome subject task is_typing />
        </section>
    }
}

pub fn target_of(task: &Task) -> &MarkedText {
    &task.texts[task.targets[0]]
}

#[component]
fn Outcome(subject: Memo<Subject>, task: Memo<Task>, is_typing: Memo<bool>) -> impl IntoView {
    let (predictor, predictions, engine) = (Predictor::get(), Predictions::get(), Engine::get());
    let activity = predictor.predicting;
    let found = Memo::new(move |_| {
        predictions
            .find(&subject.read().run, &task.read())
            .remove(0)
    });
    let is_ours = Memo::new(move |_| {
        predictor.last_predicted(&subject.read().run, &target_of(&task.read()).id)
    });
    let is_running = move || is_ours.get() && activity.is_running();
    let is_current = move || matches!(*found.read(), Found::Current(_));
    let is_possible = move || {
        task.with(|task| !task.labels.is_empty() && !target_of(task).text.trim().is_empty())
    };
    let is_advisable = Memo::new(move |_| {
        matches!(*found.read(), Found::Nothing | Found::Outdated(_))
            && !task.with(|task| task.lacks_examples(task.targets[0]))
    });
    // One button for both, so that the keyboard's focus stays where it is.
    let toggle = move |_| {
        if is_running() {
            engine.cancel(activity);
        } else {
            predictor.predict(subject.read().run.clone(), task.get());
        }
    };
    let action = move || match (is_running(), is_current()) {
        (true, _) => "Cancel",
        (false, true) => "Predict again",
        (false, false) => "Predict values",
    };
    let result = move || {
        match found.get() {
        Found::Nothing => ().into_any(),
        Found::TooLong => view! { <p class="caution" role="alert">{TooLong.to_string()}</p> }.into_any(),
        Found::Outdated(_) => view! {
            <p class="caution" hidden=is_running>
                "The text or the labels have changed since the last prediction, so it is no longer shown."
            </p>
        }
        .into_any(),
        Found::Current(stored) => prediction_view(&stored, &subject.read(), &task.read()),
    }
    };
    view! {
        <Gaps subject task is_typing />
        <div class="job-row">
            <button
                id=PREDICT_BUTTON_ID
                class:primary=move || !is_running() && is_advisable.get()
                disabled=move || !is_running() && !is_possible()
                on:click=toggle
            >
                {action}
            </button>
            <Show when=is_running>
                <JobProgress activity />
            </Show>
        </div>
        <Show when=move || is_ours.get()>
            <FailureNotice activity />
        </Show>
        {result}
    }
}
