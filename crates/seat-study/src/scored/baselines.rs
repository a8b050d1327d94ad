//! The methods that prompt no model, as rows on the settings' texts.

use std::collections::{BTreeMap, HashMap};

use seat_core::{AnnotatorId, EmbedderChoice, LabelId, Level, Project, scoring::Outcome};
use seat_learn::{Error, Evaluation, Guessed, Inputs, Lens, Query, Work};

use super::{Scored, sheet::Sheet};
use crate::{Baseline, Person};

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
    /// Takes each baseline's guesses for each annotator, and scores them on those of the person's
    /// texts that any setting has. They replace the baselines so far.
    pub fn set_baselines(
        &mut self,
        project: &Project,
        baselines: &[(Baseline, Vec<(AnnotatorId, Guessed)>)],
        embedder: EmbedderChoice,
        language_model: Option<&str>,
    ) {
        let readers = [embedder.title()].into_iter().chain(language_model);
        self.lens_readers = Vec::from_iter(readers).join(" and ");
        self.methods
            .retain(|(method, _)| method.setting().is_some());
        for (baseline, everyone) in baselines {
            let sheet = |(place, person): (usize, &Person)| {
                let own = everyone.iter().filter(|(id, _)| *id == person.id);
                let guessed = (own.flat_map(|(_, guessed)| guessed))
                    .filter_map(|(text, labels)| Some((project.texts().index_of(*text)?, labels)));
                self.baseline_sheet(place, guessed.collect())
            };
            let sheets = self.annotators.iter().enumerate().map(sheet).collect();
            self.methods.push(((*baseline).into(), sheets));
        }
    }

    fn baseline_sheet(&self, person: usize, by_row: HashMap<usize, &Vec<LabelId>>) -> Sheet {
        let texts: BTreeMap<_, _> = (self.settings())
            .flat_map(|(_, sheets)| sheets[person].rows.iter().zip(&sheets[person].outcomes))
            .collect();
        let index = |label: &LabelId| self.vocabulary.ids.iter().position(|id| id == label);
        let mut sheet = Sheet::default();
        for (&row, Outcome { truth, .. }) in texts {
            if let Some(labels) = by_row.get(&row) {
                let (truth, predicted) = (truth.clone(), labels.iter().filter_map(index).collect());
                sheet.score(row, Outcome { truth, predicted });
            } else {
                sheet.counts.missing_texts += 1;
            }
        }
        sheet
    }
}
