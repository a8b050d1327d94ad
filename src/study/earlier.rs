//! What a run need not do again.

use std::collections::HashSet;

use seat_core::{
    PromptHash,
    study::{KnownReplies, Trial, TrialKey},
};

use super::Run;
use crate::storage::{self, StorageError};

#[derive(Default)]
pub struct Earlier {
    /// The run's own.
    pub trials: HashSet<TrialKey>,
    /// Also from the project's other runs.
    pub replies: KnownReplies,
    /// Of `replies`.
    pub prompts: HashSet<PromptHash>,
}

impl Earlier {
    pub async fn of(run: &Run, all: &[Run]) -> Result<Self, StorageError> {
        let mut earlier = Self::default();
        storage::runs::read_trials(run.key, 0..run.arrived, |trials| {
            earlier.trials.extend(trials.iter().map(|trial| trial.key));
            earlier.learn(&trials);
        })
        .await?;
        for other in all.iter().filter(|other| run.can_reuse(other)) {
            // What cannot be read of another run is drawn afresh.
            let learn = |trials: Vec<Trial>| earlier.learn(&trials);
            let _ = storage::runs::read_trials(other.key, 0..other.arrived, learn).await;
        }
        Ok(earlier)
    }

    fn learn(&mut self, trials: &[Trial]) {
        for trial in trials {
            self.replies.add(trial);
            (self.prompts).extend(trial.prompt.as_deref().map(PromptHash::of));
        }
    }
}
