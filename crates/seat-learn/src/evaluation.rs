//! Scores a person's model on their own texts, each predicted from others.

use std::rc::Rc;

use seat_core::scoring::{LabelSet, Outcome, Report};

use crate::{
    Calibration, Error, Evaluation, Guess, Guesses, Work, labels::Labels, learner::Learner,
};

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
            calibration: Calibration::of(&truths, &guesses),
            base_rate_calibration: Calibration::of(&truths, &by_habit),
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
