//! The terms that one label's probability is made of.

use leptos::prelude::*;
use seat_core::{LabelId, Level, Project};
use seat_learn::{Influence, Method, Prediction, Query, Reasons, Target};

use crate::{
    components::{
        DataTable, Scale, Select, TextChoice, label_name, name_of, percent, signed, whose,
    },
    route::{Page, Place, Route},
    state::{Navigation, Workspace},
};

/// In log-odds. Bars keep one scale from text to text, unless a term is larger than this.
const FULL_BAR: f32 = 2.5;

#[component]
pub fn WhyCard(
    query: Memo<Query>,
    target: Memo<Option<Target>>,
    prediction: Memo<Option<Prediction>>,
    choice: TextChoice,
) -> impl IntoView {
    let workspace = Workspace::get();
    let wanted = RwSignal::new(None::<LabelId>);
    Effect::watch(
        move || target.track(),
        move |_, _, _| wanted.set(None),
        false,
    );
    let reasons = Memo::new(move |_| {
        let Prediction { guess, reasons } = prediction.get()?;
        let is_wanted = |reasons: &Reasons| Some(reasons.label) == wanted.get();
        let rank =
            |(reasons, probability): &(Reasons, f32)| f32::from(is_wanted(reasons)) + probability;
        let ranked = reasons.into_iter().zip(guess.probabilities);
        Some(ranked.max_by(|a, b| rank(a).total_cmp(&rank(b)))?.0)
    });
    let labels = Signal::derive(move || {
        let reasons = prediction
            .get()
            .map_or_else(Vec::new, |prediction| prediction.reasons);
        let named = |project: &Project| {
            (reasons
                .iter()
                .map(|one| (Some(one.label), label_name(project, one.label))))
            .collect()
        };
        workspace.read(named).unwrap_or_default()
    });
    let chosen = Signal::derive(move || Some(reasons.read().as_ref()?.label));
    let explanation = move || {
        let (reasons, query) = (reasons.get()?, query.get());
        let is_personal = prediction.read().as_ref()?.guess.learned_from > 0;
        workspace.read(|project| {
            let whose = whose(&name_of(project, query.annotator));
            let terms = terms(&reasons, &query, is_personal.then_some(whose));
            let quotes = reasons
                .strongest
                .iter()
                .filter_map(|one| quote(project, one, query.level, choice));
            draw(terms, quotes.collect())
        })
    };
    view! {
        <section class="card stack why" aria-label="Why">
            <h2>"Why"</h2>
            <Select label="Explain" options=labels chosen on_choose=move |label| wanted.set(label) />
            {explanation}
        </section>
    }
}

/// Without those that play no part. `whose` is absent from a general reading.
fn terms(reasons: &Reasons, query: &Query, whose: Option<&str>) -> Vec<(String, f32)> {
    let habit = whose.map_or("Starting point".to_owned(), |whose| {
        format!("{whose} habit")
    });
    let mut terms = vec![
        (habit, reasons.habit),
        ("This text".to_owned(), reasons.text),
    ];
    if reasons.marks != 0.0 {
        terms.push(("The marks on it".to_owned(), reasons.marks));
    }
    if query.method == Method::LensTeam {
        terms.push(("The team".to_owned(), reasons.team));
    }
    terms.extend(whose.map(|whose| (format!("{whose} other texts"), reasons.earlier)));
    terms
}

fn draw(terms: Vec<(String, f32)>, quotes: Vec<AnyView>) -> AnyView {
    let longest = terms
        .iter()
        .fold(FULL_BAR, |longest, (_, term)| longest.max(term.abs()));
    let bar = |(name, term): &(String, f32)| {
        let width = Scale::linear(longest.into()).place(term.abs().into(), 0.5);
        view! {
            <li class:against={*term < 0.0}>
                <span>{name.clone()}</span>
                <span class="bar" aria-hidden="true"><i style=format!("width: {}", percent(width)) /></span>
                <span class="muted small">{strength(*term)}</span>
            </li>
        }
    };
    let sum = ("Sum".to_owned(), terms.iter().map(|(_, term)| term).sum());
    let rows = (terms.iter().chain([&sum]))
        .map(|(name, term)| vec![name.clone(), signed((*term).into(), 2)]);
    let has_no_quotes = quotes.is_empty();
    view! {
        <ul class="terms" aria-label="Reasons">{terms.iter().map(bar).collect_view()}</ul>
        <p class="muted small">"Most labels go to few texts, so the first bar usually counts against."</p>
        <div hidden=has_no_quotes>
            <h3>"The similar texts that count most"</h3>
            <p class="muted small">"The many others add up too, and can outweigh these."</p>
            <ul class="influences" aria-label="Texts that count most">{quotes}</ul>
        </div>
        <details>
            <summary>"Details"</summary>
            <DataTable name="Terms" columns=vec!["Term", "Log-odds"] rows=rows.collect() />
            <p class="muted small">
                "A sum of 0 is a probability of 50%. Sentiments are scaled afterwards, to add up to 100%."
            </p>
        </details>
    }
    .into_any()
}

fn strength(log_odds: f32) -> String {
    let side = if log_odds < 0.0 { "against" } else { "for" };
    match log_odds.abs() {
        ..0.05 => "neither way".to_owned(),
        ..0.4 => format!("a little {side}"),
        ..1.2 => side.to_owned(),
        _ => format!("strongly {side}"),
    }
}

fn quote(
    project: &Project,
    influence: &Influence,
    level: Level,
    choice: TextChoice,
) -> Option<AnyView> {
    let (navigation, text) = (Navigation::get(), Some(influence.text));
    let content = project.texts().get(influence.text)?.content.clone();
    let href = move || {
        Route::new(
            Page::Predict,
            Place {
                text,
                ..navigation.place()
            },
        )
        .href()
    };
    let effect = match (influence.has_label, level) {
        (true, Level::Categories) => "For: it was given this label",
        (true, Level::Fine) => "For: it was given this label or its category",
        (false, _) => "Against: it was not given this label",
    };
    let item = view! {
        <li>
            <a class="quotation" dir="auto" href=href on:click=move |_| choice.wants_to_type.set(false)>
                {content}
            </a>
            <span class="muted small">{effect}</span>
        </li>
    };
    Some(item.into_any())
}
