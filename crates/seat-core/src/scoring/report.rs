//! A method's scores beside the base rate's, on the same texts.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{BaseRate, Interval, LabelSet, Outcome, Scores, best_label_set, mean_interval};
use crate::{TextId, method::Task};

/// On fewer texts a bootstrap interval is far too narrow, so none is given.
pub const FEWEST_TEXTS_TO_JUDGE: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// How many texts were scored.
    pub texts: usize,
    pub method: Scores,
    pub base_rate: Scores,
    /// Of [`Report::lead`], paired over texts.
    pub interval: Option<Interval>,
    /// The method's F1 minus the base rate's, for each text in the order scored.
    #[serde(skip)]
    leads: Vec<f64>,
}

/// Where the method stands against the base rate, in text F1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Ahead,
    Behind,
    /// The interval includes no difference at all.
    TooClose,
    TooFewTexts,
}

impl Report {
    /// Scores the labels predicted for texts of `task`, given by index.
    ///
    /// Texts on which the person gave no values of their own are passed over. `None` if that
    /// leaves none.
    pub fn new<'a>(
        task: &Task,
        predictions: impl IntoIterator<Item = (usize, &'a [String])>,
    ) -> Option<Self> {
        let label_set = |names: &[String]| -> LabelSet {
            let labels = 0..task.labels.len();
            labels
                .filter(|&label| names.contains(&task.labels[label]))
                .collect()
        };
        let given = (task.texts.iter())
            .filter_map(|text| Some((text.wording(), label_set(text.own_values()?))));
        let habits = BaseRate::new(task.labels.len(), given);
        let (method, base_rate): (Vec<Outcome>, Vec<Outcome>) = predictions
            .into_iter()
            .filter_map(|(index, names)| {
                let text = &task.texts[index];
                let truth = label_set(text.own_values()?);
                let outcome = |predicted| Outcome {
                    truth: truth.clone(),
                    predicted,
                };
                Some((
                    outcome(label_set(names)),
                    outcome(best_label_set(&habits.probabilities(&text.wording()))),
                ))
            })
            .unzip();
        Self::compare(&method, &base_rate, task.seed)
    }

    /// Takes both outcomes of each text, in one order. `None` if there are none.
    pub fn compare(method: &[Outcome], base_rate: &[Outcome], seed: u64) -> Option<Self> {
        let leads: Vec<f64> = (method.iter().zip(base_rate))
            .map(|(method, base_rate)| method.f1() - base_rate.f1())
            .collect();
        Some(Self {
            texts: leads.len(),
            method: Scores::of(method)?,
            base_rate: Scores::of(base_rate)?,
            interval: interval(&leads, seed),
            leads,
        })
    }

    /// The mean over people, each given with the texts scored for them, in order. A text is
    /// resampled with everyone's answers to it, since those are not independent.
    pub fn mean(people: &[(&Self, &[TextId])]) -> Option<Self> {
        // Ids are random, so the texts stay in the order in which they come.
        let (mut places, mut sums) = (HashMap::new(), Vec::new());
        for (report, texts) in people {
            for (lead, &text) in report.leads.iter().zip(*texts) {
                let place = *places.entry(text).or_insert_with(|| {
                    sums.push(0.0);
                    sums.len() - 1
                });
                sums[place] += lead / (report.texts * people.len()) as f64;
            }
        }
        let texts = sums.len();
        let leads: Vec<f64> = sums.iter().map(|sum| sum * texts as f64).collect();
        Some(Self {
            texts,
            method: Scores::mean(people.iter().map(|(report, _)| report.method))?,
            base_rate: Scores::mean(people.iter().map(|(report, _)| report.base_rate))?,
            interval: interval(&leads, 0),
            leads,
        })
    }

    /// The method's text F1 minus the base rate's.
    pub fn lead(&self) -> f64 {
        self.method.text_f1 - self.base_rate.text_f1
    }

    pub fn verdict(&self) -> Verdict {
        match self.interval {
            None => Verdict::TooFewTexts,
            Some(interval) if interval.low > 0.0 => Verdict::Ahead,
            Some(interval) if interval.high < 0.0 => Verdict::Behind,
            Some(_) => Verdict::TooClose,
        }
    }
}

fn interval(leads: &[f64], seed: u64) -> Option<Interval> {
    mean_interval(leads, seed).filter(|_| leads.len() >= FEWEST_TEXTS_TO_JUDGE)
}
