//! From texts to the numbers that a person's model is fitted on.

use ndarray::{Array1, Array2, ArrayView2, Axis};
use seat_core::{Layer, reading::Reader};

use crate::{
    Error, Inputs, Method, Query,
    case::{Case, mark_layers},
    labels::{Clarity, Labels},
    library::Library,
    marks::MarkSpace,
    priors::{self, Prior},
    space::{Probe, Space, Survey},
    team::Team,
};

/// Which of a prediction's [`Reasons`](crate::Reasons) a piece of evidence counts towards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Habit,
    Text,
    Marks,
    Team,
}

/// A score for each text and label, to which the model gives one weight.
pub struct Evidence {
    pub source: Source,
    pub prior: Prior,
    pub scores: Array2<f32>,
}

pub struct Design {
    /// A row for each text. The product of two rows is the likeness of their texts.
    pub features: Array2<f32>,
    /// The first is all ones: its weight is how readily the person gives any label.
    pub evidence: Vec<Evidence>,
    pub used_llama: Vec<bool>,
}

impl Design {
    pub fn select(&self, rows: &[usize]) -> Self {
        let select = |evidence: &Evidence| Evidence {
            scores: evidence.scores.select(Axis(0), rows),
            ..*evidence
        };
        Self {
            features: self.features.select(Axis(0), rows),
            evidence: self.evidence.iter().map(select).collect(),
            used_llama: rows.iter().map(|&row| self.used_llama[row]).collect(),
        }
    }
}

/// Makes designs for one query. It never sees the labels that the person gave in its layer.
pub struct Designer {
    pub labels: Labels,
    pub team: Team,
    minilm: Option<(Space, Probe)>,
    llama: Option<(Space, Vec<(Probe, Prior)>)>,
    marks: Vec<MarkSpace>,
}

impl Designer {
    /// `marked` are the texts on which the person answered anything.
    pub fn new(
        library: &Library,
        query: &Query,
        labels: Labels,
        team: Team,
        marked: &[&Case],
    ) -> Result<Self, Error> {
        let (layer, descriptions) = (query.layer, &labels.descriptions);
        let minilm = Survey::new(library, Reader::MiniLm, layer).and_then(|survey| {
            let probe = survey.probe(survey.described(descriptions)?);
            Some((survey, probe))
        });
        if minilm.is_none() && query.method != Method::BaseRate {
            return Err(Error::Unread);
        }
        let llama = Survey::new(library, Reader::Llama, layer).map(|survey| {
            let probes = [
                (survey.described(descriptions), priors::LLAMA_DESCRIPTION),
                (survey.worded(descriptions), priors::LLAMA_WORDS),
            ];
            let probes = probes
                .into_iter()
                .filter_map(|(rows, prior)| Some((survey.probe(rows?), prior)));
            let probes = probes.collect();
            (survey.space, probes)
        });
        let marks = (mark_layers(layer).chain([Layer::Arguments])).map(|layer| {
            let minilm = minilm.as_ref().map(|(survey, probe)| (survey, probe));
            MarkSpace::new(library.project.codebook(), layer, marked, minilm)
        });
        Ok(Self {
            marks: marks.collect(),
            minilm: minilm.map(|(survey, probe)| (survey.space, probe)),
            llama,
            labels,
            team,
        })
    }

    pub fn has_llama(&self) -> bool {
        self.llama.is_some()
    }

    pub fn design(&self, cases: &[Case], inputs: Inputs) -> Design {
        let shape = (cases.len(), self.labels.len());
        let (mut blocks, mut evidence) = (vec![Array2::zeros((cases.len(), 0))], Vec::new());
        let mut add = |source, mut prior: Prior, scores| {
            match (source, self.labels.clarity) {
                (Source::Text | Source::Marks, Clarity::Codes) => return,
                (Source::Text | Source::Marks, Clarity::Names) => {
                    prior.mean *= priors::TRUST_IN_NAMES
                }
                _ => {}
            }
            evidence.push(Evidence {
                source,
                prior,
                scores,
            });
        };
        let weights = |is_read: &[bool]| -> Array1<f32> {
            let weight =
                |(case, &is_read): (&Case, &bool)| match case.team.iter().any(Option::is_some) {
                    _ if !is_read => 0.0,
                    true => priors::BESIDE_TEAMMATES,
                    false => 1.0,
                };
            cases.iter().zip(is_read).map(weight).collect()
        };
        add(
            Source::Habit,
            priors::readiness(shape.1, self.labels.takes_one),
            Array2::ones(shape),
        );

        let mut used_llama = vec![false; cases.len()];
        if let Some((space, probes)) = self.llama.as_ref().filter(|_| inputs.llama) {
            let rows;
            (rows, used_llama) = space.place_all(cases.iter().map(|case| case.llama.as_ref()));
            let weights = weights(&used_llama);
            for (probe, prior) in probes {
                add(Source::Text, *prior, probe.scores(&rows, &weights));
            }
            blocks.push(with_variances(rows, weights * priors::LLAMA_VARIANCE));
        }

        if let Some((space, probe)) = self.minilm.as_ref().filter(|_| inputs.minilm) {
            let (rows, is_read) = space.place_all(cases.iter().map(|case| case.minilm.as_ref()));
            let factor = |&with_llama| {
                if with_llama {
                    1.0
                } else {
                    priors::MINILM_ALONE
                }
            };
            let factors = Array1::from_iter(used_llama.iter().map(factor)) * weights(&is_read);
            add(
                Source::Text,
                priors::MINILM_DESCRIPTION,
                probe.scores(&rows, &factors),
            );
            blocks.push(with_variances(rows, factors * priors::MINILM_VARIANCE));

            if inputs.arguments {
                let (rows, is_read) =
                    space.place_all(cases.iter().map(|case| case.premises_reading.as_ref()));
                add(
                    Source::Marks,
                    priors::MARK_DESCRIPTION,
                    probe.scores(&rows, &weights(&is_read)),
                );
            }
        }

        for marks in self.marks.iter().filter(|marks| inputs.uses(marks.layer)) {
            blocks.extend(
                marks
                    .features(cases)
                    .map(|rows| rows * priors::MARK_VARIANCE.sqrt()),
            );
            if let Some(scores) = marks.evidence(cases).filter(|_| inputs.minilm) {
                add(Source::Marks, priors::MARK_DESCRIPTION, scores);
            }
        }

        if let Some(habits) = self.team.habits() {
            let votes = self.team.votes(cases, &self.labels);
            add(
                Source::Team,
                priors::TEAM_HABIT,
                Array2::zeros(shape) + habits,
            );
            add(
                Source::Team,
                priors::TEAM_VOTE,
                votes
                    .iter()
                    .fold(Array2::zeros(shape), |sum, one| sum + one),
            );
            add(
                Source::Team,
                priors::ANY_TEAMMATE,
                self.team.mentions(cases, &self.labels),
            );
            for scores in votes {
                add(Source::Team, priors::TEAMMATE_VOTE, scores);
            }
        }

        Design {
            features: side_by_side(&blocks),
            evidence,
            used_llama,
        }
    }
}

fn with_variances(unit_rows: Array2<f32>, variances: Array1<f32>) -> Array2<f32> {
    unit_rows * variances.mapv(f32::sqrt).insert_axis(Axis(1))
}

/// Unlike `ndarray::concatenate`, this keeps each text's numbers together in memory.
fn side_by_side(blocks: &[Array2<f32>]) -> Array2<f32> {
    let mut joined = Array2::zeros((blocks[0].nrows(), blocks.iter().map(Array2::ncols).sum()));
    let mut rest = joined.view_mut();
    for block in blocks {
        let (mut place, after) = rest.split_at(Axis(1), block.ncols());
        place.assign(&ArrayView2::from(block));
        rest = after;
    }
    joined
}
