//! Where a design is not the paper's.

use leptos::prelude::*;
use seat_core::{
    method::{Setting, Templates},
    study::Design,
};

use crate::components::count_of;

/// `of` is a design with the name of its model.
#[component]
pub fn Departures(#[prop(into)] of: Signal<Option<(Design, String)>>) -> impl IntoView {
    let item = |words| view! { <li>{words}</li> };
    move || {
        let (design, model) = of.get()?;
        let mut all = departures(&design);
        let is_published = all.is_empty();
        all.push(format!(
            "The model is {model}. The authors ran Llama-3.1-8B, in 4 bits."
        ));
        if design.templates == Templates::published() {
            all.push("The prompts follow the paper's order, in our own words.".to_owned());
        }
        Some(view! {
            <div class="departures">
                <h3>{if is_published { "As published, except that" } else { "Unlike in the paper" }}</h3>
                <ul class="small" aria-label="Departures from the paper">
                    {all.into_iter().map(item).collect_view()}
                </ul>
            </div>
        })
    }
}

pub fn departures(design: &Design) -> Vec<String> {
    let paper = Design::<()>::published(Vec::new());
    let (kept, added): (Vec<Setting>, Vec<Setting>) =
        (design.settings.iter()).partition(|setting| paper.settings.contains(setting));
    let added = Vec::from_iter(added.iter().map(Setting::to_string));
    let vote = |votes, seeds: &[u32]| format!("{} of {}", count_of(votes, "vote"), seeds.len());
    let votes = vote(design.votes_needed, &design.seeds);
    let papers_votes = vote(paper.votes_needed, &paper.seeds);
    let templates = match design.templates == Templates::repeating() {
        true => "It uses the templates for small models.",
        false => "The templates are changed.",
    };
    let all = [
        (kept.len() < paper.settings.len()).then(|| {
            format!(
                "It runs {} of the paper's {} settings.",
                kept.len(),
                paper.settings.len()
            )
        }),
        (!added.is_empty()).then(|| format!("It adds {}.", added.join(", "))),
        (design.text_limit)
            .map(|limit| format!("It predicts at most {}.", count_of(limit, "text"))),
        (votes != papers_votes).then(|| format!("A value needs {votes}, not {papers_votes}.")),
        (design.level != paper.level)
            .then(|| "It predicts fine values, not their categories.".to_owned()),
        (design.decoding.chat_template).then(|| "Prompts are put in the chat template.".to_owned()),
        (design.decoding.constrained).then(|| "Replies can only be lists of values.".to_owned()),
        (design.templates != paper.templates).then(|| templates.to_owned()),
    ];
    all.into_iter().flatten().collect()
}
