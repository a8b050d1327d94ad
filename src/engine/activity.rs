//! What the page can see of a job.

use leptos::prelude::*;
use seat_protocol::DeviceInfo;

use super::Reading;

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// Written for the user.
    pub message: String,
    /// Written for a bug report.
    pub details: Option<String>,
}

impl Failure {
    pub fn plain(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            details: None,
        }
    }
}

/// A place for one job, or for several that serve one end.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Activity {
    running: RwSignal<bool>,
    reading: RwSignal<Option<Reading>>,
    device: RwSignal<Option<DeviceInfo>>,
    failure: RwSignal<Option<Failure>>,
}

impl Activity {
    pub fn is_running(self) -> bool {
        self.running.get()
    }

    /// `None` until the worker first reports.
    pub fn reading(self) -> Option<Reading> {
        self.reading.get()
    }

    /// Where the latest job ran.
    pub fn device(self) -> Option<DeviceInfo> {
        self.device.get()
    }

    pub fn failure(self) -> Option<Failure> {
        self.failure.get()
    }

    pub(super) fn begin(self) {
        self.reading.set(None);
        self.device.set(None);
        self.failure.set(None);
        self.running.set(true);
    }

    pub(super) fn is_running_untracked(self) -> bool {
        self.running.get_untracked()
    }

    pub(super) fn place(self, device: DeviceInfo) {
        self.device.set(Some(device));
    }

    pub(super) fn advance(self, reading: Reading) {
        self.reading.set(Some(reading));
    }

    pub(super) fn end(self, failure: Option<Failure>) {
        self.failure.set(failure);
        self.running.set(false);
    }
}
