//! Two annotators at a time, on the texts that both answered.

use std::collections::{BTreeMap, HashMap};

use seat_core::Layer;

use crate::{
    Estimate, Pair, Undefined,
    coefficients::Disagreement,
    ratings::Ratings,
    sums::{Sum, Sums, mean},
};

/// The pairs grow with the square of the annotators.
pub const MOST_PAIRED: usize = 100;

/// Stand for a word's two categories, in place of a label set.
const IN_PREMISE: &[usize] = &[0];
const OUTSIDE: &[usize] = &[];

pub struct Pairs<'a>(BTreeMap<[usize; 2], Overlap<'a>>);

struct Overlap<'a> {
    texts: usize,
    /// F1 is the first over the second.
    f1: [Sum; 2],
    /// Texts, or for arguments words.
    units: usize,
    differences: usize,
    /// How often each of the two chose each category.
    choices: HashMap<&'a [usize], [usize; 2]>,
}

impl<'a> Pairs<'a> {
    pub fn count(sums: &mut Sums, ratings: &'a Ratings) -> Result<Self, Undefined> {
        if ratings.annotators.len() > MOST_PAIRED {
            return Err(Undefined::TooManyAnnotators);
        }
        let mut pairs = BTreeMap::new();
        for (place, text) in ratings.texts.iter().enumerate() {
            for (index, second) in text.answers.iter().enumerate() {
                for first in &text.answers[..index] {
                    let pair = pairs.entry([first.annotator, second.annotator]);
                    let pair = pair.or_insert_with(|| Overlap::open(sums));
                    let marks = [&first.marks[..], &second.marks];
                    let terms = match ratings.layer {
                        Layer::Arguments => pair.add_words(marks, text.words),
                        _ => pair.add_labels(marks),
                    };
                    pair.texts += 1;
                    for (sum, term) in pair.f1.into_iter().zip(terms) {
                        sums.add(sum, place, term);
                    }
                }
            }
        }
        Ok(Self(pairs))
    }

    pub fn mean_f1(&self, totals: &[f64]) -> Result<f64, Undefined> {
        mean(self.0.values().map(|pair| pair.f1(totals)))
    }

    pub fn report(&self, totals: &[f64]) -> Vec<Pair> {
        let report = |(&people, pair): (_, &Overlap)| Pair {
            people,
            texts: pair.texts,
            f1: pair.f1(totals).map(Estimate::bare),
            cohen_kappa: pair.cohen_kappa().map(Estimate::bare),
        };
        self.0.iter().map(report).collect()
    }
}

impl<'a> Overlap<'a> {
    fn open(sums: &mut Sums) -> Self {
        Self {
            texts: 0,
            f1: [sums.open(), sums.open()],
            units: 0,
            differences: 0,
            choices: HashMap::new(),
        }
    }

    /// Gives the terms of text F1, which is 1 where both say that none applies.
    fn add_labels(&mut self, marks: [&'a [usize]; 2]) -> [f64; 2] {
        self.units += 1;
        self.differences += usize::from(marks[0] != marks[1]);
        for (person, labels) in marks.into_iter().enumerate() {
            self.choices.entry(labels).or_default()[person] += 1;
        }
        match matches_and_mentions(marks) {
            [_, 0] => [1.0, 1.0],
            [matches, mentions] => [matches as f64 / mentions as f64, 1.0],
        }
    }

    /// Gives the terms of span F1.
    fn add_words(&mut self, marks: [&[usize]; 2], words: usize) -> [f64; 2] {
        let [matches, mentions] = matches_and_mentions(marks);
        self.units += words;
        self.differences += mentions - matches;
        for (person, marked) in marks.into_iter().enumerate() {
            self.choices.entry(IN_PREMISE).or_default()[person] += marked.len();
            self.choices.entry(OUTSIDE).or_default()[person] += words - marked.len();
        }
        [matches as f64, mentions as f64]
    }

    fn f1(&self, totals: &[f64]) -> Result<f64, Undefined> {
        let [part, whole] = self.f1.map(|sum| totals[sum]);
        (whole > 0.0)
            .then(|| part / whole)
            .ok_or(Undefined::NoPremises)
    }

    fn cohen_kappa(&self) -> Result<f64, Undefined> {
        let units = self.units as u64;
        let by_chance: u64 = (self.choices.values())
            .map(|&[first, second]| first as u64 * second as u64)
            .sum();
        let observed = self.differences as u64 * units;
        Disagreement::new(observed as f64, (units * units - by_chance) as f64).coefficient()
    }
}

/// Both count a shared mark twice.
fn matches_and_mentions([first, second]: [&[usize]; 2]) -> [usize; 2] {
    let shared = (first.iter()).filter(|mark| second.binary_search(mark).is_ok());
    [2 * shared.count(), first.len() + second.len()]
}
