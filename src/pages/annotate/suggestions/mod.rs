//! Lens's guess for the open layer: when it may be seen, and what seeing it does to an answer.
//!
//! Ticking a label commits nobody, since more may follow. Asking for the guess does.

mod guess_box;
mod mode;
mod tally;

use std::collections::HashSet;

use leptos::prelude::*;
use seat_core::{AnnotatorId, Answer, CellKey, LabelId, Layer, Project, Status, reading::Reader};
use seat_learn::{Prediction, Query, Question, Target, WhatIf};

pub use self::{guess_box::GuessBox, mode::Mode};
use crate::{
    lens::{Asked, LensClient},
    state::{Workspace, remembered},
    storage::suggested,
};

/// A guess that is on screen.
#[derive(Clone, PartialEq)]
struct Shown {
    cell: CellKey,
    prediction: Prediction,
    /// MiniLM had read all that it rests on.
    is_settled: bool,
}

#[derive(Clone, Copy)]
pub struct Suggestions {
    pub mode: RwSignal<Mode>,
    workspace: Workspace,
    /// The open one, if it holds labels.
    cell: Memo<Option<CellKey>>,
    status: Memo<Option<Status>>,
    /// These two last until another cell is opened.
    revealed: RwSignal<Option<CellKey>>,
    edited: RwSignal<Option<CellKey>>,
    is_revealed: Memo<bool>,
    is_pre_filling: Memo<bool>,
    /// Guesses are worked out ahead of their reveal, so that they are there at once.
    is_in_use: Memo<bool>,
    asked: Asked,
    shown: Memo<Option<Shown>>,
    /// For a browser that refuses to store them.
    seen: StoredValue<HashSet<CellKey>>,
}

impl Suggestions {
    /// There are none without a `person`.
    pub fn new(
        workspace: Workspace,
        person: Memo<Option<AnnotatorId>>,
        layer: RwSignal<Layer>,
    ) -> Self {
        let mode = remembered::<Mode>("seat-lens/suggestions");
        let (revealed, edited) = (RwSignal::new(None), RwSignal::new(None));
        let cell = Memo::new(move |_| {
            Some(CellKey {
                text: workspace.text()?,
                annotator: person.get()?,
                layer: Some(layer.get()).filter(|&layer| layer != Layer::Arguments)?,
            })
        });
        let status = Memo::new(move |_| {
            let cell = cell.get()?;
            workspace.read(|project| project.status(cell))
        });
        let is_revealed = Memo::new(move |_| {
            mode.get() != Mode::Off && revealed.get().is_some() && revealed.get() == cell.get()
        });
        let is_pre_filling = Memo::new(move |_| {
            mode.get() == Mode::PreFill
                && status.get() == Some(Status::NotSeen)
                && edited.get() != cell.get()
        });
        let is_in_use = Memo::new(move |was: Option<&bool>| match mode.get() {
            Mode::Off => false,
            Mode::RevealOnRequest => is_revealed.get() || was == Some(&true),
            Mode::RevealAlways | Mode::PreFill => true,
        });
        let asked = LensClient::get().ask(move || {
            let query = Query {
                // With no question at all, the models would stop reading.
                layer: cell.get().map_or(Layer::Values, |cell| cell.layer),
                ..Query::new(person.get().filter(|_| is_in_use.get())?)
            };
            let (target, what_if) = (Target::Text(workspace.text()?), WhatIf::new());
            Some((query, Question::Prediction { target, what_if }))
        });
        let shown = Memo::new(move |before: Option<&Option<Shown>>| {
            let cell = (cell.get()).filter(|_| is_revealed.get() || is_pre_filling.get())?;
            // Pre-filled ticks must not move under the pointer as Llama's readings arrive.
            if let (Mode::PreFill, Some(Some(before))) = (mode.get(), before)
                && before.cell == cell
                && before.is_settled
            {
                return Some(before.clone());
            }
            match &*asked.answer()?.ok()? {
                seat_learn::Answer::Prediction(prediction) => Some(Shown {
                    cell,
                    prediction: prediction.clone(),
                    is_settled: !asked.awaits(Reader::MiniLm),
                }),
                _ => None,
            }
        });
        let suggestions = Self {
            mode,
            workspace,
            cell,
            status,
            revealed,
            edited,
            is_revealed,
            is_pre_filling,
            is_in_use,
            asked,
            shown,
            seen: StoredValue::default(),
        };
        Effect::new(move || suggestions.note_what_is_seen());
        Effect::new(move || {
            let open = cell.get();
            for mark in [revealed, edited] {
                mark.update(|mark| *mark = mark.filter(|_| *mark == open));
            }
        });
        suggestions
    }

    pub fn is_in_use(self) -> bool {
        self.is_in_use.get()
    }

    /// Whether the guess is on screen, or will be as soon as there is one.
    fn is_open(self) -> bool {
        self.is_revealed.get() || self.is_pre_filling.get()
    }

    /// Whether the guess may be seen, but there is none yet.
    pub fn is_waiting(self) -> bool {
        self.is_open() && self.shown.read().is_none()
    }

    /// Whether there is a hidden guess, which may need an answer before it can be revealed.
    pub fn is_hidden(self) -> bool {
        self.mode.get() != Mode::Off && self.cell.get().is_some() && !self.is_open()
    }

    pub fn can_reveal(self) -> bool {
        self.is_hidden() && self.status.get() == Some(Status::Labelled)
    }

    /// Whether going on reveals the guess first.
    pub fn reveals_next(self) -> bool {
        self.mode.get() == Mode::RevealAlways && self.can_reveal()
    }

    pub fn reveal(self) {
        if self.can_reveal() {
            self.revealed.set(self.cell.get());
        }
    }

    /// The pre-filled answer, which is saved only when the person accepts or edits it.
    pub fn draft(self) -> Option<Answer> {
        let chosen = self.drafted_labels()?;
        Some(if chosen.is_empty() {
            Answer::NoneApplies
        } else {
            Answer::Labels(chosen)
        })
    }

    /// Whether an answer written now would be an assisted one.
    pub fn would_assist(self, project: &Project, cell: CellKey, answer: &Answer) -> bool {
        let is_seen = self.seen.read_value().contains(&cell);
        project.is_assisted(cell)
            || (*answer != Answer::Skipped && (is_seen || suggested::contains(project.id(), cell)))
    }

    /// To be called before a cell is written. An edited draft stays in view, and no other follows.
    pub fn note_edit(self, cell: CellKey) {
        if self.cell.get() == Some(cell) {
            if self.draft().is_some() {
                self.revealed.set(Some(cell));
            }
            self.edited.set(Some(cell));
        }
    }

    fn drafted_labels(self) -> Option<Vec<LabelId>> {
        let shown = self.shown.read();
        let shown = shown.as_ref().filter(|_| self.is_pre_filling.get())?;
        Some(shown.prediction.guess.chosen.clone())
    }

    fn note_what_is_seen(self) {
        let cell = self.shown.read().as_ref().map(|shown| shown.cell);
        if let (Some(project), Some(cell)) = (self.workspace.read_untracked(Project::id), cell) {
            self.seen.write_value().insert(cell);
            suggested::insert(project, cell);
        }
    }
}
