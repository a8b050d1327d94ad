//! Fleiss' κ and Krippendorff's α. Both are 1 − observed / expected disagreement.
//!
//! A unit is a text, or for arguments a word. With m answers on a unit, κ weighs each by 1 / m and
//! each pair by 1 / m(m − 1), so that units count alike: Gwet's form, which is Fleiss' own where m
//! is constant. α weighs them by 1 and by 1 / (m − 1), so that answers count alike.

use std::collections::{BTreeMap, HashMap};

use crate::{
    Undefined,
    ratings::{RatedText, Ratings, tally},
    sums::{Sum, Sums, mean},
};

#[derive(Clone, Copy)]
pub struct Disagreement {
    observed: f64,
    expected: f64,
}

impl Disagreement {
    pub fn new(observed: f64, expected: f64) -> Self {
        Self { observed, expected }
    }

    /// Callers work `expected` out from whole numbers, or else exactly, so that 0 is 0.
    pub fn coefficient(self) -> Result<f64, Undefined> {
        if self.expected > 0.0 {
            Ok(1.0 - self.observed / self.expected)
        } else {
            Err(Undefined::NoVariation)
        }
    }
}

/// One count, as κ weighs it and as α does.
#[derive(Clone, Copy)]
struct Weighed {
    kappa: Sum,
    alpha: Sum,
}

impl Weighed {
    fn open(sums: &mut Sums) -> Self {
        Self {
            kappa: sums.open(),
            alpha: sums.open(),
        }
    }

    fn add(self, sums: &mut Sums, text: usize, count: f64, raters: usize) {
        sums.add(self.kappa, text, count / raters as f64);
        sums.add(self.alpha, text, count);
    }
}

/// One category, against all others.
#[derive(Clone, Copy)]
pub struct Category {
    /// Shared with the other categories.
    answers: Weighed,
    chosen: Weighed,
    /// Pairs of answers on one unit, of which one is this category.
    splits: Weighed,
}

impl Category {
    fn open(sums: &mut Sums, answers: Weighed) -> Self {
        Self {
            answers,
            chosen: Weighed::open(sums),
            splits: Weighed::open(sums),
        }
    }

    fn add_unit(self, sums: &mut Sums, text: usize, votes: usize, raters: usize) {
        let splits = (votes * (raters - votes)) as f64 / (raters - 1) as f64;
        self.chosen.add(sums, text, votes as f64, raters);
        self.splits.add(sums, text, splits, raters);
    }

    pub fn prevalence(self, totals: &[f64]) -> f64 {
        totals[self.chosen.alpha] / totals[self.answers.alpha]
    }

    pub fn kappa(self, totals: &[f64]) -> Disagreement {
        if self.alpha(totals).expected == 0.0 {
            return Disagreement::new(0.0, 0.0);
        }
        let (all, chosen) = (totals[self.answers.kappa], totals[self.chosen.kappa]);
        Disagreement::new(totals[self.splits.kappa], chosen * (all - chosen) / all)
    }

    pub fn alpha(self, totals: &[f64]) -> Disagreement {
        let (all, chosen) = (totals[self.answers.alpha], totals[self.chosen.alpha]);
        let observed = totals[self.splits.alpha] * (all - 1.0);
        Disagreement::new(observed, chosen * (all - chosen))
    }
}

/// Those in use, each with the place of its label. Pooling their disagreements gives the nominal
/// coefficient where an answer is one category, and that with Hamming distance where it is a set.
pub struct Categories(pub Vec<(usize, Category)>);

impl Categories {
    pub fn of_labels(sums: &mut Sums, texts: &[RatedText]) -> Self {
        Self::count(sums, texts, |_| 1, RatedText::votes)
    }

    /// Each different set of labels is a category of its own.
    pub fn of_whole_answers<'a>(sums: &mut Sums, texts: &'a [RatedText]) -> Self {
        let mut places = HashMap::new();
        let votes = |text: &'a RatedText| {
            tally(text.answers.iter().map(|rating| {
                let next = places.len();
                *places.entry(&rating.marks).or_insert(next)
            }))
        };
        Self::count(sums, texts, |_| 1, votes)
    }

    /// The one category of words that are in a premise.
    pub fn of_words(sums: &mut Sums, texts: &[RatedText]) -> Self {
        let votes = |text: &RatedText| text.votes().iter().map(|&(_, votes)| (0, votes)).collect();
        Self::count(sums, texts, |text| text.words, votes)
    }

    fn count<'a>(
        sums: &mut Sums,
        texts: &'a [RatedText],
        units: fn(&RatedText) -> usize,
        mut votes: impl FnMut(&'a RatedText) -> Vec<(usize, usize)>,
    ) -> Self {
        let answers = Weighed::open(sums);
        let mut categories = BTreeMap::new();
        for (place, text) in texts.iter().enumerate() {
            let raters = text.answers.len();
            answers.add(sums, place, (units(text) * raters) as f64, raters);
            for (key, votes) in votes(text) {
                let category = categories.entry(key);
                let category = category.or_insert_with(|| Category::open(sums, answers));
                category.add_unit(sums, place, votes, raters);
            }
        }
        Self(categories.into_iter().collect())
    }

    pub fn pooled(&self, of: impl Fn(Category) -> Disagreement) -> Result<f64, Undefined> {
        let add = |a: Disagreement, b: Disagreement| {
            Disagreement::new(a.observed + b.observed, a.expected + b.expected)
        };
        let all = self.0.iter().map(|&(_, category)| of(category));
        all.fold(Disagreement::new(0.0, 0.0), add).coefficient()
    }

    pub fn mean_kappa(&self, totals: &[f64]) -> Result<f64, Undefined> {
        mean(
            self.0
                .iter()
                .map(|(_, one)| one.kappa(totals).coefficient()),
        )
    }
}

const POINTS: usize = 5;

/// Krippendorff's coincidence matrix of the points of the scale.
pub struct Scale([[Sum; POINTS]; POINTS]);

impl Scale {
    /// "None applies" is no point of the scale, so here it is missing.
    pub fn count(sums: &mut Sums, ratings: &Ratings) -> Result<Self, Undefined> {
        let matrix = [(); POINTS].map(|()| [(); POINTS].map(|()| sums.open()));
        for (place, text) in ratings.texts.iter().enumerate() {
            let points = (text.votes().into_iter())
                .map(|(label, votes)| Some((ratings.ranks[label]?, votes)))
                .collect::<Option<Vec<_>>>()
                .ok_or(Undefined::NoScale)?;
            let raters: usize = points.iter().map(|&(_, votes)| votes).sum();
            for &(row, ours) in points.iter().filter(|_| raters > 1) {
                for &(column, theirs) in &points {
                    let pairs = ours * (theirs - usize::from(row == column));
                    let term = pairs as f64 / (raters - 1) as f64;
                    sums.add(matrix[row][column], place, term);
                }
            }
        }
        Ok(Self(matrix))
    }

    /// The distance between two points is the squared difference of their mean ranks.
    pub fn alpha(&self, totals: &[f64]) -> Result<f64, Undefined> {
        let counts = (self.0).map(|row| row.iter().map(|&sum| totals[sum]).sum::<f64>());
        let rank = |point: usize| counts[..point].iter().sum::<f64>() + counts[point] / 2.0;
        let (mut observed, mut expected) = (0.0, 0.0);
        for (row, sums) in self.0.iter().enumerate() {
            for (column, &sum) in sums.iter().enumerate() {
                let distance = (rank(row) - rank(column)).powi(2);
                observed += distance * totals[sum];
                expected += distance * counts[row] * counts[column];
            }
        }
        let answers: f64 = counts.iter().sum();
        Disagreement::new(observed * (answers - 1.0), expected).coefficient()
    }
}
