//! Erasing a respondent, after showing what will go.

use leptos::prelude::*;
use seat_core::{CellKey, Layer, Project, Status, TextId};

use super::row::origin;
use crate::{
    components::{Confirm, Dialog, count_of},
    state::{Notices, Workspace},
};

const BEYOND_REACH: &str = "Files that were downloaded or handed out earlier still hold these \
    words, and are beyond the app's reach. Delete them, and send each coder a new file: opening \
    it erases the texts in their browser.";

#[derive(Clone, Copy)]
pub enum Asking {
    ById,
    About(TextId),
}

/// What goes with one respondent.
#[derive(Clone, PartialEq)]
struct Loss {
    text: TextId,
    /// Each one's origin and content.
    texts: Vec<(String, String)>,
    summary: String,
}

impl Loss {
    fn of(project: &Project, text: TextId) -> Option<Self> {
        let (mut texts, mut answers, mut notes) = (Vec::new(), 0, 0);
        for text in project.texts_of_respondent(text) {
            let (one, number) = (
                project.texts().get(text)?,
                project.texts().index_of(text)? + 1,
            );
            texts.push((format!("Text {number}{}", origin(one)), one.content.clone()));
            for layer in Layer::ALL {
                let people = project.readers_of(text).into_iter();
                let keys = people.map(|annotator| CellKey {
                    text,
                    annotator,
                    layer,
                });
                let keys = keys.chain([CellKey::agreed(text, layer)]);
                answers += keys
                    .filter(|&key| project.status(key) != Status::NotSeen)
                    .count();
            }
            notes += project
                .remarks_on(text)
                .filter(|(_, remark)| !remark.note.is_empty())
                .count();
        }
        let summary = format!(
            "{}, with {} and {}",
            count_of(texts.len(), "text"),
            count_of(answers, "answer"),
            count_of(notes, "note")
        );
        (!texts.is_empty()).then_some(Self {
            text,
            texts,
            summary,
        })
    }
}

#[component]
pub fn WithdrawDialog(start: Asking, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (workspace, notices) = (Workspace::get(), Notices::get());
    let id = RwSignal::new(String::new());
    let losses = Memo::new(move |_| {
        let losses = workspace.read(|project| {
            let texts = match start {
                Asking::ById => project.find_respondents(&id.read()),
                Asking::About(text) => vec![text],
            };
            Vec::from_iter(texts.into_iter().filter_map(|text| Loss::of(project, text)))
        });
        losses.unwrap_or_default()
    });
    let advice = move || match (losses.read().len(), start) {
        (0, Asking::About(_)) => "This text has been removed.",
        (0, _) if id.read().trim().is_empty() => "Type the id as your survey has it.",
        (0, _) => "No text has exactly this id. Letter case and leading zeros count.",
        (1, _) => "",
        _ => "Several respondents have this id. Choose the one who withdrew.",
    };
    let draw = move |Loss {
                         text,
                         texts,
                         summary,
                     }| {
        let heading = format!("This erases {summary}:");
        let withdraw = move |()| {
            let headline = format!("Erased {summary}.");
            on_close.run(());
            match workspace.edit(|project, _| Ok(((), project.withdraw_respondent(text)))) {
                Ok(()) => notices.report(headline, vec![BEYOND_REACH.to_owned()]),
                Err(error) => notices.problem("The respondent could not be withdrawn.", error),
            }
        };
        let item = |(origin, content)| {
            view! { <li><span class="muted small">{origin}</span><p class="quotation" dir="auto">{content}</p></li> }
        };
        view! {
            <strong>{heading}</strong>
            <ul class="text-rows" aria-label="To be erased">{texts.into_iter().map(item).collect_view()}</ul>
            <p>
                "Predictions, prompts and study replies that quote them go too. No import or old \
                 file brings them back, and this cannot be undone."
            </p>
            <p>{BEYOND_REACH}</p>
            <Confirm action="Erase for good" on_confirm=withdraw on_cancel=on_close />
        }
    };
    view! {
        <Dialog title="Withdraw a respondent" on_close>
            <label class="field" hidden=matches!(start, Asking::About(_))>
                <span>"Response id"</span>
                <input autocomplete="off" spellcheck="false" bind:value=id />
            </label>
            <p class="muted" aria-live="polite">{advice}</p>
            {move || losses.get().into_iter().map(draw).collect_view()}
        </Dialog>
    }
    .into_any()
}
