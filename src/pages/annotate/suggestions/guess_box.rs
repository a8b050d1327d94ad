//! What Lens expected, beside the person's answer.

use leptos::prelude::*;
use seat_core::{LabelId, Status};

use super::{
    Shown, Suggestions,
    tally::{Comparison, Tally},
};
use crate::{
    components::{LabelName, count_of, percent},
    lens::ReadingStatus,
};

/// Draws nothing of the guess until it may be seen.
#[component]
pub fn GuessBox(suggestions: Suggestions) -> impl IntoView {
    let (workspace, cell) = (suggestions.workspace, suggestions.cell);
    // Guesses are of categories, so a single value counts as its category.
    let given = Memo::new(move |_| workspace.read(|project| project.categories(cell.get()?))?);
    let is_assisted = Memo::new(move |_| {
        let is_assisted = |cell| workspace.read(|project| project.is_assisted(cell));
        suggestions.status.get() == Some(Status::Labelled)
            && cell.get().and_then(is_assisted) == Some(true)
    });
    let tally = RwSignal::new(Tally::default());
    Effect::new(move || {
        if let (Some(shown), Some(given), false) =
            (suggestions.shown.get(), given.get(), is_assisted.get())
        {
            let comparison = Comparison::of(&given, &shown.prediction.guess.chosen);
            tally.write().record(shown.cell, comparison);
        }
    });
    let body = move || match (suggestions.shown.get(), suggestions.asked.answer()) {
        (Some(shown), _) => {
            let so_far = tally.read().in_words(shown.cell);
            view! { <Guess shown given=given.get() so_far /> }.into_any()
        }
        (None, Some(Err(error))) => view! { <p>{error.to_string()}</p> }.into_any(),
        (None, _) if suggestions.asked.is_pending() => {
            view! { <p>"Lens is making its guess. You need not wait for it."</p> }.into_any()
        }
        (None, _) => ().into_any(),
    };
    let standing = move || match (is_assisted.get(), suggestions.shown.read().is_some()) {
        (true, _) => {
            Some("Assisted: answered after seeing Lens's guess, so it stays out of scores.")
        }
        (false, false) => None,
        (false, true) if suggestions.is_pre_filling.get() => {
            Some("Not saved until you accept or change it. It then stays out of scores.")
        }
        (false, true) => Some("If you change your answer now, it stays out of scores."),
    };
    view! {
        <Show when=move || suggestions.is_open()>
            <section
                class="guess"
                aria-label="Lens's guess"
                aria-busy=move || suggestions.is_waiting().to_string()
            >
                <div class="guess-body" aria-live="polite">{body}</div>
                <Show when=move || suggestions.is_waiting()>
                    <ReadingStatus />
                </Show>
            </section>
        </Show>
        {move || standing().map(|words| view! { <p class="standing" role="note">{words}</p> })}
    }
}

#[component]
fn Guess(shown: Shown, given: Option<Vec<LabelId>>, so_far: Option<String>) -> impl IntoView {
    let (guess, reasons) = (shown.prediction.guess, shown.prediction.reasons);
    let headline = match &given {
        Some(given) => Comparison::of(given, &guess.chosen).verdict(),
        None => "Lens suggests".to_owned(),
    };
    let chip = |label: LabelId| {
        let place = reasons.iter().position(|reasons| reasons.label == label);
        let probability = place.map(|place| percent(guess.probabilities[place]));
        view! { <li><LabelName label />" "<span class="probability">{probability}</span></li> }
    };
    let groups = match &given {
        Some(given) => {
            let (both, only_lens) = guess.chosen.iter().partition(|label| given.contains(label));
            let missed = given.iter().filter(|label| !guess.chosen.contains(label));
            let only_you = missed.copied().collect();
            vec![
                ("Both", both),
                ("Only you", only_you),
                ("Only Lens", only_lens),
            ]
        }
        None => vec![("Pre-filled", guess.chosen.clone())],
    };
    let group = |(name, labels): (&'static str, Vec<LabelId>)| {
        (!labels.is_empty()).then(|| {
            let chips = labels.into_iter().map(chip).collect_view();
            view! {
                <dt>{name}</dt>
                <dd><ul class="value-list" aria-label=name>{chips}</ul></dd>
            }
        })
    };
    let groups = groups.into_iter().map(group).collect_view();
    let none = (guess.chosen.is_empty()).then_some("Lens expects that none applies. ");
    let basis = match guess.learned_from {
        0 => "A general reading: Lens has no other answer of yours in this layer yet.".to_owned(),
        texts => format!("Learned from {} of yours.", count_of(texts, "other text")),
    };
    view! {
        <h3>{headline}</h3>
        <dl>{groups}</dl>
        <p class="muted small">{none}{basis}" "{so_far}</p>
    }
}
