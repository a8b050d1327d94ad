//! One text in the list, with the work on it that may be seen.

use leptos::prelude::*;
use seat_core::{
    AnnotatorId, Answer, CellKey, Project, Remark, Text, TextId,
    browsing::{Sight, Stage},
};

use super::withdrawal::Asking;
use crate::{
    components::name_of,
    route::{Page, Place, Route},
    state::Navigation,
};

#[derive(Clone, PartialEq)]
pub struct Row {
    text: TextId,
    number: usize,
    origin: String,
    content: String,
    work: Vec<Work>,
    is_disputed: bool,
    is_on_loan: bool,
}

#[derive(Clone, PartialEq)]
struct Work {
    name: String,
    stage: Option<Stage>,
    answers: String,
    remark: Remark,
}

impl Row {
    pub fn of(project: &Project, id: TextId, sight: Sight) -> Option<Self> {
        let text = project.texts().get(id)?;
        let people = project
            .readers_of(id)
            .into_iter()
            .chain([AnnotatorId::AGREED]);
        let work = people.filter(|&one| sight.includes(one));
        Some(Self {
            text: id,
            number: project.texts().index_of(id)? + 1,
            origin: origin(text),
            content: text.content.clone(),
            work: work.filter_map(|one| Work::of(project, id, one)).collect(),
            is_disputed: sight == Sight::Everyone
                && project.layers().any(|layer| project.is_disputed(id, layer)),
            is_on_loan: project.is_on_loan(id),
        })
    }

    pub fn draw(self, asking: RwSignal<Option<Asking>>) -> AnyView {
        let navigation = Navigation::get();
        let (text, number, is_untouched) = (self.text, self.number, self.work.is_empty());
        let href = move |page, person| {
            Route::new(
                page,
                Place {
                    text: Some(text),
                    person,
                    ..navigation.place()
                },
            )
            .href()
        };
        view! {
            <li class="card">
                <div class="about muted small">
                    <span>{format!("Text {number}")}{self.origin}</span>
                    <a
                        href=move || href(Page::Settle, Some(AnnotatorId::AGREED))
                        hidden=!self.is_disputed
                        aria-label=format!("Settle text {number}")
                    >
                        "Settle"
                    </a>
                    <button
                        class="quiet"
                        hidden=self.is_on_loan
                        aria-label=format!("Withdraw the respondent of text {number}")
                        on:click=move |_| asking.set(Some(Asking::About(text)))
                    >
                        "Withdraw…"
                    </button>
                </div>
                <a class="quotation" dir="auto" href=move || href(Page::Annotate, None)>{self.content}</a>
                <dl class="small" hidden=is_untouched>
                    {self.work.into_iter().map(Work::draw).collect_view()}
                </dl>
            </li>
        }
        .into_any()
    }
}

impl Work {
    fn of(project: &Project, text: TextId, annotator: AnnotatorId) -> Option<Self> {
        let in_words = |layer| {
            let words = match project.answer(CellKey {
                text,
                annotator,
                layer,
            }) {
                None => "in conflict".to_owned(),
                Some(Answer::NotSeen | Answer::Skipped) => return None,
                Some(Answer::NoneApplies) => "none".to_owned(),
                Some(Answer::Premises(premises)) => premises.len().to_string(),
                Some(answer) => project.wordings(text, &answer).join(", "),
            };
            Some(format!("{}: {words}", layer.title()))
        };
        let (stage, remark) = (
            Stage::of(project, text, annotator),
            project.remark(text, annotator),
        );
        let is_agreed = annotator == AnnotatorId::AGREED;
        (stage != Stage::NotSeen || !remark.is_empty()).then(|| Self {
            name: if is_agreed {
                "Agreed".to_owned()
            } else {
                name_of(project, annotator)
            },
            stage: (!is_agreed).then_some(stage),
            answers: Vec::from_iter(project.layers().filter_map(in_words)).join(" · "),
            remark,
        })
    }

    fn draw(self) -> impl IntoView {
        let badges = [
            self.stage.map(stage_title),
            self.remark.unsure.then_some("Unsure"),
        ];
        let badge = |title| view! { <span class="badge">{title}</span>" " };
        view! {
            <dt>{self.name}</dt>
            <dd>
                {badges.into_iter().flatten().map(badge).collect_view()}
                {self.answers}
                <q dir="auto" hidden=self.remark.note.is_empty()>{self.remark.note.clone()}</q>
            </dd>
        }
    }
}

pub fn stage_title(stage: Stage) -> &'static str {
    match stage {
        Stage::NotSeen => "Not seen",
        Stage::Begun => "Begun",
        Stage::Done => "Done",
        Stage::Skipped => "Skipped",
    }
}

/// Its ids and its question, each after a dot.
pub fn origin(text: &Text) -> String {
    let respondent = text
        .respondent
        .iter()
        .filter(|&id| Some(id) != text.source_id.as_ref());
    let parts = text
        .source_id
        .iter()
        .chain(respondent)
        .chain(&text.question);
    parts.flat_map(|part| [" · ", part]).collect()
}
