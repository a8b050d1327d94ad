//! Long answers come in steps, so that a front end can show progress and put a quick one first.

use std::collections::VecDeque;

pub enum Step<T> {
    /// With the fraction that is done.
    Going(f64),
    Done(T),
}

/// It holds all that it needs, so later edits neither disturb it nor reach it. A step fits at
/// most one model.
pub struct Work<T>(Box<dyn FnMut() -> Step<T>>);

impl<T: 'static> Work<T> {
    pub fn ready(result: T) -> Self {
        let mut result = Some(result);
        Self(Box::new(move || {
            Step::Done(result.take().expect("finished work takes no steps"))
        }))
    }

    /// Finishes one after the other, and drops each when it is done.
    pub fn in_turn(works: Vec<Self>) -> Work<Vec<T>> {
        let total = works.len() as f64;
        let (mut waiting, mut done) = (VecDeque::from(works), Vec::new());
        Work(Box::new(move || {
            let fraction = match waiting.front_mut().map(Self::step) {
                None => return Step::Done(std::mem::take(&mut done)),
                Some(Step::Going(fraction)) => fraction,
                Some(Step::Done(result)) => {
                    waiting.pop_front();
                    done.push(result);
                    0.0
                }
            };
            Step::Going((done.len() as f64 + fraction) / total)
        }))
    }

    /// Calls `part` for each of `0..parts`, a step each, and then `join` on the results.
    pub fn in_parts<Part: 'static>(
        parts: usize,
        mut part: impl FnMut(usize) -> Part + 'static,
        mut join: impl FnMut(Vec<Part>) -> T + 'static,
    ) -> Self {
        let mut done = Vec::new();
        Self(Box::new(move || {
            if done.len() < parts {
                done.push(part(done.len()));
            }
            if done.len() < parts {
                Step::Going(done.len() as f64 / parts as f64)
            } else {
                Step::Done(join(std::mem::take(&mut done)))
            }
        }))
    }

    /// Must not be called again after `Done`.
    pub fn step(&mut self) -> Step<T> {
        self.0()
    }

    pub fn finish(mut self) -> T {
        loop {
            if let Step::Done(result) = self.step() {
                return result;
            }
        }
    }

    pub fn map<U>(mut self, mut change: impl FnMut(T) -> U + 'static) -> Work<U> {
        Work(Box::new(move || match self.step() {
            Step::Going(fraction) => Step::Going(fraction),
            Step::Done(result) => Step::Done(change(result)),
        }))
    }
}
