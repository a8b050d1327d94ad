//! How replies are scored, and what the table shows.

use leptos::prelude::*;
use seat_study::{Options, Rules};

use super::{
    Source,
    table::{Score, Shown},
};
use crate::{components::Select, state::remembered_or, study::RunId};

/// What the worker needs to know.
#[derive(Clone, Copy)]
pub struct Scoring {
    pub options: RwSignal<Options>,
    pub with_models: RwSignal<bool>,
}

impl Scoring {
    pub fn of(RunId(run): RunId) -> Self {
        Self {
            options: remembered_or(
                &format!("seat-lens/study-scoring/{run}"),
                Options::default(),
            ),
            with_models: remembered_or("seat-lens/study-baselines", true),
        }
    }
}

#[component]
pub(super) fn Choices(source: Source, shown: RwSignal<Shown>) -> impl IntoView {
    let Scoring {
        options,
        with_models,
    } = source.scoring;
    let scores = Vec::from(Score::ALL.map(|score| (score, score.title().to_owned())));
    let rules = [
        (Rules::Default, "Default"),
        (Rules::Published, "As published"),
    ];
    let rules = Vec::from(rules.map(|(rules, title)| (rules, title.to_owned())));
    let thresholds = Signal::derive(move || {
        let seeds = source.read(|all| all.seeds).unwrap_or_default();
        Vec::from_iter((1..=seeds).map(|votes| (votes, format!("{votes} of {seeds}"))))
    });
    let votes = Signal::derive(move || {
        let chosen = options.get().votes_needed;
        (chosen.or_else(|| source.read(|all| all.votes_needed))).unwrap_or_default()
    });
    let explanation = move || match options.get().rules {
        Rules::Default => "A reply votes once for a value, and anything off the list is dropped.",
        Rules::Published => {
            "As the authors scored: every mention is a vote, and anything off the list can be an error."
        }
    };
    view! {
        <div class="row choices">
            <Select
                label="Score"
                options=scores
                chosen=Signal::derive(move || shown.get().score)
                on_choose=move |score| shown.write().score = score
            />
            <Select
                label="Rules"
                options=rules
                chosen=Signal::derive(move || options.get().rules)
                on_choose=move |rules| options.write().rules = rules
            />
            <Select
                label="Votes needed"
                options=thresholds
                chosen=votes
                on_choose=move |votes| options.write().votes_needed = Some(votes)
            />
            <span class="muted small">{explanation}</span>
        </div>
        <div class="row choices">
            {switch("95% intervals", false, Box::new(move |on| shown.write().intervals = on))}
            {switch("The paper's printed scores", false, Box::new(move |on| shown.write().printed = on))}
            {switch(
                "Nearest-neighbour vote and Lens",
                with_models.get_untracked(),
                Box::new(move |on| with_models.set(on)),
            )}
        </div>
    }
    .into_any()
}

fn switch(label: &'static str, is_on: bool, set: Box<dyn Fn(bool) + Send>) -> AnyView {
    view! {
        <label class="inline-field">
            <input type="checkbox" checked=is_on on:change:target=move |event| set(event.target().checked()) />
            {label}
        </label>
    }
    .into_any()
}
