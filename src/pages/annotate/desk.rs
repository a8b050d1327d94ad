//! What the page is showing, and everything a click or a key can do there.

use leptos::prelude::*;
use seat_core::{
    Annotation, AnnotatorId, Answer, CellKey, EditError, History, Label, LabelId, Layer, Merge,
    Premise, Project, Records, Remark, Status, TextId,
};

use super::{
    focus::{FIND_ID, PANEL_ID, TEXT_ID, focus},
    order::Order,
    selection::Selection,
    settle::Settling,
    suggestions::Suggestions,
};
use crate::state::{Notices, Workspace};

#[derive(Clone, Copy)]
pub struct Desk {
    pub workspace: Workspace,
    /// While this is set, the answers shown and written are the team's agreed ones.
    pub settling: Option<Settling>,
    annotator: Memo<Option<AnnotatorId>>,
    /// The texts to go through: the person's own, or the disputed ones. Empty for all.
    pub queue: Memo<Vec<TextId>>,
    pub layer: RwSignal<Layer>,
    /// Those that are switched on.
    pub layers: Memo<Vec<Layer>>,
    pub content: Memo<String>,
    pub selection: Selection,
    pub suggestions: Suggestions,
    pub order: Order,
    pub shows_shortcuts: RwSignal<bool>,
    pub notices: Notices,
    history: RwSignal<History>,
}

impl Desk {
    pub fn provide(settling: Option<Settling>) -> Self {
        let workspace = Workspace::get();
        let content = Memo::new(move |_| {
            let id = workspace.text();
            let content = workspace.read(|project| Some(project.texts().get(id?)?.content.clone()));
            content.flatten().unwrap_or_default()
        });
        let layer = RwSignal::new(Layer::Sentiment);
        let person = Memo::new(move |_| workspace.annotator().filter(|_| settling.is_none()));
        let assigned =
            move |project: &Project| Some(project.assigned_texts(person.get()?).to_vec());
        let desk = Self {
            workspace,
            settling,
            annotator: Memo::new(move |_| settling.map(|_| AnnotatorId::AGREED).or(person.get())),
            queue: Memo::new(move |_| match settling {
                Some(settling) => settling.texts(),
                None => workspace.read(assigned).flatten().unwrap_or_default(),
            }),
            layer,
            layers: Memo::new(move |_| {
                workspace
                    .read(|project| project.layers().collect())
                    .unwrap_or_default()
            }),
            content,
            selection: Selection::new(content),
            suggestions: Suggestions::new(workspace, person, layer),
            order: Order::new(workspace, person),
            shows_shortcuts: RwSignal::new(false),
            notices: Notices::get(),
            history: RwSignal::default(),
        };
        Effect::new(move || {
            if let (Some(_), None) = (person.get(), workspace.text()) {
                untrack(|| desk.start());
            }
        });
        // Nobody undoes the work of the person who sat here before, or stays on their text.
        Effect::new(move |before: Option<()>| {
            let person = person.get();
            desk.history.set(History::default());
            let is_theirs =
                |project: &Project| Some(project.is_theirs_to_label(workspace.text()?, person?));
            if before.is_some() && workspace.read_untracked(is_theirs).flatten() == Some(false) {
                untrack(|| desk.start());
            }
        });
        Effect::new(move || {
            workspace.text();
            desk.selection.clear();
        });
        // Another tab may switch the open layer off.
        Effect::new(move || {
            if !desk.layers.read().contains(&layer.get_untracked()) {
                untrack(|| desk.show(desk.first_open_layer()));
            }
        });
        untrack(|| desk.layer.set(desk.first_open_layer()));
        provide_context(desk);
        desk
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn key(self, layer: Layer) -> Option<CellKey> {
        Some(CellKey {
            text: self.workspace.text()?,
            annotator: self.annotator.get()?,
            layer,
        })
    }

    /// Nothing while the cell holds a conflict.
    pub fn answer(self, layer: Layer) -> Option<Answer> {
        let Some(key) = self.key(layer) else {
            return Some(Answer::NotSeen);
        };
        self.workspace
            .read(|project| project.answer(key))
            .unwrap_or(Some(Answer::NotSeen))
    }

    pub fn status(self, layer: Layer) -> Status {
        let status = self
            .key(layer)
            .and_then(|key| self.workspace.read(|p| p.status(key)));
        status.unwrap_or(Status::NotSeen)
    }

    pub fn can_undo(self) -> bool {
        self.history.with(History::can_undo)
    }

    /// Among pre-filled labels this saves the others too, and choosing the only one accepts it.
    pub fn toggle_label(self, layer: Layer, label: LabelId) {
        let draft = self.suggestions.draft();
        match draft.filter(|_| layer == self.layer.get() && !layer.takes_one_label()) {
            Some(draft) => self.write(&[layer], draft.with_label_toggled(label, layer)),
            None => self.revise(layer, |answer| answer.with_label_toggled(label, layer)),
        }
    }

    /// Chooses "none applies" or "skipped" in the open layer, or takes that back.
    pub fn toggle_answer(self, choice: Answer) {
        self.revise(self.layer.get(), |now| {
            if *now == choice {
                Answer::NotSeen
            } else {
                choice
            }
        });
    }

    fn add_premise(self, premise: Premise) {
        self.revise(Layer::Arguments, |answer| answer.with_premise(premise));
    }

    /// The cell need not be the one showing, and the page may be closing.
    pub fn add_written_premise(self, key: CellKey, wording: &str) {
        if wording.is_empty() {
            return;
        }
        let revised = self.workspace.read(|project| {
            let premise = Premise::from_wording(&project.texts().get(key.text)?.content, wording);
            let before = project.answer(key)?;
            Some(before.with_premise(premise)).filter(|after| *after != before)
        });
        let Some(answer) = revised.flatten() else {
            return;
        };
        let is_undoable = self.annotator.try_get().flatten() == Some(key.annotator);
        let outcome = self.workspace.edit(|project, stamps| {
            let (mut history, mut forgotten) = (self.history.try_write(), History::default());
            let history =
                (history.as_deref_mut().filter(|_| is_undoable)).unwrap_or(&mut forgotten);
            Ok((
                (),
                history.annotate(project, &[key], &answer.into(), stamps)?,
            ))
        });
        if let Err(error) = outcome {
            self.notices.problem("The premise was not recorded.", error);
        }
    }

    pub fn remove_premise(self, premise: &Premise) {
        self.revise(Layer::Arguments, |answer| answer.without_premise(premise));
    }

    pub fn can_mark(self) -> bool {
        self.selection.span().is_some() && self.layers.read().contains(&Layer::Arguments)
    }

    pub fn mark_selection(self) {
        if let Some(span) = self.selection.span() {
            self.add_premise(Premise::Span(span));
            self.selection.finish();
            self.show(Layer::Arguments);
        }
    }

    pub fn add_topic(self, name: &str) {
        let topic = Label::new(Layer::Topics, name);
        match self
            .workspace
            .edit(|project, stamps| project.add_label(topic, stamps))
        {
            Ok(topic) => self.toggle_label(Layer::Topics, topic),
            Err(error) => self.notices.problem("The topic was not added.", error),
        }
    }

    /// Replaces whatever the cells of these layers hold, conflicts included.
    pub fn write(self, layers: &[Layer], answer: Answer) {
        let keys: Vec<_> = layers.iter().filter_map(|&layer| self.key(layer)).collect();
        keys.iter().for_each(|&key| self.suggestions.note_edit(key));
        let outcome = self.workspace.edit(|project, stamps| {
            let (assisted, own): (Vec<_>, Vec<_>) = (keys.into_iter())
                .partition(|&key| self.suggestions.would_assist(project, key, &answer));
            let (mut history, mut records) = (self.history.write(), Records::default());
            for (keys, suggestion_shown) in [(assisted, true), (own, false)] {
                let annotation = Annotation {
                    answer: answer.clone(),
                    suggestion_shown,
                };
                records.merge(history.annotate(project, &keys, &annotation, stamps)?);
            }
            Ok(((), records))
        });
        self.report("The answer was not recorded.", outcome);
    }

    /// Skips the layers that have no answer yet, and moves on.
    pub fn skip_text(self) {
        let mut layers = self.layers.get();
        layers.retain(|&layer| self.status(layer) == Status::NotSeen && self.is_due(layer));
        self.write(&layers, Answer::Skipped);
        self.go_to_unfinished();
    }

    pub fn remark(self) -> Remark {
        let read =
            |project: &Project| Some(project.remark(self.workspace.text()?, self.annotator.get()?));
        self.workspace.read(read).flatten().unwrap_or_default()
    }

    pub fn revise_remark(self, revise: impl FnOnce(&mut Remark)) {
        let (Some(text), Some(person)) = (self.workspace.text(), self.annotator.get()) else {
            return;
        };
        let mut remark = self.remark();
        revise(&mut remark);
        let outcome = (self.workspace)
            .edit(|project, stamps| Ok(((), project.set_remark(text, person, remark, stamps)?)));
        self.report("The note was not recorded.", outcome);
    }

    pub fn toggle_unsure(self) {
        self.revise_remark(|remark| remark.unsure = !remark.unsure);
    }

    pub fn undo(self) {
        if !self.can_undo() {
            return;
        }
        let outcome = self
            .workspace
            .edit(|p, stamps| self.history.write().undo(p, stamps));
        if let Some(Some(key)) = self.report("Nothing was undone.", outcome) {
            self.go_to(key);
        }
    }

    pub fn go_to(self, key: CellKey) {
        if !key.is_agreed() {
            self.workspace.select_annotator(Some(key.annotator));
        }
        self.workspace.select_text(key.text);
        self.show(key.layer);
    }

    pub fn next_layer(self) -> Option<Layer> {
        let open = self.layer.get();
        self.layers
            .get()
            .into_iter()
            .find(|&layer| layer > open && self.is_due(layer))
    }

    /// Opens the next layer, or after the last one the next unfinished text. On the way it accepts
    /// a pre-filled answer, or stops to reveal a guess.
    pub fn advance(self) {
        if self.suggestions.reveals_next() {
            return self.suggestions.reveal();
        }
        if let Some(draft) = self.suggestions.draft() {
            self.write(&[self.layer.get()], draft);
        }
        match self.next_layer() {
            Some(layer) => self.show(layer),
            None => self.go_to_unfinished(),
        }
    }

    pub fn show(self, layer: Layer) {
        if self.layer.get() != layer && self.layers.read().contains(&layer) {
            self.layer.set(layer);
            self.selection.forget_cursor();
        }
    }

    /// Puts the focus where the open layer is worked on. In settling that is no field, where the
    /// keys that take an answer would be typed.
    pub fn focus_layer(self) {
        match self.settling {
            Some(_) if self.layer.get() != Layer::Arguments => focus(PANEL_ID),
            _ => self.focus_field(),
        }
    }

    pub fn focus_field(self) {
        let layer = self.layer.get();
        focus(match layer {
            _ if self.status(layer) == Status::Conflict => PANEL_ID,
            Layer::Sentiment => PANEL_ID,
            Layer::Arguments => TEXT_ID,
            Layer::Emotions | Layer::Topics | Layer::Values => FIND_ID,
        });
    }

    /// A conflict is shown instead, so that it is never overwritten unseen.
    fn revise(self, layer: Layer, revise: impl FnOnce(&Answer) -> Answer) {
        if !self.layers.read().contains(&layer) {
            return;
        }
        let Some(before) = self.answer(layer) else {
            return self.show(layer);
        };
        let after = revise(&before);
        if after != before {
            self.write(&[layer], after);
        }
    }

    /// Settling passes over the layers that need none.
    fn is_due(self, layer: Layer) -> bool {
        let (Some(settling), Some(text)) = (self.settling, self.workspace.text()) else {
            return true;
        };
        self.workspace
            .read(|project| settling.is_open(project, text, layer))
            == Some(true)
    }

    pub fn first_open_layer(self) -> Layer {
        let first = |status| {
            self.layers
                .get()
                .into_iter()
                .find(|&layer| self.status(layer) == status && self.is_due(layer))
        };
        first(Status::Conflict)
            .or_else(|| first(Status::NotSeen))
            .or_else(|| self.layers.read().first().copied())
            .unwrap_or(Layer::Values)
    }

    fn report<T>(self, headline: &str, outcome: Result<T, EditError>) -> Option<T> {
        self.notices.dismiss();
        outcome
            .inspect_err(|error| self.notices.problem(headline, error))
            .ok()
    }
}
