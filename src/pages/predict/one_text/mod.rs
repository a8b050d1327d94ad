//! Lens's prediction for one text, with its reasons.

mod outcome;
mod what_if;
mod why;

use leptos::prelude::*;
use seat_learn::{Query, Question, WhatIf};

use super::PREDICT_FOCUS_ID;
use crate::{
    components::{TextChoice, TextChooser, Unanswered, prediction_of},
    lens::{LensClient, ReadingStatus},
    state::Workspace,
};
use what_if::WhatIfCard;
use why::WhyCard;

#[component]
pub fn OneText(query: Memo<Query>) -> impl IntoView {
    let (workspace, choice) = (Workspace::get(), TextChoice::new());
    let target = choice.target();
    let asked = LensClient::get().ask(move || {
        let (target, what_if) = (target.get()?, WhatIf::new());
        Some((query.get(), Question::Prediction { target, what_if }))
    });
    let prediction = prediction_of(asked);
    let chosen = move || {
        let (prediction, query, text) = (prediction.get()?, query.get(), choice.project_text());
        workspace.read(|project| outcome::chosen(project, &query, text, &prediction))
    };
    view! {
        <div class="predict-cards lens-cards">
            <section id=PREDICT_FOCUS_ID class="card stack" aria-label="Prediction" aria-busy=move || asked.is_pending().to_string() tabindex="-1">
                <TextChooser choice />
                <Show when=move || target.read().is_some()>
                    <Unanswered asked waiting="Predicting…" />
                </Show>
                {chosen}
                <ReadingStatus />
                {move || Some(outcome::probabilities(&query.get(), &prediction.get()?))}
            </section>
            <div class="stack" hidden=move || prediction.read().is_none()>
                <WhyCard query target prediction choice />
                <WhatIfCard query target prediction />
            </div>
        </div>
    }
}
