//! Scores a person's model on their own texts, each predicted from others.

use std::rc::Rc;

use seat_core::{
    Layer,
    scoring::{LabelSet, Outcome, Report},
};

use crate::{
    Ablated, Bin, Calibration, Error, Evaluation, Guess, Guesses, Inputs, Work, labels::Labels,
    learner::Learner,
};

const BINS: usize = 10;

/// The lessons that can be scored, with their true labels. There is at least one.
pub fn scorable(learner: &Learner) -> Result<Vec<(usize, LabelSet)>, Error> {
    if !learner
        .lessons
        .iter()
        .all(|lesson| learner.can_read(&lesson.case))
    {
        return Err(Error::Unread);
    }
    let truths = learner
        .lessons
        .iter()
        .enumerate()
        .filter_map(|(index, lesson)| Some((index, lesson.truth()?)));
    Some(Vec::from_iter(truths))
        .filter(|truths| !truths.is_empty())
        .ok_or(Error::NothingToScore)
}

pub fn outcome(labels: &Labels, truth: &LabelSet, guess: &Guess) -> Outcome {
    let predicted = (0..labels.len()).filter(|&label| guess.chosen.contains(&labels.ids[label]));
    Outcome {
        truth: truth.clone(),
        predicted: predicted.collect(),
    }
}

pub fn evaluate(learner: Rc<Learner>) -> Result<Work<Evaluation>, Error> {
    let (scored, truths): (Vec<usize>, Vec<LabelSet>) = scorable(&learner)?.into_iter().unzip();
    let cases = scored
        .iter()
        .map(|&index| learner.lessons[index].case.clone())
        .collect();
    Ok(learner.clone().guesses(cases).map(move |guesses| {
        let lessons = || scored.iter().map(|&index| &learner.lessons[index]);
        let by_habit: Vec<Guess> = lessons()
            .map(|lesson| learner.guess_by_habit(learner.base_rate(), &lesson.case))
            .collect();
        let outcomes = |guesses: &[Guess]| -> Vec<Outcome> {
            let pairs = truths.iter().zip(guesses);
            pairs
                .map(|(truth, guess)| outcome(learner.labels(), truth, guess))
                .collect()
        };
        Evaluation {
            report: Report::compare(&outcomes(&guesses), &outcomes(&by_habit), 0)
                .expect("a text is scorable"),
            calibration: calibration(&truths, &guesses),
            base_rate_calibration: calibration(&truths, &by_habit),
            folds: learner.folds().map(|folds| folds as usize),
            assisted_left_out: learner
                .lessons
                .iter()
                .filter(|lesson| !lesson.counts)
                .count(),
            guesses: Guesses {
                labels: learner.labels().ids.clone(),
                texts: lessons().map(|lesson| lesson.text).zip(guesses).collect(),
            },
        }
    }))
}

/// Scores again without each input that this person's model has.
pub fn ablate(learner: &Learner) -> Result<Work<Vec<Ablated>>, Error> {
    let all = learner.inputs;
    let has_llama = all.llama && learner.designer.has_llama();
    let mut variants = vec![("Everything".to_owned(), all)];
    if has_llama {
        variants.push((
            "Without Llama".to_owned(),
            Inputs {
                llama: false,
                ..all
            },
        ));
        variants.push((
            "Without MiniLM".to_owned(),
            Inputs {
                minilm: false,
                ..all
            },
        ));
    }
    let is_marked = |&layer: &Layer| {
        let mut cases = learner.lessons.iter().map(|lesson| &lesson.case);
        all.uses(layer) && cases.any(|case| case.has_marks(layer))
    };
    let marked: Vec<Layer> = Layer::ALL.into_iter().filter(is_marked).collect();
    variants.extend(
        marked
            .iter()
            .map(|&layer| (format!("Without {layer}"), all.without(layer))),
    );
    if marked.len() > 1 {
        let unmarked = marked
            .iter()
            .fold(all, |inputs, &layer| inputs.without(layer));
        variants.push(("Without any marks".to_owned(), unmarked));
    }
    let score = |(name, inputs): (String, Inputs)| {
        Ok(
            evaluate(learner.for_scoring(inputs))?.map(move |evaluation| Ablated {
                name: name.clone(),
                text_f1: evaluation.report.method.text_f1,
                brier: evaluation.calibration.brier,
            }),
        )
    };
    Ok(Work::in_turn(
        variants.into_iter().map(score).collect::<Result<_, _>>()?,
    ))
}

fn calibration(truths: &[LabelSet], guesses: &[Guess]) -> Calibration {
    let mut sums = [Bin {
        predicted: 0.0,
        observed: 0.0,
        count: 0,
    }; BINS];
    let mut squared_error = 0.0;
    for (truth, guess) in truths.iter().zip(guesses) {
        for (label, &probability) in guess.probabilities.iter().enumerate() {
            let (predicted, observed) = (f64::from(probability), f64::from(truth.contains(&label)));
            let bin = &mut sums[((predicted * BINS as f64) as usize).min(BINS - 1)];
            bin.predicted += predicted;
            bin.observed += observed;
            bin.count += 1;
            squared_error += (predicted - observed).powi(2);
        }
    }
    let average = |sum: &Bin| Bin {
        predicted: sum.predicted / sum.count as f64,
        observed: sum.observed / sum.count as f64,
        count: sum.count,
    };
    Calibration {
        brier: squared_error / sums.iter().map(|bin| bin.count).sum::<usize>() as f64,
        bins: sums
            .iter()
            .filter(|bin| bin.count > 0)
            .map(average)
            .collect(),
    }
}
