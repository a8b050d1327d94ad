//! Estimates the time left from the rate so far.

use seat_core::Timestamp;
use seat_protocol::Progress;

/// An estimate from less than this jumps about.
const SETTLING_SECONDS: f64 = 2.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub progress: Progress,
    /// In the present stage.
    pub seconds_left: Option<f64>,
}

impl Reading {
    pub fn share(&self) -> f64 {
        self.progress.done / self.progress.total.max(1.0)
    }
}

#[derive(Default)]
pub struct Pace {
    stage_start: Option<(Progress, Timestamp)>,
}

impl Pace {
    pub fn read(&mut self, progress: Progress, now: Timestamp) -> Reading {
        self.stage_start
            .take_if(|(start, _)| start.stage != progress.stage || start.done > progress.done);
        let (start, started) = self
            .stage_start
            .get_or_insert_with(|| (progress.clone(), now));
        let seconds = now.0.saturating_sub(started.0) as f64 / 1000.0;
        let gained = progress.done - start.done;
        let seconds_left = (seconds >= SETTLING_SECONDS && gained > 0.0)
            .then(|| (progress.total - progress.done) * seconds / gained);
        Reading {
            progress,
            seconds_left,
        }
    }
}
