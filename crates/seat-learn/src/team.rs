//! What other people's labels say about a text, for `lens-team`.

use std::cmp::Reverse;

use ndarray::{Array1, Array2, ArrayView1};
use seat_core::{AnnotatorId, CellKey};

use crate::{
    Method, Query,
    case::{Case, own_labels},
    labels::Labels,
    library::Library,
    marks::rows,
    space::mean,
};

/// In a crowd, those who share most texts with the person count.
const MOST_TEAMMATES: usize = 12;
/// A teammate's habits are taken from at most this many texts.
const SAMPLE: usize = 1000;

#[derive(Default)]
pub struct Team {
    pub members: Vec<AnnotatorId>,
    /// How often each member gives each label.
    rates: Vec<Array1<f32>>,
}

impl Team {
    /// Empty for any method but `lens-team`.
    pub fn new(library: &Library, query: &Query, labels: &Labels) -> Self {
        if query.method != Method::LensTeam {
            return Self::default();
        }
        let given = |annotator, text| {
            own_labels(
                library,
                CellKey {
                    text,
                    annotator,
                    layer: query.layer,
                },
            )
        };
        let mut others: Vec<_> = library
            .project
            .annotators()
            .ids()
            .filter(|&id| id != query.annotator)
            .collect();
        others.sort_by_cached_key(|&other| {
            let texts = library.touched_by(query.annotator).take(SAMPLE);
            Reverse(texts.filter(|&text| given(other, text).is_some()).count())
        });
        let with_rates = others.into_iter().filter_map(|other| {
            let answers = library
                .touched_by(other)
                .filter_map(|text| given(other, text));
            let shares = answers
                .take(SAMPLE)
                .map(|answer| Array1::from(labels.shares(&answer).0));
            Some((other, mean(shares)?))
        });
        let (members, rates) = with_rates.take(MOST_TEAMMATES).unzip();
        Self { members, rates }
    }

    /// For each member, `[texts, labels]`: their answer less their habit, as a share of the vote.
    pub fn votes(&self, cases: &[Case], labels: &Labels) -> Vec<Array2<f32>> {
        let of_member = |(member, rate): (usize, &Array1<f32>)| {
            rows(cases, labels.len(), |case| {
                let answer = labels.shares(case.team.get(member)?.as_ref()?);
                // The extra voter, who abstains, makes one voice count for less than many.
                let voters = case.team.iter().flatten().count() + 1;
                Some((Array1::from(answer.0) - rate) / voters as f32)
            })
        };
        self.rates.iter().enumerate().map(of_member).collect()
    }

    /// `[texts, labels]`: whether any member gave the label, less the chance of that.
    pub fn mentions(&self, cases: &[Case], labels: &Labels) -> Array2<f32> {
        rows(cases, labels.len(), |case| {
            let (mut expected, mut seen) = (Array1::ones(labels.len()), Array1::ones(labels.len()));
            for (answer, rate) in case.team.iter().zip(&self.rates) {
                if let Some(answer) = answer {
                    expected *= &(1.0 - rate);
                    seen *= &(1.0 - Array1::from(labels.shares(answer).0));
                }
            }
            Some(expected - seen)
        })
    }

    /// How much more the team gives each label than the average label, as a logarithm.
    pub fn habits(&self) -> Option<Array1<f32>> {
        let logs = mean(self.rates.iter().map(ArrayView1::from))?.mapv(|rate| (rate + 0.02).ln());
        Some(&logs - logs.sum() / logs.len() as f32)
    }
}
