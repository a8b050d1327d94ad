//! Takes a prediction apart into the terms that it is the sum of.

use crate::{Influence, Method, Prediction, Reasons, case::Case, design::Source, learner::Learner};

/// For each label.
const INFLUENCES_SHOWN: usize = 3;

pub fn explain(learner: &Learner, case: Case) -> Prediction {
    let ids = &learner.labels().ids;
    if learner.method == Method::BaseRate {
        let guess = learner.guess_by_habit(learner.base_rate(), &case);
        let reasons = (ids.iter().zip(&guess.probabilities))
            .map(|(&label, probability)| Reasons {
                label,
                habit: (probability / (1.0 - probability).max(f32::EPSILON)).ln(),
                text: 0.0,
                marks: 0.0,
                team: 0.0,
                earlier: 0.0,
                strongest: Vec::new(),
            })
            .collect();
        return Prediction { guess, reasons };
    }

    let model = learner.model_for(&case);
    let design = learner.designer.design(&[case], learner.inputs);
    let likeness = learner.design().features.dot(&design.features.row(0));
    let pulled = model.fit.pulled(&design);
    let reasons = |(index, &label): (usize, _)| {
        let from = |source| {
            let weighted = design.evidence.iter().zip(&model.fit.weights);
            (weighted.filter(|(evidence, _)| evidence.source == source))
                .fold(0.0, |sum, (evidence, weight)| {
                    sum + weight * evidence.scores[(0, index)]
                })
        };
        let mut strongest: Vec<Influence> =
            (model.lessons.iter().zip(model.fit.pulls.column(index)))
                .map(|(&lesson, pull)| Influence {
                    text: learner.lessons[lesson].text,
                    log_odds: likeness[lesson] * pull,
                    has_label: learner.lessons[lesson].shares.0[index] > 0.0,
                })
                // An unlike text counts too, the other way round, but no reader would look for it.
                .filter(|influence| {
                    influence.log_odds != 0.0 && (influence.log_odds > 0.0) == influence.has_label
                })
                .collect();
        let larger = |a: &Influence, b: &Influence| b.log_odds.abs().total_cmp(&a.log_odds.abs());
        if strongest.len() > INFLUENCES_SHOWN {
            strongest.select_nth_unstable_by(INFLUENCES_SHOWN, larger);
            strongest.truncate(INFLUENCES_SHOWN);
        }
        strongest.sort_by(larger);
        Reasons {
            label,
            habit: model.fit.habits[index] + from(Source::Habit),
            text: from(Source::Text),
            marks: from(Source::Marks),
            team: from(Source::Team),
            earlier: pulled[(0, index)],
            strongest,
        }
    };
    Prediction {
        reasons: ids.iter().enumerate().map(reasons).collect(),
        guess: learner.apply(&model, &design).remove(0),
    }
}
