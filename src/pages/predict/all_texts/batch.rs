//! Asks for a whole project's predictions a chunk at a time, whichever page is in view.

use leptos::prelude::*;
use seat_agreement::frequencies::Predicted;
use seat_core::{AnnotatorId, Layer, TextId};
use seat_learn::{Answer, Error, Guesses, Query, Question};

use super::results::Results;
use crate::{
    lens::LensClient,
    state::{Navigation, Workspace, app_wide},
};

/// Every reading sharpens the model, so a pass during which texts were read is followed by another.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    AsMiniLmReads,
    AsLlamaReads,
    AfterReading,
}

#[derive(Clone, Copy, PartialEq)]
struct Cursor {
    pass: Pass,
    chunk: usize,
    saw_reading: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Running,
    Finished,
    Stopped,
    Failed(Error),
}

#[derive(Clone, Copy)]
pub struct Batch {
    /// Of the latest run.
    pub query: Memo<Option<Query>>,
    /// How many have been started.
    pub runs: RwSignal<usize>,
    pub state: RwSignal<State>,
    /// The project was edited after the run began.
    pub is_outdated: RwSignal<bool>,
    results: RwSignal<Option<Results>>,
    cursor: RwSignal<Cursor>,
}

impl Cursor {
    fn start(pass: Pass) -> Self {
        Self {
            pass,
            chunk: 0,
            saw_reading: false,
        }
    }

    /// Whether this pass has what it wants of a chunk of `asked` texts, though reading goes on.
    fn is_content(self, guesses: &Guesses, asked: usize) -> bool {
        guesses.texts.len() == asked
            && match self.pass {
                Pass::AsMiniLmReads => true,
                Pass::AsLlamaReads => guesses.texts.iter().all(|(_, guess)| guess.used_llama),
                Pass::AfterReading => false,
            }
    }

    fn next(self, chunks: usize, is_pending: bool) -> Option<Self> {
        let (chunk, saw_reading) = (self.chunk + 1, self.saw_reading || is_pending);
        match self.pass {
            _ if chunk < chunks => Some(Self {
                chunk,
                saw_reading,
                ..self
            }),
            _ if !saw_reading => None,
            Pass::AsMiniLmReads => Some(Self::start(Pass::AsLlamaReads)),
            _ => Some(Self::start(Pass::AfterReading)),
        }
    }
}

impl Batch {
    pub fn get() -> Self {
        app_wide(|| {
            let results = RwSignal::new(None::<Results>);
            let batch = Self {
                query: Memo::new(move |_| Some(results.read().as_ref()?.query)),
                runs: RwSignal::new(0),
                state: RwSignal::new(State::Stopped),
                is_outdated: RwSignal::new(false),
                results,
                cursor: RwSignal::new(Cursor::start(Pass::AsMiniLmReads)),
            };
            batch.collect_answers();
            batch.follow_project();
            batch
        })
    }

    pub fn start(self, query: Query, people: Vec<AnnotatorId>, texts: Vec<TextId>) {
        self.results.set(Some(Results::new(query, people, texts)));
        self.cursor.set(Cursor::start(Pass::AsMiniLmReads));
        self.runs.update(|runs| *runs += 1);
        self.is_outdated.set(false);
        self.state.set(State::Running);
    }

    pub fn is_running(self) -> bool {
        self.state.get() == State::Running
    }

    pub fn read<T>(self, read: impl FnOnce(&Results) -> T) -> Option<T> {
        self.results.read().as_ref().map(read)
    }

    /// The latest run's choices, if it was of this layer and came to its end.
    pub fn finished(self, layer: Layer) -> Option<Predicted> {
        let is_of_use = self.state.get() == State::Finished && self.query.get()?.layer == layer;
        is_of_use.then(|| self.read(Results::chosen))?
    }

    fn collect_answers(self) {
        let lens = LensClient::get();
        let chunk = Memo::new(move |_| {
            let chunk = self.is_running().then(|| self.cursor.get().chunk)?;
            self.read(|results| results.chunk(chunk))
        });
        let asked = lens.ask(move || {
            chunk
                .get()
                .map(|(query, texts)| (query, Question::Guesses { texts }))
        });
        Effect::new(move || {
            let (cursor, Some((_, texts))) = (self.cursor.get(), chunk.get()) else {
                return;
            };
            let is_pending = asked.is_pending();
            let is_done = match asked.answer().as_ref().map(|answer| answer.as_deref()) {
                Some(Ok(Answer::Guesses(guesses))) => {
                    self.results.update(|results| {
                        results
                            .iter_mut()
                            .for_each(|results| results.keep(cursor.chunk, guesses))
                    });
                    !is_pending || cursor.is_content(guesses, texts.len())
                }
                // A person who has been removed gets no rows.
                Some(Err(Error::Missing)) => true,
                Some(Err(error)) => return self.state.set(State::Failed(*error)),
                _ => false,
            };
            if is_done {
                match untrack(|| self.read(|results| cursor.next(results.chunks(), is_pending)))
                    .flatten()
                {
                    Some(next) => self.cursor.set(next),
                    None => self.state.set(State::Finished),
                }
            }
        });
    }

    fn follow_project(self) {
        let (workspace, navigation) = (Workspace::get(), Navigation::get());
        let project = Memo::new(move |_| navigation.place().project);
        Effect::new(move || {
            project.track();
            self.state.set(State::Stopped);
            self.results.set(None);
        });
        Effect::new(move || {
            workspace.read(|_| self.is_outdated.set(true));
        });
    }
}
