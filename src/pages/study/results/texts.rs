//! One text of a cell: what was given and predicted, and the prompt and replies behind that.

use leptos::prelude::*;
use seat_study::{CellId, CellText, Named, ReadReply, TextStatus, Votes};

use crate::{
    components::{count_of, name_of},
    state::Workspace,
};

pub fn draw(text: &CellText, cell: CellId, votes_needed: usize) -> AnyView {
    let quoted = Workspace::get().read_untracked(|project| {
        let words = project.texts().get(text.text)?.content.clone();
        Some((words, name_of(project, text.annotator)))
    });
    let (words, person) = quoted.flatten().unwrap_or_default();
    let listed = |labels: &[String]| match labels {
        [] => "No value".to_owned(),
        labels => labels.join(" · "),
    };
    let outcome = match text.status {
        TextStatus::Scored { f1 } => Ok(f1),
        TextStatus::Missing { replies } => Err(format!("It lacks {replies} of its replies.")),
        TextStatus::TooLong => Err("It is too long for the model.".to_owned()),
        TextStatus::Assisted => Err("A suggestion was on screen as it was labelled.".to_owned()),
        TextStatus::Unlabelled => Err("It was given no values at this level.".to_owned()),
    };
    let facts = [
        ("Annotator", cell.annotator.is_none().then_some(person)),
        (
            "Given",
            (text.status != TextStatus::Unlabelled).then(|| listed(&text.truth)),
        ),
        (
            "Predicted",
            outcome.is_ok().then(|| listed(&text.predicted)),
        ),
        ("F1", outcome.as_ref().ok().map(|f1| format!("{f1:.2}"))),
        ("Left out", outcome.err()),
    ];
    let fact = |(term, value): (&'static str, Option<String>)| {
        value.map(|value| view! { <dt>{term}</dt> <dd><bdi>{value}</bdi></dd> })
    };
    view! {
        <li>
            <p class="words" dir="auto">{words}</p>
            <dl>{facts.into_iter().filter_map(fact).collect_view()}</dl>
            {(!text.replies.is_empty()).then(|| evidence(text, votes_needed))}
        </li>
    }
    .into_any()
}

fn evidence(text: &CellText, votes_needed: usize) -> AnyView {
    let vote = |Votes { label, count }: &Votes| format!("{} {count}", name(label));
    let votes = match Vec::from_iter(text.votes.iter().map(vote)).join(" · ") {
        votes if votes.is_empty() => "Nothing got a vote.".to_owned(),
        votes => format!("A value needs {}: {votes}", count_of(votes_needed, "vote")),
    };
    let reply = |reply: &ReadReply| {
        let remark = reply
            .items
            .is_none()
            .then_some(": no closed list, so no vote");
        verbatim(
            format!("Seed {}{}", reply.seed, remark.unwrap_or_default()),
            reply.text.clone(),
        )
    };
    let prompt = match text.prompt.clone() {
        Some(prompt) => verbatim("Prompt".to_owned(), prompt),
        None => view! { <p class="muted">"No prompt is stored with these replies."</p> }.into_any(),
    };
    view! {
        <details class="small">
            <summary>"Votes, replies and prompt"</summary>
            <p class="tally">{votes}</p>
            {text.replies.iter().map(reply).collect_view()}
            {prompt}
        </details>
    }
    .into_any()
}

fn verbatim(title: String, words: String) -> AnyView {
    view! {
        <p class="muted" aria-hidden="true">{title.clone()}</p>
        <pre class="prompt" role="document" aria-label=title.clone() tabindex="0">{words}</pre>
    }
    .into_any()
}

pub fn name(label: &Named) -> String {
    let remark = if label.is_off_list {
        " (off the list)"
    } else {
        ""
    };
    format!("{}{remark}", label.name)
}
