//! What one reader has been told to read.
//!
//! The engine takes its newest order first. So whatever has become urgent is ordered on top of
//! the rest, and nothing under way, least of all the loading of a model, is cancelled for it.

use std::collections::HashSet;

use seat_core::{
    PassageId,
    reading::{Reader, Reading},
};
use seat_light::{Backlog, Event};
use seat_scope::send;

use crate::needs::Needs;

pub struct Orders {
    reader: Reader,
    /// With the engine.
    ordered: HashSet<PassageId>,
    /// Those of them that were put first.
    rushed: HashSet<PassageId>,
    /// Those of them that belong to the project, and so to its cache.
    storable: HashSet<PassageId>,
    /// What the backlog counts.
    wanted: HashSet<PassageId>,
    backlog: Backlog,
}

impl Orders {
    pub fn new(reader: Reader) -> Self {
        Self {
            reader,
            ordered: HashSet::new(),
            rushed: HashSet::new(),
            storable: HashSet::new(),
            wanted: HashSet::new(),
            backlog: Backlog::default(),
        }
    }

    pub fn has_backlog(&self) -> bool {
        !self.wanted.is_empty()
    }

    pub fn is_engine_idle(&self) -> bool {
        self.ordered.is_empty()
    }

    /// Takes stock, and orders the next passages unless the reader has to wait its turn.
    pub fn plan(&mut self, needs: Needs, may_order: bool) {
        self.wanted = needs.unread.iter().map(|&(id, _)| id).collect();
        self.report(0);
        if !self.ordered.is_empty() && self.ordered.is_disjoint(&self.wanted) {
            self.forget();
            send(&Event::StopReading(self.reader));
        }
        let is_in_sight = |id: &PassageId| needs.in_sight.contains(id);
        let is_due = |id: &PassageId| !self.ordered.contains(id) || is_in_sight(id);
        let passages: Vec<_> = (needs.unread.into_iter())
            .filter(|(id, _)| !(is_in_sight(id) && self.rushed.contains(id)))
            .take_while(|(id, _)| may_order && is_due(id))
            .take(self.at_once())
            .collect();
        if !passages.is_empty() {
            let ids = || passages.iter().map(|&(id, _)| id);
            self.ordered.extend(ids());
            self.rushed.extend(ids().filter(is_in_sight));
            (self.storable).extend(ids().filter(|id| !needs.typed.contains(id)));
            let reader = self.reader;
            send(&Event::Read { reader, passages });
        }
    }

    /// Returns those that are worth caching.
    pub fn receive(&mut self, readings: &[Reading]) -> Vec<Reading> {
        let (mut done, mut storable) = (0, Vec::new());
        for reading in readings {
            self.ordered.remove(&reading.passage);
            self.rushed.remove(&reading.passage);
            done += usize::from(self.wanted.remove(&reading.passage));
            if self.storable.remove(&reading.passage) {
                storable.push(reading.clone());
            }
        }
        self.report(done);
        storable
    }

    /// For when the engine no longer has its orders.
    pub fn forget(&mut self) {
        self.ordered.clear();
        self.rushed.clear();
        self.backlog.done = 0;
    }

    /// A text may be removed while it is being read.
    pub fn store_only(&mut self, in_use: &HashSet<PassageId>) {
        self.storable.retain(|passage| in_use.contains(passage));
    }

    /// Some seconds' work: the page passes each order on, and the engine waits between two.
    fn at_once(&self) -> usize {
        match self.reader {
            Reader::MiniLm => 512,
            Reader::Llama => 96,
        }
    }

    fn report(&mut self, newly_done: usize) {
        let backlog = match self.wanted.len() {
            0 => Backlog::default(),
            left => Backlog {
                done: self.backlog.done + newly_done,
                left,
            },
        };
        if std::mem::replace(&mut self.backlog, backlog) != backlog {
            let reader = self.reader;
            send(&Event::Backlog { reader, backlog });
        }
    }
}
