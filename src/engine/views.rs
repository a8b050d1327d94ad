//! Draws a job's progress and its failure, alike on every page.

use leptos::prelude::*;

use super::{Activity, Failure, Predictor, Run, wording};
use crate::{
    components::{Options, PredictionMethod},
    route::{Page, Place, Route},
    state::{Navigation, Workspace},
};

#[component]
pub fn JobProgress(activity: Activity) -> impl IntoView {
    let words = move || match (activity.reading(), activity.device()) {
        (Some(reading), _) => wording::progress(&reading),
        (None, Some(_)) => "Starting".to_owned(),
        (None, None) => "Waiting for the engine".to_owned(),
    };
    let share = move || activity.reading().map_or(0.0, |reading| reading.share());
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

/// Keeps a running score in sight wherever its card is not, and leads back to it.
#[component]
pub fn ScoringLink() -> impl IntoView {
    let (predictor, navigation, workspace) =
        (Predictor::get(), Navigation::get(), Workspace::get());
    let method = Options::get().method;
    let is_in_sight = move |run: &Run| {
        navigation.page().section() == Page::Predict
            && method.get() == PredictionMethod::Paper
            && navigation.place().project == Some(run.project)
            && workspace.person() == Some(run.annotator)
    };
    let unseen = Memo::new(move |_| predictor.being_scored().filter(|run| !is_in_sight(run)));
    let words = move || match predictor.scoring.reading() {
        Some(reading) => wording::progress(&reading),
        None => "Starting to score".to_owned(),
    };
    move || {
        let run = unseen.get()?;
        let place = Place {
            person: Some(run.annotator),
            ..Place::in_project(run.project)
        };
        Some(view! {
            <a
                class="muted small"
                href=Route::new(Page::Predict, place).href()
                on:click=move |_| {
                    method.set(PredictionMethod::Paper);
                    predictor.setting.set(run.setting);
                }
            >
                {words}
            </a>
        })
    }
}

#[component]
pub fn FailureNotice(activity: Activity) -> impl IntoView {
    let navigation = Navigation::get();
    let draw = move |Failure { message, details }| {
        let details = details.map(failure_details);
        view! {
            <div class="notice problem job-failure" role="alert">
                <strong>{message}</strong>
                <p>
                    "Your labels and earlier predictions are untouched. "
                    <a
                        href=move || navigation.href(Page::Models)
                        hidden=move || navigation.page() == Page::Models
                    >
                        "Go to the Models page"
                    </a>
                </p>
                {details}
            </div>
        }
    };
    move || activity.failure().map(draw)
}

pub fn failure_details(details: String) -> impl IntoView {
    view! {
        <details>
            <summary>"Details"</summary>
            <pre>{details}</pre>
        </details>
    }
}
