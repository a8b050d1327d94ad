//! Settling: the desk, with the team's agreed answer in the annotator's place.

mod readings;

use leptos::prelude::*;
use seat_agreement::Disputes;
use seat_core::{AnnotatorId, Answer, CellKey, Layer, Project, TextId};
use seat_light::{Analysis, Finding};

use super::{
    conflict::ConflictBanner, desk::Desk, layer_panel::LayerPanel, shortcuts::Shortcuts,
    text_card::TextCard, toolbar::Moves,
};
use crate::{
    components::Select,
    lens::{LensClient, ReadingStatus},
    route::Page,
    state::Navigation,
};

#[derive(Clone, Copy)]
pub struct Settling {
    /// The one layer that is being settled, if not all are.
    scope: RwSignal<Option<Layer>>,
    disputes: Memo<Option<Disputes>>,
}

impl Settling {
    fn new() -> Self {
        let scope = RwSignal::new(None);
        let asked = LensClient::get().analyse(move || Some(Analysis::Disputes(scope.get())));
        let disputes = Memo::new(move |_| match &*asked.finding()? {
            Finding::Disputes(disputes) => Some(disputes.clone()),
            _ => None,
        });
        Self { scope, disputes }
    }

    pub fn texts(self) -> Vec<TextId> {
        (self.disputes.read().as_ref()).map_or_else(Vec::new, |disputes| disputes.texts.clone())
    }

    pub fn is_open(self, project: &Project, text: TextId, layer: Layer) -> bool {
        self.scope.get().is_none_or(|only| only == layer) && project.needs_settling(text, layer)
    }

    /// The first text after `after` with something to settle, going round at the end.
    pub fn next_open(self, project: &Project, after: Option<TextId>) -> Option<TextId> {
        let texts = self.texts();
        let start =
            (texts.iter().position(|&text| Some(text) == after)).map_or(0, |place| place + 1);
        let (before, rest) = texts.split_at(start);
        (rest.iter().chain(before).copied()).find(|&text| {
            project
                .layers()
                .any(|layer| self.is_open(project, text, layer))
        })
    }
}

/// What can be taken as the agreed answer in a layer: one reader's, by their place, or the majority's.
fn candidate(desk: Desk, layer: Layer, reader: Option<usize>) -> Option<Answer> {
    let text = desk.workspace.text()?;
    let answer = desk.workspace.read(|project| match reader {
        None => project.majority_answer(text, layer),
        Some(place) => project.answer(CellKey {
            text,
            annotator: *project.readers_of(text).get(place)?,
            layer,
        }),
    });
    answer?.filter(Answer::is_labelled)
}

/// Makes a [`candidate`] the agreed answer. Unless it is to be edited, the next dispute follows.
pub fn take(desk: Desk, layer: Layer, reader: Option<usize>, goes_on: bool) {
    if let Some(answer) = candidate(desk, layer, reader) {
        desk.show(layer);
        desk.write(&[layer], answer);
        if goes_on {
            desk.advance();
        }
        desk.focus_layer();
    }
}

#[component]
pub fn SettlingDesk() -> impl IntoView {
    let settling = Settling::new();
    let desk = Desk::provide(Some(settling));
    let Settling { scope, disputes } = settling;
    let total = Memo::new(move |_| Some(disputes.read().as_ref()?.texts.len()));
    let has_texts = Memo::new(move |_| total.get().is_some_and(|total| total > 0));
    // Each list starts at its worst open text, and so does one whose text was removed.
    // A link from the Texts page names the text to start at.
    let navigation = Navigation::get();
    Effect::new(move |had_texts: Option<bool>| {
        let is_lost = desk.workspace.text().is_none();
        if has_texts.get() && (is_lost || had_texts != Some(true)) {
            untrack(|| {
                let is_linked = navigation.place().person == Some(AnnotatorId::AGREED);
                match desk.workspace.text().filter(|_| is_linked) {
                    Some(text) => desk.open(text),
                    None => desk.start(),
                }
                navigation.move_to(|place| _ = place.person.take_if(|_| is_linked));
            });
        }
        has_texts.get()
    });
    let settled = move || {
        disputes
            .read()
            .as_ref()
            .map_or(0, |disputes| disputes.settled)
    };
    let scopes = Signal::derive(move || {
        let layers = desk
            .layers
            .get()
            .into_iter()
            .map(|layer| (Some(layer), layer.title().to_owned()));
        Vec::from_iter([(None, "All layers".to_owned())].into_iter().chain(layers))
    });
    view! {
        <div class="toolbar settle-bar">
            <Select label="Settle" options=scopes chosen=scope on_choose=move |layer| scope.set(layer) />
            <Show when=move || has_texts.get()>
                <label class="progress">
                    {move || format!("{} of {} settled", settled(), total.get().unwrap_or_default())}
                    <progress max=total value=settled />
                </label>
                <Moves next="Next unsettled" />
            </Show>
        </div>
        <ConflictBanner />
        <Show when=move || has_texts.get() fallback=move || view! { <NothingToSettle is_known=total.get().is_some() /> }>
            <div class="settle-desk stack">
                <TextCard />
                <readings::Readings />
                <LayerPanel />
            </div>
            <Shortcuts />
        </Show>
    }
    .into_any()
}

#[component]
fn NothingToSettle(is_known: bool) -> impl IntoView {
    let navigation = Navigation::get();
    view! {
        <div class="empty" hidden=!is_known>
            <h2>"There is nothing to settle"</h2>
            <p>"Texts appear here once coders' answers differ, or someone is unsure."</p>
            <a class="button primary" href=move || navigation.href(Page::Team)>"Hand out texts, or pool files"</a>
        </div>
        <p class="muted" hidden=is_known>"Comparing answers…"</p>
        <ReadingStatus />
    }
    .into_any()
}
