//! Supposes other marks on the text, and shows how the probabilities move. Nothing is saved.

use leptos::prelude::*;
use seat_core::{Answer, LabelId, Layer, Level};
use seat_learn::{Prediction, Query, Question, Target, WhatIf};

use crate::{
    components::{Share, ShareBars, given, percent, prediction_of},
    lens::LensClient,
    state::Workspace,
};

const BARS_SHOWN: usize = 5;
/// Any less is lost in rounding to a percentage.
const LEAST_MOVE: f64 = 0.005;

#[component]
pub fn WhatIfCard(
    query: Memo<Query>,
    target: Memo<Option<Target>>,
    prediction: Memo<Option<Prediction>>,
) -> impl IntoView {
    let what_if = RwSignal::new(WhatIf::new());
    let reset = move || what_if.set(WhatIf::new());
    Effect::watch(
        move || (target.track(), query.track()),
        move |_, _, _| reset(),
        false,
    );
    let supposed = prediction_of(LensClient::get().ask(move || {
        let what_if = Some(what_if.get()).filter(|what_if| !what_if.is_empty())?;
        Some((
            query.get(),
            Question::Prediction {
                target: target.get()?,
                what_if,
            },
        ))
    }));
    let moves = move || Some(draw_moves(&prediction.get()?, &supposed.get()?));
    let workspace = Workspace::get();
    let marks = move |layer| {
        let is_on = workspace.read_untracked(|project| project.uses_layer(layer)) == Some(true);
        is_on.then(|| view! { <Marks layer query target what_if /> })
    };
    view! {
        <section class="card stack what-if" aria-label="What if">
            <div>
                <div class="card-heading">
                    <h2>"What if"</h2>
                    <button class="quiet" disabled=move || what_if.read().is_empty() on:click=move |_| reset()>
                        "Reset"
                    </button>
                </div>
                <p class="muted small">"Suppose other marks on this text. Nothing is saved."</p>
            </div>
            <div>{[Layer::Sentiment, Layer::Emotions, Layer::Topics].map(marks)}</div>
            {moves}
        </section>
    }
}

/// One layer's labels, starting as the person marked them.
#[component]
fn Marks(
    layer: Layer,
    query: Memo<Query>,
    target: Memo<Option<Target>>,
    what_if: RwSignal<WhatIf>,
) -> impl IntoView {
    let workspace = Workspace::get();
    let labels = Memo::<Vec<_>>::new(move |_| {
        let labels = workspace.read(|project| {
            let categories = project
                .codebook()
                .offered(layer, Level::Categories)
                .into_iter();
            categories
                .map(|(id, label)| (id, label.name.clone()))
                .collect()
        });
        labels.unwrap_or_default()
    });
    let real = move || {
        let Target::Text(text) = target.get()? else {
            return None;
        };
        let query = Query {
            layer,
            level: Level::Categories,
            ..query.get()
        };
        workspace.read(|project| given(project, &query, text))?
    };
    let marked = Memo::new(move |_| what_if.read().get(&layer).cloned().or_else(real));
    let is_marked = move |label| {
        marked
            .read()
            .as_ref()
            .is_some_and(|marked| marked.contains(&label))
    };
    let toggle = move |label| {
        let before = Answer::Labels(marked.get().unwrap_or_default());
        let after = before.with_label_toggled(label, layer).labels().to_vec();
        what_if.write().insert(layer, after);
    };
    let summary = move || {
        let names = labels
            .get()
            .into_iter()
            .filter(|(label, _)| is_marked(*label));
        match (
            marked.read().is_some(),
            Vec::from_iter(names.map(|(_, name)| name)),
        ) {
            (false, _) => "not marked".to_owned(),
            (true, names) if names.is_empty() => "none".to_owned(),
            (true, names) => names.join(", "),
        }
    };
    let chip = move |(label, name): (LabelId, String)| {
        view! {
            <button aria-pressed=move || is_marked(label).to_string() on:click=move |_| toggle(label)>
                {name}
            </button>
        }
    };
    view! {
        <details hidden=move || query.get().layer == layer || labels.read().is_empty()>
            <summary>{layer.title()} ": " <strong>{summary}</strong></summary>
            <div class="suppositions" role="group" aria-label=layer.title()>
                {move || labels.get().into_iter().map(chip).collect_view()}
            </div>
        </details>
    }
}

/// The largest first.
fn draw_moves(real: &Prediction, supposed: &Prediction) -> AnyView {
    let probabilities = real
        .guess
        .probabilities
        .iter()
        .zip(&supposed.guess.probabilities);
    let mut shares: Vec<Share> = (real.reasons.iter().zip(probabilities))
        .map(|(reasons, (&before, &after))| Share {
            label: reasons.label,
            share: after.into(),
            mark: Some(before.into()),
            figures: format!("{} → {}", percent(before), percent(after)),
            stands_out: supposed.guess.chosen.contains(&reasons.label),
        })
        .collect();
    let distance = |one: &Share| (one.share - one.mark.unwrap_or_default()).abs();
    shares.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
    let legend = if shares.iter().any(|one| distance(one) >= LEAST_MOVE) {
        "The largest moves come first. A line shows where each was, and bold ones would be predicted."
    } else {
        "Nothing moves. Lens learns what marks mean from texts that have both marks and labels."
    };
    view! {
        <div>
            <p class="muted small">{legend}</p>
            <ShareBars name="Moves" shares shown=BARS_SHOWN />
        </div>
    }
    .into_any()
}
