//! A person's model, and how it is fitted.
//!
//! ```text
//! log-odds(text, label) = habit(label)
//!                       + Σ weight(k) · evidence(k, text, label)
//!                       + Σ likeness(text, earlier) · pull(earlier, label)
//! ```
//!
//! The fit is the mode of the posterior: Gaussian-process classification with a linear kernel.
//! Conjugate gradients find it through the features alone, so no matrix of texts by texts exists.

use ndarray::{Array, Array1, Array2, Axis, Dimension, Zip, aview1};

use crate::{
    design::Design,
    habits::Habits,
    products::{row_products, transposed},
};

const MOST_ITERATIONS: usize = 40;
/// The fit ends once two steps together gain less log-loss than this, for each text and label.
const TOLERANCE: f32 = 1e-4;
/// A step changes no log-odds by more than this, since curvature says little that far away.
const LONGEST_STEP: f32 = 4.0;

/// A point, or a direction, among all possible models.
#[derive(Clone)]
pub struct Fit {
    /// For each label.
    pub habits: Array1<f32>,
    /// For each piece of evidence.
    pub weights: Array1<f32>,
    /// `[earlier texts, labels]`
    pub pulls: Array2<f32>,
    /// `[labels, features]`: the pulls summed over the earlier texts' features.
    slopes: Array2<f32>,
}

impl Fit {
    /// `answers` is `[texts, labels]`, from 0 to 1. The result depends on nothing else.
    pub fn new(design: &Design, answers: &Array2<f32>) -> Self {
        Self::from_habits(
            design,
            answers,
            Habits::count(answers, design.evidence[0].prior),
        )
    }

    fn from_habits(design: &Design, answers: &Array2<f32>, counted: Habits) -> Self {
        let means = Array1::from_iter(design.evidence.iter().map(|evidence| evidence.prior.mean));
        let precisions = Array1::from_iter(
            design
                .evidence
                .iter()
                .map(|evidence| evidence.prior.deviation.powi(-2)),
        );
        let habit_precision = counted.variance.recip();

        let mut fit = Self {
            habits: counted.offsets,
            weights: means.clone(),
            pulls: Array2::zeros(answers.dim()),
            slopes: Array2::zeros((answers.ncols(), design.features.ncols())),
        };
        fit.weights[0] = counted.readiness;
        let mut log_odds = fit.log_odds_but_for_pulls(design);
        let by_feature = transposed(&design.features);
        let mut stiffness = None;
        let mut previous: Option<(Self, Self, f32)> = None;
        let mut last_gain = f32::INFINITY;
        for _ in 0..MOST_ITERATIONS {
            let probabilities = log_odds.mapv(sigmoid);
            let curvature = probabilities.mapv(|probability| probability * (1.0 - probability));
            let errors = answers - probabilities;

            // Habits and weights bear on many answers each, so they take smaller steps.
            let (habit_stiffness, weight_stiffness) = &*stiffness.get_or_insert_with(|| {
                let of_weights = (design.evidence.iter())
                    .map(|evidence| dot(&(&curvature * &evidence.scores), &evidence.scores));
                (
                    curvature.sum_axis(Axis(0)) + habit_precision,
                    Array1::from_iter(of_weights) + &precisions,
                )
            });
            let fits = Array1::from_iter(
                design
                    .evidence
                    .iter()
                    .map(|evidence| dot(&errors, &evidence.scores)),
            );
            let pulls = &errors - &fit.pulls;
            let uphill = Self {
                habits: (errors.sum_axis(Axis(0)) - &fit.habits * habit_precision)
                    / habit_stiffness,
                weights: (fits - (&fit.weights - &means) * &precisions) / weight_stiffness,
                slopes: transposed(&row_products(&by_feature, &transposed(&pulls))),
                pulls,
            };
            let gain_along = |direction: &Self| {
                dot(&(&uphill.habits * habit_stiffness), &direction.habits)
                    + dot(&(&uphill.weights * weight_stiffness), &direction.weights)
                    + dot(&uphill.slopes, &direction.slopes)
            };
            let steepness = gain_along(&uphill);
            if steepness <= 0.0 {
                break;
            }

            // Polak and Ribière's choice of direction, and one Newton step along it.
            let mut direction = uphill.clone();
            if let Some((last_uphill, last_direction, last_steepness)) = &previous {
                let carried = (steepness - gain_along(last_uphill)) / last_steepness;
                direction.advance(carried.max(0.0), last_direction);
            }
            let change = direction.log_odds(design);
            let bend = dot(&(curvature * &change), &change)
                + dot(&direction.habits, &direction.habits) * habit_precision
                + dot(&(&direction.weights * &precisions), &direction.weights)
                + dot(&direction.slopes, &direction.slopes);
            let longest = LONGEST_STEP / change.fold(f32::EPSILON, |most, one| most.max(one.abs()));
            let step = (gain_along(&direction) / bend).clamp(-longest, longest);
            fit.advance(step, &direction);
            log_odds.scaled_add(step, &change);
            let gain = 0.5 * step * gain_along(&direction);
            if gain + std::mem::replace(&mut last_gain, gain) <= TOLERANCE * answers.len() as f32 {
                break;
            }
            previous = Some((uphill, direction, steepness));
        }
        fit
    }

    /// `[texts, labels]`
    pub fn log_odds(&self, design: &Design) -> Array2<f32> {
        self.log_odds_but_for_pulls(design) + self.pulled(design)
    }

    /// `[texts, labels]`: the sum over the earlier texts.
    pub fn pulled(&self, design: &Design) -> Array2<f32> {
        row_products(&design.features, &self.slopes)
    }

    fn log_odds_but_for_pulls(&self, design: &Design) -> Array2<f32> {
        let mut sum = Array2::zeros((design.features.nrows(), self.habits.len())) + &self.habits;
        for (evidence, &weight) in design.evidence.iter().zip(&self.weights) {
            sum.scaled_add(weight, &evidence.scores);
        }
        sum
    }

    fn advance(&mut self, step: f32, direction: &Self) {
        self.habits.scaled_add(step, &direction.habits);
        self.weights.scaled_add(step, &direction.weights);
        self.pulls.scaled_add(step, &direction.pulls);
        self.slopes.scaled_add(step, &direction.slopes);
    }
}

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The sum of the products of two arrays of one shape.
fn dot<Shape: Dimension>(a: &Array<f32, Shape>, b: &Array<f32, Shape>) -> f32 {
    match (a.as_slice(), b.as_slice()) {
        (Some(a), Some(b)) => aview1(a).dot(&aview1(b)),
        _ => Zip::from(a).and(b).fold(0.0, |sum, a, b| sum + a * b),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::{
        design::{Evidence, Source},
        priors::Prior,
    };

    fn matrix(rows: &Value) -> Array2<f32> {
        let rows: Vec<Vec<f32>> = serde_json::from_value(rows.clone()).expect("rows of numbers");
        Array2::from_shape_vec((rows.len(), rows[0].len()), rows.concat()).expect("even rows")
    }

    fn largest_gap(a: &Array2<f32>, b: &Array2<f32>) -> f32 {
        (a - b).fold(0.0, |most, gap| gap.abs().max(most))
    }

    #[test]
    fn the_fit_is_scikit_learns_and_its_pulls_give_its_slopes() {
        let problem: Value =
            serde_json::from_str(include_str!("../tests/fixtures/fit.json")).unwrap();
        let number = |value: &Value| value.as_f64().unwrap() as f32;
        let evidence = |index: usize| Evidence {
            source: Source::Text,
            prior: Prior {
                mean: 0.0,
                deviation: number(&problem["evidence_deviations"][index]),
            },
            scores: matrix(&problem["evidence"][index]),
        };
        let design = Design {
            features: matrix(&problem["features"]),
            evidence: vec![evidence(0), evidence(1)],
            used_llama: Vec::new(),
        };
        let answers = matrix(&problem["answers"]);
        let habits = Habits {
            variance: number(&problem["habit_variance"]),
            ..Habits::count(&answers, design.evidence[0].prior)
        };
        let fit = Fit::from_habits(&design, &answers, habits);

        let expected = matrix(&problem["log_odds"]).mapv(sigmoid);
        let gap = largest_gap(&fit.log_odds(&design).mapv(sigmoid), &expected);
        assert!(gap < 0.02, "a probability is off by {gap}");
        let likeness = design.features.dot(&design.features.t());
        assert!(largest_gap(&likeness.dot(&fit.pulls), &fit.pulled(&design)) < 1e-4);
    }
}
