//! Draws a job's progress and its failure, alike on every page.

use leptos::prelude::*;

use super::{Activity, Failure, Predictor, wording};
use crate::{route::Page, state::Navigation};

#[component]
pub fn JobProgress(activity: Activity) -> impl IntoView {
    let words = move || match (activity.reading(), activity.device()) {
        (Some(reading), _) => wording::progress(&reading),
        (None, Some(_)) => "Starting".to_owned(),
        (None, None) => "Waiting for the engine".to_owned(),
    };
    let share = move || {
        let progress = activity.reading().map(|reading| reading.progress);
        progress.map_or(0.0, |progress| progress.done / progress.total.max(1.0))
    };
    let device = move || {
        activity
            .device()
            .map(|device| format!("Running on {}", wording::device(&device)))
    };
    view! {
        <div class="job-progress">
            <span>{words}</span>
            <progress aria-label="Progress" aria-valuetext=words value=share />
            <span class="muted">{device}</span>
        </div>
    }
}

/// Keeps a running score in sight on the other pages.
#[component]
pub fn ScoringLink() -> impl IntoView {
    let (scoring, navigation) = (Predictor::get().scoring, Navigation::get());
    let words = move || scoring.reading().map(|reading| wording::progress(&reading));
    view! {
        <Show when=move || scoring.is_running() && navigation.page() != Page::Predict>
            <a class="muted small" href=move || navigation.href(Page::Predict)>
                {words}
            </a>
        </Show>
    }
}

#[component]
pub fn FailureNotice(activity: Activity) -> impl IntoView {
    let navigation = Navigation::get();
    let draw = move |Failure { message, details }| {
        let details = details.map(|details| {
            view! {
                <details>
                    <summary>"Details"</summary>
                    <pre>{details}</pre>
                </details>
            }
        });
        view! {
            <div class="notice problem job-failure" role="alert">
                <strong>{message}</strong>
                <p>
                    "Your labels and earlier predictions are untouched. "
                    <a
                        href=move || navigation.href(Page::Models)
                        hidden=move || navigation.page() == Page::Models
                    >
                        "Choose another device or model"
                    </a>
                </p>
                {details}
            </div>
        }
    };
    move || activity.failure().map(draw)
}
