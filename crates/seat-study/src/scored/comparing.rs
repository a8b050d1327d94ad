//! Paired differences between methods.

use std::{collections::BTreeMap, ops::Range};

use seat_core::method::Setting;

use super::{Scored, sheet::Sheet};
use crate::{
    Contrast, Difference, FEWEST_TEXTS,
    statistics::{Resamples, Sampled, holm, sign_flip},
};

/// The mean over some people of one method's text F1 less another's. Its p is not yet corrected.
pub fn difference(ours: &[Sheet], theirs: &[Sheet], resamples: &Resamples) -> Option<Difference> {
    // A text's sign is flipped for everyone at once, since their answers are not independent.
    let mut by_text = BTreeMap::<usize, f64>::new();
    let mut people = Vec::new();
    for (ours, theirs) in ours.iter().zip(theirs) {
        let shared = ours.shared(theirs);
        let leads =
            Vec::from_iter(shared.map(|(row, ours, theirs)| (row, ours.f1() - theirs.f1())));
        for &(row, lead) in &leads {
            *by_text.entry(row).or_default() += lead / leads.len() as f64;
        }
        people.extend(resamples.mean(&leads));
    }
    let texts = by_text.len();
    Some(Difference {
        estimate: Sampled::mean(&people)?.estimate(),
        texts,
        p: (texts >= FEWEST_TEXTS).then(|| sign_flip(&Vec::from_iter(by_text.into_values()))),
    })
}

pub fn correct<'a>(family: impl Iterator<Item = &'a mut Option<Difference>>) {
    holm(family.filter_map(|difference| difference.as_mut()?.p.as_mut()));
}

/// The people of each column: every annotator alone, and then all of them.
pub fn columns(people: usize) -> impl Iterator<Item = Range<usize>> {
    ((0..people).map(|person| person..person + 1)).chain(std::iter::once(0..people))
}

impl Scored {
    /// Each `FS-k-all` against zero-shot and its two controls, and those against zero-shot.
    pub(super) fn contrasts(&self, resamples: &Resamples) -> Vec<Contrast> {
        let mut pairs = Vec::new();
        for all in Setting::ALL
            .into_iter()
            .filter(|one| one.controls().count() > 0)
        {
            pairs.push((all, Setting::ZERO_SHOT));
            pairs.extend(all.controls().map(|control| (all, control)));
            pairs.extend(all.controls().map(|control| (control, Setting::ZERO_SHOT)));
        }
        let contrast = |(setting, against): (Setting, Setting)| {
            let (ours, theirs) = (self.sheets(setting.into())?, self.sheets(against.into())?);
            let compare = |people: Range<usize>| {
                difference(&ours[people.clone()], &theirs[people], resamples)
            };
            let mut annotators = Vec::from_iter(columns(ours.len()).map(compare));
            Some(Contrast {
                setting,
                against,
                is_complete: (ours.iter().chain(theirs)).all(|sheet| sheet.counts.is_complete()),
                mean: annotators.pop()?,
                annotators,
            })
        };
        let mut contrasts = Vec::from_iter(pairs.into_iter().filter_map(contrast));
        for person in 0..self.annotators.len() {
            correct(contrasts.iter_mut().map(|one| &mut one.annotators[person]));
        }
        correct(contrasts.iter_mut().map(|one| &mut one.mean));
        contrasts
    }
}
