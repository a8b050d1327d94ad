//! Which text comes next: the project's next, or the one that would teach Lens most.

use std::collections::HashSet;

use leptos::prelude::*;
use seat_core::{AnnotatorId, TextId};
use seat_learn::{Answer, Query, Question};

use crate::{
    lens::{Asked, LensClient},
    state::{Workspace, remembered},
};

/// Enough to pass over some texts, and to go on while Lens thinks again.
const CANDIDATES: usize = 24;

#[derive(Clone, Copy)]
pub struct Order {
    pub is_by_information: RwSignal<bool>,
    workspace: Workspace,
    candidates: Asked,
    /// Since this person came to the page. A text that they left unfinished is not pressed on them.
    visited: StoredValue<HashSet<TextId>>,
}

impl Order {
    pub fn new(workspace: Workspace, person: Memo<Option<AnnotatorId>>) -> Self {
        let is_by_information = remembered::<bool>("seat-lens/informative-first");
        let candidates = LensClient::get().ask(move || {
            let mut query = Query::new(person.get().filter(|_| is_by_information.get())?);
            query.inputs.llama = false;
            Some((query, Question::MostInformative { count: CANDIDATES }))
        });
        let visited = StoredValue::new(HashSet::new());
        Effect::new(move |before: Option<_>| {
            let annotator = workspace.annotator();
            if before != Some(annotator) {
                visited.write_value().clear();
            }
            visited.write_value().extend(workspace.text());
            annotator
        });
        Self {
            is_by_information,
            workspace,
            candidates,
            visited,
        }
    }

    /// Whether the most informative texts are still being looked for.
    pub fn is_preparing(self) -> bool {
        self.candidates.is_pending() && self.candidates.answer().is_none()
    }

    /// It never waits for Lens: without its answer, the texts come in the project's order.
    pub fn next_unfinished(self) -> Option<TextId> {
        let (annotator, text) = (self.workspace.annotator()?, self.workspace.text());
        let in_order = || (self.workspace).read(|project| project.next_unfinished(annotator, text));
        self.informative().or_else(|| in_order().flatten())
    }

    fn informative(self) -> Option<TextId> {
        let (annotator, answer) = (self.workspace.annotator()?, self.candidates.answer()?.ok()?);
        let Answer::MostInformative(texts) = &*answer else {
            return None;
        };
        self.workspace.read(|project| {
            texts.iter().copied().find(|&text| {
                project.texts().get(text).is_some()
                    && project.is_theirs_to_label(text, annotator)
                    && !project.is_finished(text, annotator)
                    && !self.visited.read_value().contains(&text)
            })
        })?
    }
}
