//! How a person's model improves as they label more texts.

use std::{
    collections::{BTreeMap, HashSet},
    rc::Rc,
};

use seat_core::{TextId, scoring::LabelSet};

use crate::{
    CurvePoint, Error, Guess, Work,
    evaluation::{outcome, scorable},
    learner::Learner,
};

const SIZES: [usize; 12] = [0, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
/// A fifth of the texts are set aside in each draw, up to this many.
const MOST_TESTED: usize = 300;

/// Which texts are scored, and after how many labelled ones.
pub struct CurvePlan {
    /// Never learned from. With none given, each draw sets others aside.
    pub tested: Option<HashSet<TextId>>,
    /// A size that there are too few texts for is left out.
    pub sizes: Vec<usize>,
    pub draws: usize,
}

impl CurvePlan {
    pub(crate) fn for_texts(count: usize) -> Self {
        let most = count - tested_of(count);
        let smaller = SIZES.into_iter().filter(|&size| size + size / 4 < most);
        Self {
            tested: None,
            sizes: smaller.chain([most]).collect(),
            draws: (1500 / count.max(1)).clamp(2, 30),
        }
    }
}

fn tested_of(count: usize) -> usize {
    count.div_ceil(5).min(MOST_TESTED)
}

pub fn curve(learner: Rc<Learner>, plan: CurvePlan) -> Result<Work<Vec<CurvePoint>>, Error> {
    let lessons = scorable(&learner)?;
    let parts = plan.draws * plan.sizes.len();
    let point = move |part: usize| {
        let (draw, size) = (part / plan.sizes.len(), plan.sizes[part % plan.sizes.len()]);
        let mut random = fastrand::Rng::with_seed(draw as u64);
        let mut shuffled: Vec<&(usize, LabelSet)> = lessons.iter().collect();
        // `shuffle` draws `usize`, which would differ between a browser and a shell.
        shuffled.sort_by_cached_key(|_| random.u64(..));
        let lesson = |&(index, _): &(usize, LabelSet)| &learner.lessons[index];
        let tested: Vec<_> = match &plan.tested {
            Some(texts) => lessons
                .iter()
                .filter(|one| texts.contains(&lesson(one).text))
                .collect(),
            None => shuffled[..tested_of(lessons.len())].to_vec(),
        };
        let wordings: HashSet<_> = tested.iter().map(|one| lesson(one).case.wording).collect();
        shuffled.retain(|one| !wordings.contains(&lesson(one).case.wording));
        let taught: Vec<usize> = shuffled.get(..size)?.iter().map(|one| one.0).collect();

        let base_rate = learner.base_rate_of(taught.iter().copied());
        let by_habit = tested
            .iter()
            .map(|one| learner.guess_by_habit(&base_rate, &lesson(one).case));
        let rows: Vec<usize> = tested.iter().map(|one| one.0).collect();
        let guesses = learner.apply(&learner.fit(taught), &learner.design().select(&rows));
        let text_f1 = |guesses: Vec<Guess>| {
            let f1 = |((_, truth), guess): (&(usize, LabelSet), Guess)| {
                outcome(learner.labels(), truth, &guess).f1()
            };
            tested.iter().copied().zip(guesses).map(f1).sum::<f64>() / tested.len() as f64
        };
        (!tested.is_empty()).then(|| CurvePoint {
            labelled: size,
            method: text_f1(guesses),
            base_rate: text_f1(by_habit.collect()),
        })
    };
    Ok(Work::in_parts(parts, point, |points| {
        CurvePoint::mean(points.into_iter().flatten())
    }))
}

impl CurvePoint {
    /// One point for each size, smallest first.
    pub fn mean(points: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut by_size = BTreeMap::<usize, Vec<Self>>::new();
        for point in points {
            by_size.entry(point.labelled).or_default().push(point);
        }
        let average = |(labelled, points): (usize, Vec<Self>)| {
            let mean =
                |of: fn(&Self) -> f64| points.iter().map(of).sum::<f64>() / points.len() as f64;
            Self {
                labelled,
                method: mean(|point| point.method),
                base_rate: mean(|point| point.base_rate),
            }
        };
        by_size.into_iter().map(average).collect()
    }
}
