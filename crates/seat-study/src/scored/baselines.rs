//! The methods that prompt no model, as rows on the settings' texts.

use std::collections::{BTreeMap, HashMap};

use seat_core::{AnnotatorId, LabelId, Level, Project, scoring::Outcome};
use seat_learn::{Error, Evaluation, Guessed, Inputs, Lens, Query, Work};

use super::{Scored, sheet::Sheet};
use crate::{Baseline, Method};

impl Baseline {
    /// Also tells which readings it needs.
    pub fn query(self, annotator: AnnotatorId, level: Level, uses_llama: bool) -> Query {
        Query {
            level,
            method: match self {
                Self::BaseRate => seat_learn::Method::BaseRate,
                Self::Neighbours | Self::Lens => seat_learn::Method::Lens,
            },
            inputs: Inputs {
                llama: uses_llama && self == Self::Lens,
                ..Inputs::ALL
            },
            ..Query::new(annotator)
        }
    }

    /// Takes its own [`Baseline::query`]. Someone with nothing to score has no guesses.
    pub fn guess(self, lens: &mut Lens, query: &Query) -> Result<Work<Guessed>, Error> {
        let chosen = |evaluation: Evaluation| {
            let texts = evaluation.guesses.texts.into_iter();
            texts.map(|(text, guess)| (text, guess.chosen)).collect()
        };
        let work = match self {
            Self::Neighbours => lens.neighbour_votes(query),
            Self::BaseRate | Self::Lens => lens.evaluation(query).map(|work| work.map(chosen)),
        };
        match work {
            Err(Error::NothingToScore | Error::NoLabels) => Ok(Work::ready(Vec::new())),
            other => other,
        }
    }
}

impl Scored {
    /// Takes guesses for each annotator in turn, and scores them on those of the person's texts
    /// that any setting has.
    pub fn add_baseline(&mut self, project: &Project, baseline: Baseline, guessed: &[Guessed]) {
        let indexes: HashMap<LabelId, usize> =
            self.vocabulary.ids.iter().copied().zip(0..).collect();
        let sheet = |(person, guessed): (usize, &Guessed)| {
            let guessed: HashMap<usize, &Vec<LabelId>> = (guessed.iter())
                .filter_map(|(text, labels)| Some((project.texts().index_of(*text)?, labels)))
                .collect();
            let texts: BTreeMap<_, _> = (self.settings())
                .flat_map(|(_, sheets)| sheets[person].rows.iter().zip(&sheets[person].outcomes))
                .collect();
            let mut sheet = Sheet::default();
            for (&row, Outcome { truth, .. }) in texts {
                let Some(labels) = guessed.get(&row) else {
                    sheet.counts.missing_texts += 1;
                    continue;
                };
                let predicted = labels.iter().filter_map(|label| indexes.get(label));
                let (truth, predicted) = (truth.clone(), predicted.copied().collect());
                sheet.score(row, Outcome { truth, predicted });
            }
            sheet
        };
        assert_eq!(guessed.len(), self.annotators.len());
        let sheets = guessed.iter().enumerate().map(sheet).collect();
        self.methods
            .retain(|(method, _)| *method != baseline.into());
        self.methods.push((baseline.into(), sheets));
        self.methods.sort_by_key(|(method, _)| match method {
            Method::Setting(_) => None,
            Method::Baseline(baseline) => Some(*baseline),
        });
    }
}
