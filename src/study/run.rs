//! All that is kept of a run besides its trials.

use seat_core::{
    Project, ProjectId, Timestamp,
    study::{ModelRecord, Record, Trial},
};
use seat_protocol::EngineChoice;
use serde::{Deserialize, Serialize};

use super::Withdrawn;
use crate::{
    browser,
    route::{Page, Place, Route},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RunId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RunKey {
    pub project: ProjectId,
    pub id: RunId,
}

impl RunKey {
    pub fn place(self) -> Place {
        Place {
            run: Some(self.id),
            ..Place::in_project(self.project)
        }
    }

    pub fn href(self) -> String {
        Route::new(Page::Study, self.place()).href()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub key: RunKey,
    pub title: String,
    pub started: Timestamp,
    /// A file of replies may have none.
    pub record: Option<Record>,
    /// What it goes on with. Absent where the replies came from a file.
    pub engine: Option<EngineChoice>,
    /// In words, each one that has drawn replies for it, with the latest last.
    pub devices: Vec<String>,
    /// The number of trials in its plan, or in its file.
    pub planned: usize,
    /// Of those, the erased ones included.
    pub arrived: usize,
    pub erased: usize,
    /// No stored trial quotes these.
    pub withdrawn: Withdrawn,
}

impl Run {
    pub(super) fn new(
        project: &Project,
        title: String,
        record: Option<Record>,
        planned: usize,
    ) -> Self {
        let mut stamps = browser::fresh_stamps();
        Self {
            key: RunKey {
                project: project.id(),
                id: RunId(stamps.next_id::<u64>() as u32),
            },
            title,
            started: stamps.time(),
            record,
            engine: None,
            devices: Vec::new(),
            planned,
            arrived: 0,
            erased: 0,
            withdrawn: Withdrawn::of(project),
        }
    }

    pub fn is_from_file(&self) -> bool {
        self.engine.is_none()
    }

    pub fn is_complete(&self) -> bool {
        self.arrived >= self.planned
    }

    /// Whether this build, with its models, draws the replies that the record's did.
    pub fn is_repeatable(&self) -> bool {
        (self.record.as_ref().zip(self.engine.as_ref())).is_some_and(|(record, engine)| {
            record.version == env!("CARGO_PKG_VERSION")
                && model_record(engine).as_ref() == Some(&record.model)
        })
    }

    /// Devices round differently, and a file does not say which one drew its replies.
    pub(super) fn can_reuse(&self, other: &Self) -> bool {
        let records = self.record.as_ref().zip(other.record.as_ref());
        self.key != other.key
            && self.devices == other.devices
            && records.is_some_and(|(own, theirs)| own.draws_like(theirs))
    }

    /// A file need not say which examples a prompt showed, and a reply can repeat them.
    pub fn may_quote(&self, trial: &Trial, withdrawn: &Withdrawn) -> bool {
        let hides_examples =
            self.is_from_file() && trial.key.setting.neighbours() > 0 && trial.examples.is_empty();
        withdrawn.are_named_by(trial) || hides_examples && withdrawn.has_texts()
    }
}

pub(super) fn model_record(engine: &EngineChoice) -> Option<ModelRecord> {
    Some(crate::models::language_model(&engine.model)?.record(engine))
}
