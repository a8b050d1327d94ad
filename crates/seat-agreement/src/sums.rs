//! Sums across texts, and the bootstrap of formulas over them.

use std::collections::{BTreeMap, HashMap};

use seat_core::{
    MAX_TEXTS,
    scoring::{FEWEST_TEXTS_TO_JUDGE, Interval},
};

use crate::{Estimate, Figure, Undefined};

pub const RESAMPLES: usize = 1_000;
/// Resamples that share one pass over the terms, in the processor's vector registers.
const LANES: usize = 20;
/// If more resamples than this leave a figure undefined, the rest would misstate its interval.
const MOST_UNDEFINED: usize = RESAMPLES / 20;
const SEED: u64 = 0;

/// How often each lane drew a text, or any of a group. A lane draws as many times as there are texts.
type Draws = [u16; LANES.next_multiple_of(8)];
const _: () = assert!(MAX_TEXTS <= u16::MAX as usize);

/// A place in the totals.
pub type Sum = usize;

pub type Formula<'a> = Box<dyn Fn(&[f64]) -> Result<f64, Undefined> + 'a>;

/// For each sum, what each text adds to it. Most texts add nothing to most sums.
#[derive(Default)]
pub struct Sums(Vec<Vec<(usize, f64)>>);

impl Sums {
    pub fn open(&mut self) -> Sum {
        self.0.push(Vec::new());
        self.0.len() - 1
    }

    pub fn add(&mut self, sum: Sum, text: usize, term: f64) {
        match self.0[sum].last_mut() {
            Some((last, so_far)) if *last == text => *so_far += term,
            _ if term == 0.0 => {}
            _ => self.0[sum].push((text, term)),
        }
    }

    pub fn totals(&self) -> Vec<f64> {
        let total = |terms: &Vec<_>| terms.iter().map(|&(_, term)| term).sum::<f64>();
        self.0.iter().map(total).collect()
    }

    /// Each formula's value, with its 95% percentile interval over resamples of the texts.
    pub fn estimate(&self, texts: usize, formulas: &[Formula]) -> Vec<Figure> {
        let mut resampled = vec![Vec::new(); formulas.len()];
        if (FEWEST_TEXTS_TO_JUDGE..=MAX_TEXTS).contains(&texts) {
            self.resample(texts, |totals| {
                for (formula, values) in formulas.iter().zip(&mut resampled) {
                    values.extend(formula(totals));
                }
            });
        }
        let totals = self.totals();
        let estimate = |(formula, values): (&Formula, _)| {
            Ok(Estimate {
                value: formula(&totals)?,
                interval: interval(values),
            })
        };
        formulas.iter().zip(resampled).map(estimate).collect()
    }

    fn resample(&self, texts: usize, mut take: impl FnMut(&[f64])) {
        let mut random = fastrand::Rng::with_seed(SEED);
        let mut totals = [(); LANES].map(|()| vec![0.0; self.0.len()]);
        let Grouped { groups, sums } = self.grouped();
        for _ in 0..RESAMPLES / LANES {
            let mut draws = vec![Draws::default(); texts];
            for lane in (0..texts).flat_map(|_| 0..LANES) {
                // Drawing `usize` would give one interval in the browser and another in a shell.
                draws[random.u32(..texts as u32) as usize][lane] += 1;
            }
            let drawn = Vec::from_iter(groups.iter().map(|group| add_up(group, &draws)));
            for (sum, terms) in sums.iter().enumerate() {
                for (totals, total) in totals.iter_mut().zip(weigh(terms, &drawn)) {
                    totals[sum] = total;
                }
            }
            totals.iter().for_each(|totals| take(totals));
        }
    }

    fn grouped(&self) -> Grouped {
        let mut places = HashMap::new();
        let sums = Vec::from_iter(self.0.iter().map(|terms| {
            let mut by_term = BTreeMap::<u64, Vec<usize>>::new();
            for &(text, term) in terms {
                by_term.entry(term.to_bits()).or_default().push(text);
            }
            Vec::from_iter(by_term.into_iter().map(|(term, texts)| {
                let next = places.len();
                (*places.entry(texts).or_insert(next), f64::from_bits(term))
            }))
        }));
        let mut groups = vec![Vec::new(); places.len()];
        for (texts, place) in places {
            groups[place] = texts;
        }
        Grouped { groups, sums }
    }
}

/// A sum has few different terms, and many sums give one term to the same texts. So a resample
/// mostly counts the draws of such groups, in whole numbers.
struct Grouped {
    groups: Vec<Vec<usize>>,
    /// For each sum, what each text of a group adds to it.
    sums: Vec<Vec<(usize, f64)>>,
}

fn add_up(group: &[usize], draws: &[Draws]) -> Draws {
    let mut lanes = Draws::default();
    for &text in group {
        for (total, times) in lanes.iter_mut().zip(&draws[text]) {
            *total += times;
        }
    }
    lanes
}

fn weigh(terms: &[(usize, f64)], drawn: &[Draws]) -> [f64; LANES] {
    let mut lanes = [0.0; LANES];
    for &(group, term) in terms {
        for (total, &times) in lanes.iter_mut().zip(&drawn[group]) {
            *total += term * f64::from(times);
        }
    }
    lanes
}

fn interval(values: Vec<f64>) -> Option<Interval> {
    (values.len() >= RESAMPLES - MOST_UNDEFINED).then(|| Interval::of_resamples(values))
}

/// Over those that are defined. If none is, the first one's reason.
pub fn mean(values: impl Iterator<Item = Result<f64, Undefined>>) -> Result<f64, Undefined> {
    let (mut total, mut count, mut reason) = (0.0, 0.0, None);
    for value in values {
        match value {
            Ok(value) => (total, count) = (total + value, count + 1.0),
            Err(undefined) => reason = reason.or(Some(undefined)),
        }
    }
    if count > 0.0 {
        Ok(total / count)
    } else {
        Err(reason.unwrap_or(Undefined::NoVariation))
    }
}
