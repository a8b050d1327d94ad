//! The nearest-neighbour vote: the base rate's rule, on the person's nearest texts alone.

use ndarray::{Array2, ArrayView1, aview1, s};
use seat_core::{
    method::Setting,
    scoring::{BaseRate, SetSizes},
};

use crate::{Error, Guessed, Work, evaluation::scorable, learner::Learner};

/// Bounds the memory and the time of one step.
const TEXTS_AT_ONCE: usize = 128;

/// As many texts vote as the paper's best setting shows. Nothing here was tuned.
pub fn votes(learner: Learner) -> Result<Work<Guessed>, Error> {
    let voters = Setting::default().neighbours();
    let (lessons, truths): (Vec<usize>, Vec<_>) = scorable(&learner)?.into_iter().unzip();
    let readings = (lessons
        .iter()
        .map(|&one| learner.lessons[one].case.minilm.as_deref()))
    .collect::<Option<Vec<_>>>()
    .ok_or(Error::Unread)?;
    let mut directions = Array2::zeros((readings.len(), readings[0].len()));
    for (reading, mut row) in readings.into_iter().map(aview1).zip(directions.rows_mut()) {
        row.assign(&(&reading / reading.dot(&reading).sqrt().max(f32::MIN_POSITIVE)));
    }
    let texts = lessons.len();
    let vote = move |target: usize, cosines: ArrayView1<f32>| {
        let lesson = |index: usize| &learner.lessons[lessons[index]];
        let wording = lesson(target).case.wording;
        let mut others =
            Vec::from_iter((0..texts).filter(|&one| lesson(one).case.wording != wording));
        if others.len() > voters {
            let nearer = |&a: &usize, &b: &usize| cosines[b].total_cmp(&cosines[a]).then(a.cmp(&b));
            others.select_nth_unstable_by(voters, nearer);
            others.truncate(voters);
        }
        let labels = learner.labels();
        let given = (others.into_iter()).map(|one| (lesson(one).case.wording, truths[one].clone()));
        let shares = BaseRate::new(labels.len(), given).probabilities(&wording);
        let chosen = labels.choose(&shares, &SetSizes::default()).into_iter();
        (
            lesson(target).text,
            chosen.map(|one| labels.ids[one]).collect(),
        )
    };
    let part = move |part: usize| {
        let targets = part * TEXTS_AT_ONCE..texts.min((part + 1) * TEXTS_AT_ONCE);
        let cosines = directions
            .slice(s![targets.clone(), ..])
            .dot(&directions.t());
        Vec::from_iter(
            targets
                .zip(cosines.rows())
                .map(|(target, row)| vote(target, row)),
        )
    };
    let join = |parts: Vec<Vec<_>>| parts.concat();
    Ok(Work::in_parts(texts.div_ceil(TEXTS_AT_ONCE), part, join))
}
