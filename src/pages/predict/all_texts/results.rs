//! The predictions for a whole project. They are kept in memory, apart from people's labels.

use std::ops::Range;

use seat_agreement::frequencies::Predicted;
use seat_core::{AnnotatorId, LabelId, TextId};
use seat_learn::{Guess, Guesses, Query};

/// Few enough for rows to stream in, and for a message to be parsed between two frames.
const TEXTS_IN_CHUNK: usize = 500;

pub struct Results {
    /// The same for everyone, but for its annotator.
    pub query: Query,
    pub people: Vec<AnnotatorId>,
    pub texts: Vec<TextId>,
    /// What each guess's probabilities are of.
    pub labels: Vec<LabelId>,
    /// For each text, everyone's.
    guesses: Vec<Option<Guess>>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub text: TextId,
    pub person: AnnotatorId,
    pub guess: &'a Guess,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Coverage {
    pub total: usize,
    pub predicted: usize,
    pub with_llama: usize,
    pub general: usize,
}

impl Results {
    pub fn new(query: Query, people: Vec<AnnotatorId>, texts: Vec<TextId>) -> Self {
        Self {
            query,
            guesses: vec![None; people.len() * texts.len()],
            people,
            texts,
            labels: Vec::new(),
        }
    }

    pub fn query_for(&self, annotator: AnnotatorId) -> Query {
        Query {
            annotator,
            ..self.query
        }
    }

    pub fn chunks(&self) -> usize {
        self.people.len() * self.texts.len().div_ceil(TEXTS_IN_CHUNK)
    }

    /// What to ask for a chunk.
    pub fn chunk(&self, chunk: usize) -> (Query, Vec<TextId>) {
        let (person, texts) = self.places(chunk);
        (
            self.query_for(self.people[person]),
            self.texts[texts].to_vec(),
        )
    }

    pub fn keep(&mut self, chunk: usize, answer: &Guesses) {
        let (person, texts) = self.places(chunk);
        let mut answers = answer.texts.iter().peekable();
        for place in texts {
            let answer = answers.next_if(|(text, _)| *text == self.texts[place]);
            self.guesses[place * self.people.len() + person] =
                answer.map(|(_, guess)| guess.clone());
        }
        self.labels.clone_from(&answer.labels);
    }

    pub fn row(&self, index: usize) -> Option<Row<'_>> {
        Some(Row {
            guess: self.guesses.get(index)?.as_ref()?,
            text: self.texts[index / self.people.len()],
            person: self.people[index % self.people.len()],
        })
    }

    /// With their indexes.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Row<'_>)> {
        (0..self.guesses.len()).filter_map(|index| Some((index, self.row(index)?)))
    }

    pub fn probability(&self, guess: &Guess, label: LabelId) -> f32 {
        let mut pairs = self.labels.iter().zip(&guess.probabilities);
        pairs
            .find(|(one, _)| **one == label)
            .map_or(0.0, |(_, &probability)| probability)
    }

    pub fn chosen(&self) -> Predicted {
        let place = |label| self.labels.iter().position(|one| one == label);
        let of_person = |(first, &person)| {
            let guesses = self.guesses.iter().skip(first).step_by(self.people.len());
            let places = guesses
                .map(|guess| Some(guess.as_ref()?.chosen.iter().filter_map(place).collect()));
            (person, places.collect())
        };
        Predicted {
            labels: self.labels.clone(),
            texts: self.texts.clone(),
            people: self.people.iter().enumerate().map(of_person).collect(),
        }
    }

    pub fn coverage(&self) -> Coverage {
        let count = |test: fn(&&Guess) -> bool| self.guesses.iter().flatten().filter(test).count();
        Coverage {
            total: self.guesses.len(),
            predicted: count(|_| true),
            with_llama: count(|guess| guess.used_llama),
            general: count(|guess| guess.learned_from == 0),
        }
    }

    /// One person's chunks come together, so that their model is fitted once for all.
    fn places(&self, chunk: usize) -> (usize, Range<usize>) {
        let per_person = self.texts.len().div_ceil(TEXTS_IN_CHUNK);
        let start = chunk % per_person * TEXTS_IN_CHUNK;
        (
            chunk / per_person,
            start..self.texts.len().min(start + TEXTS_IN_CHUNK),
        )
    }
}
