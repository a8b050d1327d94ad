//! Everyone's answers about the text, side by side, and the agreed ones.

use leptos::prelude::*;
use seat_core::{AnnotatorId, Answer, CellKey, Layer, Premise, Span};

use super::{
    super::{desk::Desk, layer_tabs::AnswerInWords, shortcuts::layer_key},
    candidate, take,
};
use crate::components::name_of;

#[component]
pub fn Readings() -> impl IntoView {
    let desk = Desk::get();
    let workspace = desk.workspace;
    let readers = Memo::new(move |_| {
        let text = workspace.text();
        (workspace
            .read(|project| Some(project.readers_of(text?)))
            .flatten())
        .unwrap_or_default()
    });
    let heading = move |(place, reader): (usize, AnnotatorId)| {
        let text = workspace.text()?;
        let (name, remark) =
            workspace.read(|project| (name_of(project, reader), project.remark(text, reader)))?;
        Some(view! {
            <th scope="col">
                {(place < 9).then(|| view! { <kbd aria-hidden="true">{place + 1}</kbd> " " })}
                {name}
                {remark.unsure.then(|| view! { " " <span class="badge">"unsure"</span> })}
                <p class="note" dir="auto">{remark.note}</p>
            </th>
        })
    };
    view! {
        <div class="card table-frame">
            <table class="side-readings" aria-label="Everyone's answers">
                <thead>
                    <tr>
                        <td />
                        {move || readers.get().into_iter().enumerate().map(heading).collect_view()}
                        <th scope="col"><kbd aria-hidden="true">"M"</kbd> " Majority"</th>
                        <th scope="col" class="agreed">"Agreed"</th>
                    </tr>
                </thead>
                <tbody>
                    {move || desk.layers.get().into_iter().map(|layer| view! { <Row layer readers /> }).collect_view()}
                </tbody>
            </table>
        </div>
    }
    .into_any()
}

#[component]
fn Row(layer: Layer, readers: Memo<Vec<AnnotatorId>>) -> impl IntoView {
    let desk = Desk::get();
    let is_disputed = Memo::new(move |_| {
        let text = desk.workspace.text();
        (desk
            .workspace
            .read(|project| Some(project.is_disputed(text?, layer))))
        .flatten()
            == Some(true)
    });
    let agreed = Memo::new(move |_| desk.answer(layer));
    let verdict = move || match (agreed.get(), is_disputed.get()) {
        (None, _) => view! { <span class="badge">"Choose between answers"</span> }.into_any(),
        (Some(Answer::NotSeen), true) => {
            view! { <span class="badge">"To settle"</span> }.into_any()
        }
        (Some(Answer::NotSeen), false) => {
            view! { <span class="no-labels">"Nobody differs"</span> }.into_any()
        }
        (Some(answer), _) => view! { <AnswerInWords answer /> }.into_any(),
    };
    let cell = move |reader| view! { <Candidate layer reader /> };
    view! {
        <tr class:open=move || desk.layer.get() == layer>
            <th scope="row">
                <button
                    class="quiet"
                    aria-current=move || (desk.layer.get() == layer).then_some("true")
                    on:click=move |_| {
                        desk.show(layer);
                        desk.focus_layer();
                    }
                >
                    <kbd aria-hidden="true">{layer_key(layer).to_uppercase()}</kbd>
                    {layer.title()}
                </button>
            </th>
            {move || readers.get().into_iter().enumerate().map(Some).chain([None]).map(cell).collect_view()}
            <td class="agreed"><span class="answer">{verdict}</span></td>
        </tr>
    }
    .into_any()
}

/// One reader's answer, or else the majority's. Pressing it makes it the agreed one.
#[component]
fn Candidate(layer: Layer, reader: Option<(usize, AnnotatorId)>) -> impl IntoView {
    let (desk, place) = (Desk::get(), reader.map(|(place, _)| place));
    let offered = Memo::new(move |_| candidate(desk, layer, place));
    let key = move || {
        let (annotator, key) = (reader?.1, desk.key(layer)?);
        Some(CellKey { annotator, ..key })
    };
    let own = Memo::new(move |_| {
        desk.workspace
            .read(|project| Some((project.answer(key()?), project.is_assisted(key()?))))?
    });
    let is_taken = move || {
        (offered.get().zip(desk.answer(layer)))
            .is_some_and(|(one, agreed)| one.agrees_with(&agreed))
    };
    let words = move || match (offered.get(), own.get()) {
        (Some(Answer::Premises(premises)), _) => in_context(&desk.content.get(), premises),
        (Some(answer), _) | (_, Some((Some(answer), _))) => {
            view! { <AnswerInWords answer /> }.into_any()
        }
        (_, Some((None, _))) => view! { <span class="badge">"In conflict"</span> }.into_any(),
        (None, None) => view! { <span class="no-labels">"No majority"</span> }.into_any(),
    };
    let is_assisted = move || own.get().is_some_and(|(_, is_assisted)| is_assisted);
    view! {
        <td>
            <button
                class="answer"
                title="Take this as the agreed answer"
                aria-pressed=move || is_taken().to_string()
                disabled=move || offered.read().is_none()
                on:click=move |_| take(desk, layer, place, false)
            >
                {words}
                {move || is_assisted().then(|| view! { <span class="badge">"assisted"</span> })}
            </button>
        </td>
    }
    .into_any()
}

/// The text with these spans marked, and then the premises that are in other words.
fn in_context(content: &str, premises: Vec<Premise>) -> AnyView {
    let spans = Vec::from_iter(premises.iter().filter_map(Premise::span));
    let piece =
        |(piece, characters): (Span, &str)| match spans.iter().any(|span| span.contains(piece)) {
            true => view! { <mark>{characters.to_owned()}</mark> }.into_any(),
            false => characters.to_owned().into_any(),
        };
    let pieces = Span::cut(content, spans.iter().copied())
        .into_iter()
        .map(piece)
        .collect_view();
    let summaries = Vec::from_iter(
        premises
            .into_iter()
            .filter(|premise| premise.span().is_none()),
    );
    view! {
        <span class="marked" dir="auto" hidden=spans.is_empty()>{pieces}</span>
        <AnswerInWords answer=Answer::Premises(summaries) />
    }
    .into_any()
}
