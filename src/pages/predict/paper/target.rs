//! The text to predict, and the button that does it.

use leptos::prelude::*;
use seat_core::method::{MarkedText, Task, TooLong};

use super::{Subject, gaps::Gaps, result::prediction_view};
use crate::{
    components::{TextChoice, TextChooser},
    engine::{Engine, FailureNotice, Found, JobProgress, Predictions, Predictor},
    pages::predict::PREDICT_FOCUS_ID,
};

#[component]
pub fn TargetCard(subject: Memo<Subject>) -> impl IntoView {
    let choice = TextChoice::new();
    let is_typing = choice.is_typing;
    let task = Memo::new(move |_| {
        let task = subject.read().task.clone();
        let index = choice.index.get();
        if is_typing.get() || index >= task.texts.len() {
            task.with_typed_target(&choice.typed.read())
        } else {
            task.with_targets(vec![index])
        }
    });
    view! {
        <section class="card stack" aria-label="Prediction">
            <TextChooser choice />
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
                id=PREDICT_FOCUS_ID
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
