//! Progress, on standard error.

use std::{
    io::{IsTerminal, stderr},
    time::{Duration, Instant},
};

use kdam::BarExt;

const LOG_INTERVAL: Duration = Duration::from_secs(60);

/// A bar in a terminal, and a line a minute in a log.
pub struct Progress {
    bar: Option<kdam::Bar>,
    done: usize,
    total: usize,
    started: Instant,
    logged: Instant,
}

impl Progress {
    pub fn start(doing: &str, total: usize) -> Self {
        eprintln!("{doing}");
        let bar = || kdam::tqdm!(total = total, unit = "", unit_scale = total > 99_999);
        Self {
            bar: stderr().is_terminal().then(bar),
            done: 0,
            total,
            started: Instant::now(),
            logged: Instant::now(),
        }
    }

    pub fn advance(&mut self, steps: usize) {
        self.done += steps;
        let Self { done, total, .. } = *self;
        if let Some(bar) = &mut self.bar {
            // A terminal that is gone is no reason to stop the work.
            let _ = bar.update(steps);
        } else if self.logged.elapsed() >= LOG_INTERVAL && (1..total).contains(&done) {
            self.logged = Instant::now();
            let minutes = self.started.elapsed().as_secs_f64() / 60.0;
            let left = (minutes * (total - done) as f64 / done as f64).ceil();
            eprintln!("{done} of {total}, about {left} min left");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &mut self.bar {
            let _ = bar.clear();
        }
    }
}
