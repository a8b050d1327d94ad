//! A person's sentiment, emotions, arguments and topics on a text, as numbers.

use std::collections::{BTreeSet, HashMap};

use ndarray::{Array1, Array2, ArrayView1};
use seat_core::{Codebook, LabelId, Layer, Level};

use crate::{
    case::Case,
    labels::Labels,
    space::{Probe, Survey, mean, normalise},
};

/// More premises than this count as this many.
const MOST_PREMISES: usize = 2;

/// Encodes one layer's marks.
pub struct MarkSpace {
    pub layer: Layer,
    /// The feature of each label. The first feature stands for "none applies".
    features: HashMap<LabelId, usize>,
    /// The person's usual marks, so that a text with none counts as usual.
    centre: Array1<f32>,
    /// How well each mark's own words fit each predicted label.
    fits: HashMap<LabelId, Array1<f32>>,
}

impl MarkSpace {
    /// `cases` are all texts that the person marked.
    pub fn new(
        codebook: &Codebook,
        layer: Layer,
        cases: &[&Case],
        minilm: Option<(&Survey, &Probe)>,
    ) -> Self {
        let labels = Labels::new(codebook, layer, Level::Categories);
        let used: BTreeSet<_> = cases
            .iter()
            .filter_map(|case| case.marks.get(&layer))
            .flatten()
            .collect();
        let encoded = (labels.ids.iter()).filter(|id| labels.takes_one || used.contains(id));
        let fits = minilm
            .filter(|_| layer != Layer::Sentiment)
            .and_then(|(survey, probe)| {
                let scores = survey
                    .described(&labels.descriptions)?
                    .dot(&probe.directions);
                Some(
                    labels
                        .ids
                        .iter()
                        .copied()
                        .zip(scores.rows().into_iter().map(|row| row.to_owned()))
                        .collect(),
                )
            });
        let mut space = Self {
            layer,
            features: encoded.copied().zip(1..).collect(),
            centre: Array1::zeros(0),
            fits: fits.unwrap_or_default(),
        };
        let usual = mean(cases.iter().filter_map(|case| space.encode(case)));
        space.centre = usual.unwrap_or_default();
        space
    }

    /// A row for each text, or nothing if the person never marked this layer.
    pub fn features(&self, cases: &[Case]) -> Option<Array2<f32>> {
        (!self.centre.is_empty()).then(|| {
            rows(cases, self.centre.len(), |case| {
                Some(self.encode(case)? - &self.centre)
            })
        })
    }

    /// `[texts, labels]`: how well the words of each text's marks fit each label.
    pub fn evidence(&self, cases: &[Case]) -> Option<Array2<f32>> {
        let labels = self.fits.values().next()?.len();
        Some(rows(cases, labels, |case| {
            let marks = case.marks.get(&self.layer)?.iter();
            mean(
                marks
                    .filter_map(|mark| self.fits.get(mark))
                    .map(ArrayView1::from),
            )
        }))
    }

    fn encode(&self, case: &Case) -> Option<Array1<f32>> {
        if self.layer == Layer::Arguments {
            let count = case.premises?.min(MOST_PREMISES);
            return Some(
                (0..=MOST_PREMISES)
                    .map(|place| f32::from(place == count))
                    .collect(),
            );
        }
        let marks = case.marks.get(&self.layer)?;
        let mut vector = Array1::zeros(self.features.len() + 1);
        vector[0] = f32::from(marks.is_empty());
        for &feature in marks.iter().filter_map(|mark| self.features.get(mark)) {
            vector[feature] = 1.0;
            // Sentiments lie on a scale, so neighbours are alike.
            if self.layer == Layer::Sentiment {
                let neighbours = [feature - 1, feature + 1].into_iter();
                for neighbour in
                    neighbours.filter(|place| (1..=self.features.len()).contains(place))
                {
                    vector[neighbour] = 0.5;
                }
            }
        }
        normalise(vector.view_mut());
        Some(vector)
    }
}

/// A row for each text, all zero where `row` gives none.
pub fn rows(
    cases: &[Case],
    width: usize,
    row: impl Fn(&Case) -> Option<Array1<f32>>,
) -> Array2<f32> {
    let mut rows = Array2::zeros((cases.len(), width));
    for (case, mut place) in cases.iter().zip(rows.rows_mut()) {
        if let Some(row) = row(case) {
            place.assign(&row);
        }
    }
    rows
}
