//! The baselines' guesses, worked out between other questions once their readings are all in.

use std::collections::VecDeque;

use seat_core::{AnnotatorId, reading::Reader};
use seat_learn::{Focus, Guessed, Lens, Query, Question, Step, Work};
use seat_study::Baseline;

type Key = (Baseline, Query);

#[derive(Default)]
pub struct Baselines {
    done: Vec<(Key, Guessed)>,
    /// Their readings are in.
    waiting: VecDeque<Key>,
    under_way: Option<(Key, Work<Guessed>)>,
}

impl Baselines {
    pub fn plan(&mut self, lens: &Lens, wanted: &[Key]) {
        self.waiting.clear();
        self.under_way.take_if(|(key, _)| !wanted.contains(key));
        for key in wanted {
            let is_begun = self.find(key).is_some()
                || self.waiting.contains(key)
                || (self.under_way.as_ref()).is_some_and(|(other, _)| other == key);
            if !is_begun && key.0 != Baseline::BaseRate && is_read(lens, &key.1) {
                self.waiting.push_back(*key);
            }
        }
    }

    pub fn has_work(&self) -> bool {
        self.under_way.is_some() || !self.waiting.is_empty()
    }

    /// Says whether that finished a baseline for everyone.
    pub fn step(&mut self, lens: &mut Lens) -> bool {
        let Some((key, mut work)) = self.under_way.take() else {
            let next = self.waiting.pop_front();
            self.under_way = next.and_then(|key| Some((key, key.0.guess(lens, &key.1).ok()?)));
            return false;
        };
        match work.step() {
            Step::Going(_) => self.under_way = Some((key, work)),
            Step::Done(guessed) => self.done.push((key, guessed)),
        }
        self.under_way.is_none() && self.waiting.front().is_none_or(|next| next.0 != key.0)
    }

    /// Nothing until it is done for everyone. The base rate takes no time, so it is always there.
    pub fn guessed(
        &mut self,
        lens: &mut Lens,
        baseline: Baseline,
        queries: &[Query],
    ) -> Option<Vec<(AnnotatorId, Guessed)>> {
        let guessed = |query: &Query| {
            let key = (baseline, *query);
            if baseline == Baseline::BaseRate && self.find(&key).is_none() {
                (self.done).push((key, baseline.guess(lens, query).ok()?.finish()));
            }
            Some((query.annotator, self.find(&key)?.clone()))
        };
        queries.iter().map(guessed).collect()
    }

    fn find(&self, key: &Key) -> Option<&Guessed> {
        let (_, guessed) = self.done.iter().find(|(other, _)| other == key)?;
        Some(guessed)
    }
}

fn is_read(lens: &Lens, query: &Query) -> bool {
    let focus = Focus {
        layers: vec![query.layer],
        annotators: vec![query.annotator],
        ..Focus::default()
    };
    (Reader::ALL.into_iter())
        .filter(|&reader| seat_light::depends_on(query, &Question::Evaluation, reader))
        .all(|reader| lens.unread(reader, &focus).is_empty())
}
