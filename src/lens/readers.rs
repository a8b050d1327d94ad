//! The engine's reading for Lens, and how far it is.

use std::rc::Rc;

use leptos::prelude::*;
use seat_core::{
    PassageId,
    reading::{self, Passage, Reader},
};
use seat_light::Backlog;
use seat_protocol::{Job, Progress, Stage};

use crate::{
    browser,
    engine::{Activity, Engine, Order, Outcome, Pace, Reading},
};

#[derive(Clone, Copy, Default)]
struct Lane {
    activity: Activity,
    /// Over all that is needed, of which the engine has only the next part.
    progress: RwSignal<Option<Reading>>,
    pace: StoredValue<Pace>,
}

#[derive(Clone, Copy)]
pub(super) struct Readers {
    engine: Engine,
    minilm: Lane,
    llama: Lane,
}

impl Readers {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            minilm: Lane::default(),
            llama: Lane::default(),
        }
    }

    pub fn activity(self, reader: Reader) -> Activity {
        self.lane(reader).activity
    }

    /// `None` if there is nothing to read.
    pub fn progress(self, reader: Reader) -> Option<Reading> {
        self.lane(reader).progress.get()
    }

    /// Llama waits for MiniLM, and so stops with it.
    pub fn is_reading(self, reader: Reader) -> bool {
        let works = |reader| self.activity(reader).failure().is_none();
        self.lane(reader).progress.read().is_some() && works(reader) && works(Reader::MiniLm)
    }

    /// After a failure it reads nothing until it is stopped, so a missing model is fetched once.
    pub fn read(
        self,
        reader: Reader,
        passages: Vec<(PassageId, Passage)>,
        take: impl Fn(Vec<reading::Reading>) + 'static,
    ) {
        let activity = self.activity(reader);
        if activity.failure().is_none() {
            let left = |Reading { progress, .. }| (progress.total - progress.done) as usize;
            let following = self
                .progress(reader)
                .map_or(0, left)
                .saturating_sub(passages.len());
            let passages = passages.into_iter().map(|(_, passage)| passage).collect();
            self.engine.add(Order {
                job: Job::Read { reader, passages },
                activity,
                done_before: 0,
                following,
                on_outcome: Rc::new(move |outcome| {
                    if let Outcome::Read(readings) = outcome {
                        take(readings);
                    }
                }),
            });
        }
    }

    /// Also forgets a failure.
    pub fn stop(self, reader: Reader) {
        self.engine.cancel(self.activity(reader));
    }

    pub fn advance(self, reader: Reader, Backlog { done, left }: Backlog) {
        let lane = self.lane(reader);
        let progress = Progress {
            stage: Stage::Reading,
            done: done as f64,
            total: (done + left) as f64,
        };
        let mut pace = lane.pace.write_value();
        let reading = pace.read(progress, browser::now());
        // The wait for the first readings includes loading the model.
        if done == 0 {
            *pace = Pace::default();
        }
        lane.progress.set(Some(reading).filter(|_| left > 0));
    }

    fn lane(self, reader: Reader) -> Lane {
        match reader {
            Reader::MiniLm => self.minilm,
            Reader::Llama => self.llama,
        }
    }
}
