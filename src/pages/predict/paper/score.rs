//! "Score me": predicts each labelled text from the person's others.

use leptos::prelude::*;
use seat_core::{method::Task, scoring::Report};

use super::Subject;
use crate::{
    components::{count_of, numbered},
    engine::{Engine, FailureNotice, Found, JobProgress, Predictions, Predictor},
    pages::predict::score_report::{ScoreReport, assisted_left_out},
    route::Page,
    state::Navigation,
};

/// How far the scoring of one run has come.
#[derive(Clone, Copy, Default, PartialEq)]
struct Coverage {
    /// Without the texts that are too long to predict.
    total: usize,
    current: usize,
    outdated: usize,
}

impl Coverage {
    fn of(found: &[Found]) -> Self {
        let count = |test: fn(&&Found) -> bool| found.iter().filter(test).count();
        Self {
            total: count(|found| !matches!(found, Found::TooLong)),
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
    // Single predictions count towards a score, but are not one until it is asked for.
    let predictor = Predictor::get();
    let is_begun = Memo::new(move |_| {
        coverage.get().is_complete()
            || predictor.last_scored(&subject.read().run)
            || (found.read().iter().filter_map(Found::any)).any(|stored| stored.is_for_score)
    });
    let report = Memo::new(move |_| {
        let (task, found) = (task.read(), found.read());
        let labels = (task.targets.iter().zip(found.iter())).filter_map(|(&target, found)| {
            Some((target, found.any()?.prediction.labels.as_slice()))
        });
        Report::new(&task, labels)
    });
    let report_view = move || {
        let report = is_begun.get().then(|| report.get())??;
        let is_outdated = coverage.get().outdated > 0;
        let (setting, is_final) = (subject.read().run.setting, coverage.get().is_complete());
        Some(
            view! { <ScoreReport report column=setting.to_string() subject="The model" is_final is_outdated /> },
        )
    };
    let assisted = move || {
        let task = task.read();
        let texts = task.texts.iter();
        let count = texts
            .filter(|text| text.is_assisted && text.values.is_some())
            .count();
        (count > 0).then(|| view! { <p class="muted small">{assisted_left_out(count)}</p> })
    };
    let nothing_to_score = move || {
        if subject.read().is_someone_else {
            let has = subject.read().has();
            format!("{has} not labelled the values of any text, so there is nothing to score.")
                .into_any()
        } else {
            view! {
                <a href=move || navigation.href(Page::Annotate)>"Label the values of a few texts"</a>
                " to get a score."
            }
            .into_any()
        }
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
            <Show when=move || found.read().is_empty()>
                <p>{nothing_to_score}</p>
            </Show>
            {assisted}
            <Controls subject task coverage is_begun />
            <Show when=move || is_begun.get()>
                {move || status(coverage.get())}
                {move || left_out(&task.read(), &found.read())}
            </Show>
            {report_view}
        </section>
    }
}

#[component]
fn Controls(
    subject: Memo<Subject>,
    task: Memo<Task>,
    coverage: Memo<Coverage>,
    is_begun: Memo<bool>,
) -> impl IntoView {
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
    let remainder = move || {
        let Coverage { total, current, .. } = coverage.get();
        let texts = count_of(total - current, "text");
        if is_begun.get() && current > 0 {
            format!("Resumes, with {texts} to go")
        } else {
            format!("{texts} to predict")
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

fn left_out(task: &Task, found: &[Found]) -> Option<AnyView> {
    let items: Vec<_> = (task.targets.iter().zip(found))
        .filter(|(_, found)| **found == Found::TooLong)
        .map(|(&place, _)| view! { <li dir="auto">{numbered(place, &task.texts[place].text)}</li> })
        .collect();
    let count = count_of(items.len(), "text");
    (!items.is_empty()).then(|| {
        view! {
            <div class="caution">
                <p>{format!("{count} left out, as too long for the language model:")}</p>
                <ul class="left-out small" aria-label="Texts left out">{items}</ul>
            </div>
        }
        .into_any()
    })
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
