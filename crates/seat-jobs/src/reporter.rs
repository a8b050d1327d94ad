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
    last_report: Cell<Instant>,
}

impl<'a, H: Host> Reporter<'a, H> {
    pub fn new(host: &'a H, entry: &'a Entry) -> Self {
        Self {
            host,
            entry,
            last_report: Cell::new(Instant::now()),
        }
    }

    /// A stage's start is always reported, and the rest at intervals.
    pub async fn progress(&self, stage: &Stage, done: f64, total: f64) -> Result<()> {
        if done == 0.0 || self.last_report.get().elapsed() >= INTERVAL {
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
            self.last_report.set(Instant::now());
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
