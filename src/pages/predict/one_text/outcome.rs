//! The chosen labels beside the person's own, and every label's probability.

use leptos::prelude::*;
use seat_core::{Project, TextId};
use seat_learn::{Guess, Method, Prediction, Query};

use crate::{
    components::{
        LabelList, Share, ShareBars, count_of, given, has, name_of, none_applies, percent, whose,
    },
    route::Page,
    state::{Navigation, Workspace},
};

const FEWEST_BARS: usize = 6;

pub fn chosen(
    project: &Project,
    query: &Query,
    text: Option<TextId>,
    prediction: &Prediction,
) -> AnyView {
    let (guess, name) = (&prediction.guess, name_of(project, query.annotator));
    let title = format!("Predicted {}", query.layer);
    let own = text
        .and_then(|text| given(project, query, text))
        .map(|labels| {
            let name = format!("Labelled by {name}");
            view! {
                <div>
                    <h2>{name.clone()}</h2>
                    <LabelList name labels none="None applies" />
                </div>
            }
        });
    view! {
        <div class="prediction stack">
            {(guess.learned_from == 0).then(|| general_reading(query, &name))}
            <div class="side-by-side">
                <div>
                    <h2>{title.clone()}</h2>
                    <LabelList name=title labels=guess.chosen.clone() none=none_applies(query.layer) />
                </div>
                {own}
            </div>
            <p class="muted small">{basis(query, guess, &name)}</p>
        </div>
    }
    .into_any()
}

pub fn probabilities(query: &Query, prediction: &Prediction) -> AnyView {
    let shares = shares(prediction);
    let has_long_shot = shares
        .iter()
        .any(|label| label.stands_out && label.share < 0.5);
    let rule = match (has_long_shot, query.layer.takes_one_label()) {
        (false, _) => "The predicted ones are in bold.",
        (true, true) => "The likeliest is predicted, even if it is under 50%.",
        (true, false) => {
            "The predicted set, in bold, is the one expected to match best. It can hold labels under 50%."
        }
    };
    let shown = FEWEST_BARS.max(prediction.guess.chosen.len() + 1);
    view! {
        <div>
            <h3>"How likely each is"</h3>
            <p class="muted small">{rule}</p>
            <ShareBars name="Probabilities" shares shown />
        </div>
    }
    .into_any()
}

/// Likeliest first.
fn shares(Prediction { guess, reasons }: &Prediction) -> Vec<Share> {
    let mut shares: Vec<Share> = (reasons.iter().zip(&guess.probabilities))
        .map(|(reasons, &probability)| Share {
            label: reasons.label,
            share: probability.into(),
            mark: None,
            figures: percent(probability),
            stands_out: guess.chosen.contains(&reasons.label),
        })
        .collect();
    shares.sort_by(|a, b| b.share.total_cmp(&a.share));
    shares
}

fn basis(query: &Query, guess: &Guess, name: &str) -> String {
    let readers = if guess.used_llama {
        "MiniLM and Llama"
    } else {
        "MiniLM alone"
    };
    let mut words = format!("Read by {readers}.");
    if guess.learned_from > 0 {
        let (whose, texts) = (
            whose(name).to_lowercase(),
            count_of(guess.learned_from, "other text"),
        );
        words += &format!(" Learned from {whose} labels on {texts}.");
    }
    if query.method == Method::LensTeam {
        words += " It also uses other people's habits, and any labels of theirs on this text.";
    }
    words
}

fn general_reading(query: &Query, name: &str) -> AnyView {
    let (navigation, workspace) = (Navigation::get(), Workspace::get());
    let reason = match query.annotator {
        Query::NOBODY => "Nobody has labelled these texts yet. ".to_owned(),
        _ => format!(
            "{} not labelled the {} of any other text. ",
            has(name),
            query.layer
        ),
    };
    let is_someone_else = workspace
        .annotator()
        .is_some_and(|id| id != query.annotator);
    view! {
        <p class="caution" role="note">
            <strong>"A general reading, not a personal one. "</strong>
            {reason}
            <a href=move || navigation.href(Page::Annotate) hidden=is_someone_else>
                "Label a few to make it yours"
            </a>
        </p>
    }
    .into_any()
}
