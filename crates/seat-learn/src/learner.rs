//! One person's labelled texts under one query, and predictions that never rest on the text's
//! own answer.

use std::{
    cell::{OnceCell, RefCell},
    collections::{BTreeMap, HashSet, VecDeque},
    rc::Rc,
};

use ndarray::{Array2, ArrayView1, aview1};
use seat_core::{
    CellKey, TextId,
    scoring::{BaseRate, LabelSet, SetSizes},
};

use crate::{
    Error, Guess, Inputs, Method, Query, Work,
    case::Case,
    design::{Design, Designer},
    fit::{Fit, sigmoid},
    labels::{Labels, Shares},
    library::{Library, Wording},
    team::Team,
};

/// Up to this many labelled texts, each is left out by itself. More are left out in `FOLDS` parts.
const MOST_LEFT_OUT_SINGLY: usize = 200;
const FOLDS: u64 = 10;
/// Enough to keep every fold, the whole model and the visible text's.
const FITS_KEPT: usize = FOLDS as usize + 2;
/// The sizes of a person's label sets are taken from at most this many texts.
const TEXTS_FOR_SIZES: usize = 500;
/// Bounds the memory and the time of one step.
const CASES_AT_ONCE: usize = 1000;

/// A text with the person's answer.
pub struct Lesson {
    pub text: TextId,
    pub case: Case,
    pub shares: Shares,
    /// Whether the answer may count in a score.
    pub counts: bool,
}

impl Lesson {
    /// What a prediction is scored against, if it can be.
    pub fn truth(&self) -> Option<LabelSet> {
        self.shares.exact().filter(|_| self.counts)
    }
}

/// Which lessons a fit does without. Texts with one wording are always left out together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeftOut {
    Nothing,
    Wording(Wording),
    Fold(u64),
}

/// A fit, with the lessons that it learned from.
pub struct Model {
    pub lessons: Vec<usize>,
    pub fit: Fit,
    sizes: SetSizes,
}

pub struct Learner {
    pub method: Method,
    pub inputs: Inputs,
    pub designer: Rc<Designer>,
    pub lessons: Rc<[Lesson]>,
    /// A suggestion carries other texts' answers into its own, so a score learns from none.
    is_for_scoring: bool,
    wordings: HashSet<Wording>,
    design: OnceCell<Design>,
    base_rate: OnceCell<BaseRate<Wording>>,
    models: RefCell<VecDeque<(LeftOut, Rc<Model>)>>,
}

impl Learner {
    pub fn new(library: &Library, query: &Query) -> Result<Self, Error> {
        let project = &library.project;
        if query.is_orphaned(project) {
            return Err(Error::Missing);
        }
        let labels = Labels::new(project.codebook(), query.layer, query.level);
        if labels.ids.is_empty() {
            return Err(Error::NoLabels);
        }
        let team = Team::new(library, query, &labels);
        let cases: Vec<(TextId, Case)> = (library.touched_by(query.annotator))
            .filter_map(|text| Some((text, Case::of_text(library, query, &team.members, text)?)))
            .collect();
        let marked: Vec<&Case> = cases.iter().map(|(_, case)| case).collect();
        let designer = Designer::new(library, query, labels, team, &marked)?;
        let mut lessons: Vec<Lesson> = (cases.into_iter())
            .filter_map(|(text, case)| {
                let key = CellKey {
                    text,
                    annotator: query.annotator,
                    layer: query.layer,
                };
                let shares = designer.labels.shares(&project.labels(key)?);
                let counts = query.scores_assisted || !project.is_assisted(key);
                Some(Lesson {
                    text,
                    case,
                    shares,
                    counts,
                })
            })
            .collect();
        lessons.sort_by_cached_key(|lesson| project.texts().index_of(lesson.text));
        Ok(Self::from_parts(
            query.method,
            query.inputs,
            Rc::new(designer),
            lessons.into(),
            false,
        ))
    }

    pub fn for_scoring(&self, inputs: Inputs) -> Rc<Self> {
        Rc::new(Self::from_parts(
            self.method,
            inputs,
            self.designer.clone(),
            self.lessons.clone(),
            true,
        ))
    }

    fn from_parts(
        method: Method,
        inputs: Inputs,
        designer: Rc<Designer>,
        lessons: Rc<[Lesson]>,
        is_for_scoring: bool,
    ) -> Self {
        Self {
            method,
            inputs,
            wordings: lessons.iter().map(|lesson| lesson.case.wording).collect(),
            designer,
            lessons,
            is_for_scoring,
            design: OnceCell::new(),
            base_rate: OnceCell::new(),
            models: RefCell::default(),
        }
    }

    pub fn labels(&self) -> &Labels {
        &self.designer.labels
    }

    pub fn can_read(&self, case: &Case) -> bool {
        self.method == Method::BaseRate || case.minilm.is_some()
    }

    pub fn folds(&self) -> Option<u64> {
        (self.method != Method::BaseRate && self.wordings.len() > MOST_LEFT_OUT_SINGLY)
            .then_some(FOLDS)
    }

    /// Of all lessons.
    pub fn design(&self) -> &Design {
        self.design.get_or_init(|| {
            let cases: Vec<Case> = self
                .lessons
                .iter()
                .map(|lesson| lesson.case.clone())
                .collect();
            self.designer.design(&cases, self.inputs)
        })
    }

    pub fn base_rate(&self) -> &BaseRate<Wording> {
        self.base_rate
            .get_or_init(|| self.base_rate_of(0..self.lessons.len()))
    }

    pub fn base_rate_of(&self, lessons: impl Iterator<Item = usize>) -> BaseRate<Wording> {
        let lessons = lessons.map(|index| &self.lessons[index]);
        let given = lessons.filter_map(|lesson| Some((lesson.case.wording, lesson.truth()?)));
        BaseRate::new(self.labels().len(), given)
    }

    pub fn fit(&self, lessons: Vec<usize>) -> Model {
        let mut answers = Array2::zeros((lessons.len(), self.labels().len()));
        for (&index, mut row) in lessons.iter().zip(answers.rows_mut()) {
            row.assign(&aview1(&self.lessons[index].shares.0));
        }
        let fit = Fit::new(&self.design().select(&lessons), &answers);

        let step = lessons.len().div_ceil(TEXTS_FOR_SIZES).max(1);
        let sample: Vec<usize> = lessons.iter().copied().step_by(step).collect();
        let fitted = probabilities(&fit, &self.design().select(&sample));
        let given = answers
            .rows()
            .into_iter()
            .step_by(step)
            .map(|shares| shares.sum().round() as usize);
        let sizes = SetSizes::new(fitted.into_iter().zip(given));
        Model {
            lessons,
            fit,
            sizes,
        }
    }

    /// The model that knows all but the answers for this very wording.
    pub fn model_for(&self, case: &Case) -> Rc<Model> {
        self.model_without(self.left_out_for(case, None))
    }

    /// In the order of `cases`.
    pub fn guesses(self: Rc<Self>, cases: Vec<Case>) -> Work<Vec<Guess>> {
        let mut groups = BTreeMap::<LeftOut, Vec<usize>>::new();
        for (index, case) in cases.iter().enumerate() {
            groups
                .entry(self.left_out_for(case, self.folds()))
                .or_default()
                .push(index);
        }
        let parts: Vec<(LeftOut, Vec<usize>)> = (groups.iter())
            .flat_map(|(&left_out, group)| {
                group
                    .chunks(CASES_AT_ONCE)
                    .map(move |part| (left_out, part.to_vec()))
            })
            .collect();
        let count = parts.len();
        let guess_part = move |part: usize| {
            let (left_out, indexes) = &parts[part];
            let cases: Vec<Case> = indexes.iter().map(|&index| cases[index].clone()).collect();
            Vec::from_iter(
                indexes
                    .iter()
                    .copied()
                    .zip(self.guess_all(*left_out, &cases)),
            )
        };
        Work::in_parts(count, guess_part, |parts| {
            let in_order: BTreeMap<usize, Guess> = parts.into_iter().flatten().collect();
            in_order.into_values().collect()
        })
    }

    /// A guess for each row of `design`.
    pub fn apply(&self, model: &Model, design: &Design) -> Vec<Guess> {
        (probabilities(&model.fit, design)
            .into_iter()
            .zip(&design.used_llama))
        .map(|(row, &used_llama)| Guess {
            used_llama,
            ..self.guess(row, &model.sizes, model.lessons.len())
        })
        .collect()
    }

    pub fn guess_by_habit(&self, base_rate: &BaseRate<Wording>, case: &Case) -> Guess {
        let texts = base_rate.texts_but(&case.wording);
        self.guess(
            base_rate.probabilities(&case.wording),
            &SetSizes::default(),
            texts,
        )
    }

    fn guess(&self, probabilities: Vec<f64>, sizes: &SetSizes, learned_from: usize) -> Guess {
        let labels = self.labels();
        let probabilities = labels.normalise(probabilities);
        let mut chosen = Vec::from_iter(labels.choose(&probabilities, sizes));
        chosen.sort_by(|&a, &b| probabilities[b].total_cmp(&probabilities[a]));
        Guess {
            chosen: chosen.into_iter().map(|label| labels.ids[label]).collect(),
            probabilities: probabilities
                .into_iter()
                .map(|probability| probability as f32)
                .collect(),
            learned_from,
            used_llama: false,
        }
    }

    fn guess_all(&self, left_out: LeftOut, cases: &[Case]) -> Vec<Guess> {
        if self.method == Method::BaseRate {
            cases
                .iter()
                .map(|case| self.guess_by_habit(self.base_rate(), case))
                .collect()
        } else {
            self.apply(
                &self.model_without(left_out),
                &self.designer.design(cases, self.inputs),
            )
        }
    }

    fn left_out_for(&self, case: &Case, folds: Option<u64>) -> LeftOut {
        match folds {
            // The base rate leaves each wording out by itself, at no cost.
            _ if self.method == Method::BaseRate || !self.wordings.contains(&case.wording) => {
                LeftOut::Nothing
            }
            Some(folds) => LeftOut::Fold(case.wording.0 % folds),
            None => LeftOut::Wording(case.wording),
        }
    }

    fn model_without(&self, left_out: LeftOut) -> Rc<Model> {
        let mut models = self.models.borrow_mut();
        if let Some((_, model)) = models.iter().find(|(kept, _)| *kept == left_out) {
            return model.clone();
        }
        let teaches = |lesson: &Lesson| {
            let is_left_out = match left_out {
                LeftOut::Nothing => false,
                LeftOut::Wording(wording) => lesson.case.wording == wording,
                LeftOut::Fold(fold) => lesson.case.wording.0 % FOLDS == fold,
            };
            !is_left_out && (lesson.counts || !self.is_for_scoring)
        };
        let lessons = (0..self.lessons.len()).filter(|&index| teaches(&self.lessons[index]));
        let model = Rc::new(self.fit(lessons.collect()));
        models.push_front((left_out, model.clone()));
        models.truncate(FITS_KEPT);
        model
    }
}

/// For each text and label.
fn probabilities(fit: &Fit, design: &Design) -> Vec<Vec<f64>> {
    let of_text = |row: ArrayView1<f32>| row.iter().map(|&one| f64::from(sigmoid(one))).collect();
    fit.log_odds(design)
        .rows()
        .into_iter()
        .map(of_text)
        .collect()
}
