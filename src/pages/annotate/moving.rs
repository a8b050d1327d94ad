//! Going from text to text, among the person's own or the disputed ones.

use leptos::prelude::*;
use seat_core::{Project, TextId};

use super::desk::Desk;

impl Desk {
    /// The current text's index, and the number of texts. A text outside the queue, reached by a
    /// link, counts among all.
    pub fn position(self) -> (usize, usize) {
        let among_all = |project: &Project| {
            let index = self
                .workspace
                .text()
                .and_then(|text| project.texts().index_of(text));
            (index.unwrap_or(0), project.texts().len())
        };
        match self.place_in_queue() {
            Some(place) => (place, self.queue.read().len()),
            None => self.workspace.read(among_all).unwrap_or_default(),
        }
    }

    pub fn step(self, by: isize) {
        let index = self.position().0.checked_add_signed(by);
        let text = self.workspace.read(|project| match self.place_in_queue() {
            Some(_) => self.queue.read().get(index?).copied(),
            None => project.texts().id_at(index?),
        });
        match (text.flatten(), self.settling) {
            (Some(text), Some(_)) => self.open(text),
            (Some(text), None) => self.workspace.select_text(text),
            (None, _) => {}
        }
    }

    pub fn go_to_unfinished(self) {
        let next = match self.settling {
            Some(settling) => (self.workspace)
                .read(|project| settling.next_open(project, self.workspace.text()))
                .flatten(),
            None => self.order.next_unfinished(),
        };
        let (headline, advice) = match (next, self.settling) {
            (Some(next), _) => return self.open(next),
            (None, Some(_)) => (
                "Everything is settled.",
                "Export the answers on the Projects page.",
            ),
            _ if self.workspace.read(Project::is_share) == Some(true) => {
                ("Every text is finished.", "Now choose “Send my work back”.")
            }
            _ => (
                "Every text is finished.",
                "The Predict page now has all your answers to learn from.",
            ),
        };
        self.notices.report(headline, vec![advice.to_owned()]);
    }

    /// Goes to the first text that needs work, or else to the first.
    pub fn start(self) {
        let text = self.workspace.read(|project| {
            let unfinished = match self.settling {
                Some(settling) => settling.next_open(project, None),
                None => project.next_unfinished(self.workspace.annotator()?, None),
            };
            let first = self
                .queue
                .read()
                .iter()
                .copied()
                .find(|&text| project.texts().get(text).is_some());
            unfinished.or(first).or_else(|| project.texts().id_at(0))
        });
        if let Some(text) = text.flatten() {
            self.open(text);
        }
    }

    pub fn open(self, text: TextId) {
        self.workspace.select_text(text);
        self.show(self.first_open_layer());
    }

    fn place_in_queue(self) -> Option<usize> {
        let current = self.workspace.text()?;
        self.queue.read().iter().position(|&text| text == current)
    }
}
