//! Reporting progress, which is also where a job notices that it was cancelled.

use std::cell::Cell;
use std::time::Duration;

use seat_engine::{Error, Result};
use seat_protocol::{Event, Progress, Stage};
use web_time::Instant;

use crate::Host;
use crate::queue::Entry;

const INTERVAL: Duration = Duration::from_millis(100);

pub struct Reporter<'a, H> {
    pub host: &'a H,
    pub entry: &'a Entry,
    /// Absent until this step of the job first reports.
    last_report: Cell<Option<Instant>>,
}

impl<'a, H: Host> Reporter<'a, H> {
    pub fn new(host: &'a H, entry: &'a Entry) -> Self {
        Self {
            host,
            entry,
            last_report: Cell::new(None),
        }
    }

    /// A stage's start is always reported, and the rest at intervals.
    pub async fn progress(&self, stage: &Stage, done: f64, total: f64) -> Result<()> {
        let is_due = |last: Instant| last.elapsed() >= INTERVAL;
        if done == 0.0 || self.last_report.get().is_none_or(is_due) {
            let progress = Progress {
                stage: stage.clone(),
                done,
                total,
            };
            self.host.send(Event::Progress {
                id: self.entry.id,
                progress,
            });
            self.host.pause().await;
            self.last_report.set(Some(Instant::now()));
        }
        self.check_cancelled()
    }

    pub fn check_cancelled(&self) -> Result<()> {
        if self.entry.cancelled.get() {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }
}
