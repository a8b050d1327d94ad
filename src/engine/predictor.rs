//! Starts predictions, and files their results.

use std::{collections::HashMap, rc::Rc, sync::Arc};

use leptos::prelude::*;
use seat_core::{
    ProjectId,
    method::{Setting, Task},
};
use seat_protocol::Job;

use super::{
    Activity, Engine, Found, Predictions, Run, StoredPrediction,
    client::{Order, Outcome},
    record::Record,
};
use crate::state::{Workspace, app_wide, remembered};

#[derive(Clone, Copy)]
pub struct Predictor {
    pub setting: RwSignal<Setting>,
    /// A text of the user's own, kept while they look at other pages.
    pub typed: RwSignal<String>,
    pub predicting: Activity,
    pub scoring: Activity,
    /// The run and the text of the latest job in `predicting`.
    predicted: RwSignal<Option<(Run, String)>>,
    scored: RwSignal<Option<Run>>,
    engine: Engine,
    predictions: Predictions,
}

impl Predictor {
    pub fn get() -> Self {
        app_wide(|| {
            let predictor = Self {
                setting: remembered("seat-lens/setting"),
                typed: RwSignal::default(),
                predicting: Activity::default(),
                scoring: Activity::default(),
                predicted: RwSignal::default(),
                scored: RwSignal::default(),
                engine: Engine::get(),
                predictions: Predictions::get(),
            };
            Workspace::get().on_deletion(move |project| predictor.cancel_jobs_of(project));
            predictor
        })
    }

    /// Predicts a task's one target, ahead of any scoring.
    pub fn predict(self, run: Run, task: Task) {
        let text_id = task.texts[task.targets[0]].id.clone();
        self.predicted.set(Some((run.clone(), text_id)));
        self.start(self.predicting, run, task, 0);
    }

    /// Predicts those of a task's targets that have no current prediction, so it also resumes.
    pub fn score(self, run: Run, task: Task) {
        let missing: Vec<usize> = (task.targets.iter().zip(self.predictions.find(&run, &task)))
            .filter(|(_, found)| !matches!(found, Found::Current(_) | Found::TooLong))
            .map(|(&target, _)| target)
            .collect();
        let done_before = task.targets.len() - missing.len();
        self.scored.set(Some(run.clone()));
        self.start(self.scoring, run, task.with_targets(missing), done_before);
    }

    /// Whether `predicting` is about this text.
    pub fn last_predicted(self, run: &Run, text_id: &str) -> bool {
        let predicted = self.predicted.read();
        predicted
            .as_ref()
            .is_some_and(|(last, text)| last == run && text == text_id)
    }

    /// Whether `scoring` is about this run.
    pub fn last_scored(self, run: &Run) -> bool {
        self.scored.read().as_ref() == Some(run)
    }

    /// The run that is being scored now.
    pub fn being_scored(self) -> Option<Run> {
        self.scored.get().filter(|_| self.scoring.is_running())
    }

    fn cancel_jobs_of(self, project: ProjectId) {
        if (self
            .predicted
            .write()
            .take_if(|(run, _)| run.project == project))
        .is_some()
        {
            self.engine.cancel(self.predicting);
        }
        if (self.scored.write().take_if(|run| run.project == project)).is_some() {
            self.engine.cancel(self.scoring);
        }
    }

    fn start(self, activity: Activity, run: Run, task: Task, done_before: usize) {
        let ids = task
            .targets
            .iter()
            .map(|&target| task.texts[target].id.clone());
        let fingerprints: HashMap<_, _> = ids.zip(task.fingerprints()).collect();
        let on_outcome = Rc::new(move |outcome| {
            let record = match outcome {
                Outcome::Predicted(prediction, device) => {
                    Record::Predicted(Arc::new(StoredPrediction {
                        annotator: run.annotator,
                        fingerprint: fingerprints[&prediction.text_id].clone(),
                        device,
                        prediction,
                        is_for_score: activity == self.scoring,
                    }))
                }
                Outcome::TooLong { text_id } => Record::TooLong {
                    annotator: run.annotator,
                    fingerprint: fingerprints[&text_id].clone(),
                    text_id,
                },
                Outcome::Read(_) | Outcome::Tried(..) => return,
            };
            self.predictions.keep(&run, record);
        });
        let job = Job::Predict { task };
        self.engine.start(Order {
            job,
            activity,
            done_before,
            following: 0,
            on_outcome,
        });
    }
}
