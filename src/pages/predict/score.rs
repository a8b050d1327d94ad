//! "Score me": predicts each labelled text from the person's others.

use leptos::prelude::*;
use seat_core::{method::Task, scoring::Report};

use super::{Subject, score_report::ScoreReport};
use crate::{
    components::count_of,
    engine::{Engine, FailureNotice, Found, JobProgress, Predictions, Predictor},
    route::Page,
    state::Navigation,
};

/// How far the scoring of one run has come.
#[derive(Clone, Copy, Default, PartialEq)]
struct Coverage {
    total: usize,
    current: usize,
    outdated: usize,
}

impl Coverage {
    fn of(found: &[Found]) -> Self {
        let count = |test: fn(&&Found) -> bool| found.iter().filter(test).count();
        Self {
            total: found.len(),
            current: count(|found| matches!(found, Found::Current(_))),
            outdated: count(|found| matches!(found, Found::Outdated(_))),
        }
    }

    fn is_complete(self) -> bool {
        self.current == self.total
    }
}

#[component]
pub fn ScoreCard(subject: Memo<Subject>) -> impl IntoView {
    let (predictions, navigation) = (Predictions::get(), Navigation::get());
    let task = Memo::new(move |_| subject.read().task.clone().with_labelled_targets());
    let found = Memo::new(move |_| predictions.find(&subject.read().run, &task.read()));
    let coverage = Memo::new(move |_| Coverage::of(&found.read()));
    let report = Memo::new(move |_| {
        let (task, found) = (task.read(), found.read());
        let labels = (task.targets.iter().zip(found.iter())).filter_map(|(&target, found)| {
            Some((target, found.any()?.prediction.labels.as_slice()))
        });
        Report::new(&task, labels)
    });
    let report_view = move || {
        let report = report.get()?;
        let is_outdated = coverage.get().outdated > 0;
        let (setting, is_final) = (subject.read().run.setting, coverage.get().is_complete());
        Some(view! { <ScoreReport report setting is_final is_outdated /> })
    };
    view! {
        <section class="card stack score" aria-label="Score">
            <div>
                <h2>"How good are the predictions?"</h2>
                <p class="muted">
                    "Each labelled text is predicted from the person's other texts, and compared \
                     with the values that they gave it."
                </p>
            </div>
            <Show when=move || coverage.get().total == 0>
                <p>
                    <a href=move || navigation.href(Page::Annotate)>"Label the values of a few texts"</a>
                    " to get a score."
                </p>
            </Show>
            <Controls subject task coverage />
            {move || status(coverage.get())}
            {report_view}
        </section>
    }
}

#[component]
fn Controls(subject: Memo<Subject>, task: Memo<Task>, coverage: Memo<Coverage>) -> impl IntoView {
    let (predictor, predictions, engine) = (Predictor::get(), Predictions::get(), Engine::get());
    let activity = predictor.scoring;
    let is_ours = Memo::new(move |_| predictor.last_scored(&subject.read().run));
    let toggle = move |_| {
        if activity.is_running() {
            engine.cancel(activity);
        } else {
            predictor.score(subject.read().run.clone(), task.get());
        }
    };
    let action = move || {
        if activity.is_running() {
            "Cancel"
        } else {
            "Score me"
        }
    };
    let is_possible = move || {
        predictions.are_loaded(subject.read().run.project) && !task.read().labels.is_empty()
    };
    let remainder = move || match coverage.get() {
        Coverage {
            total, current: 0, ..
        } => format!("{} to predict", count_of(total, "text")),
        Coverage { total, current, .. } => {
            format!("Resumes, with {} to go", count_of(total - current, "text"))
        }
    };
    let remainder = move || view! { <span class="muted small">{remainder}</span> };
    view! {
        <Show when=move || activity.is_running() || !coverage.get().is_complete()>
            <div class="job-row">
                <button disabled=move || !activity.is_running() && !is_possible() on:click=toggle>
                    {action}
                </button>
                <Show when=move || activity.is_running() fallback=remainder>
                    <JobProgress activity />
                </Show>
            </div>
        </Show>
        <Show when=move || activity.is_running()>
            <p class="muted small">
                {move || {
                    if is_ours.get() {
                        "It goes on while you use the other pages."
                    } else {
                        "Another person, setting or model is being scored. Wait for it, or cancel it."
                    }
                }}
            </p>
        </Show>
        <Show when=move || is_ours.get()>
            <FailureNotice activity />
        </Show>
    }
}

fn status(
    Coverage {
        total,
        current,
        outdated,
    }: Coverage,
) -> Option<impl IntoView> {
    let (scored, texts) = (current + outdated, count_of(total, "text"));
    let (class, words) = match (scored, outdated) {
        (0, _) => return None,
        (_, 1..) => (
            "caution",
            format!(
                "Out of date: {scored} of {texts} scored, {outdated} of them before the labels \
                 last changed."
            ),
        ),
        _ if scored < total => ("caution", format!("Partial: {scored} of {texts} scored.")),
        _ => ("muted", format!("Complete: {scored} of {texts} scored.")),
    };
    Some(view! { <p class=class>{words}</p> })
}
