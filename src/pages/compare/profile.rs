//! How often a person reads each label in texts.

use leptos::prelude::*;
use seat_core::Project;
use seat_learn::{Answer, Profile, Query, Question, Tendency};

use super::circle;
use crate::{
    components::{Share, ShareBars, Unanswered, count_of, has, name_of, percent},
    lens::LensClient,
    state::Workspace,
};

const BARS_BELOW_CIRCLE: usize = 3;
const BARS_ALONE: usize = 10;

#[component]
pub fn ProfileCard(query: Memo<Option<Query>>) -> impl IntoView {
    let workspace = Workspace::get();
    let asked = LensClient::get().ask(move || Some((query.get()?, Question::Profile)));
    let profile = move || {
        let (answer, query) = (asked.answer()?.ok()?, query.get()?);
        let Answer::Profile(profile) = &*answer else {
            return None;
        };
        workspace.read(|project| draw(project, &query, profile))
    };
    view! {
        <section class="card stack" aria-label="Profile">
            <h3>"What they see in texts"</h3>
            <Unanswered asked waiting="Counting…" />
            {profile}
        </section>
    }
}

fn draw(project: &Project, query: &Query, profile: &Profile) -> AnyView {
    let layer = query.layer;
    if profile.texts == 0 {
        let has = has(&name_of(project, query.annotator));
        let words = format!(
            "{has} not labelled the {layer} of any text unaided, at this level. Label a few, or choose another person."
        );
        return view! { <p>{words}</p> }.into_any();
    }
    let has_others = profile
        .labels
        .iter()
        .any(|label| label.others_share.is_some());
    let caption = format!(
        "How often this person gave each label, in {}. {}It describes how they read these texts, not who they are.",
        count_of(profile.texts, "text"),
        if has_others {
            "The lines show other people on the same texts. "
        } else {
            ""
        },
    );
    let circle = circle::draw(project, &profile.labels);
    let shown = if circle.is_some() {
        BARS_BELOW_CIRCLE
    } else {
        BARS_ALONE
    };
    let mut shares = Vec::from_iter(profile.labels.iter().map(share));
    shares.sort_by(|a, b| b.share.total_cmp(&a.share));
    view! {
        <p class="muted">{caption}</p>
        {circle}
        <ShareBars name="Shares of texts" shares shown />
    }
    .into_any()
}

fn share(
    &Tendency {
        label,
        share,
        others_share,
    }: &Tendency,
) -> Share {
    let others = others_share.map(|others| format!(", others {}", percent(others)));
    Share {
        label,
        share,
        mark: others_share,
        figures: percent(share) + &others.unwrap_or_default(),
        stands_out: false,
    }
}
