//! Progress, on standard error.

use std::io::{IsTerminal, stderr};

use kdam::BarExt;

/// A bar in a terminal, and a single line in a log.
pub struct Progress(Option<kdam::Bar>);

impl Progress {
    pub fn start(doing: &str, total: usize) -> Self {
        eprintln!("{doing}");
        Self(
            stderr()
                .is_terminal()
                .then(|| kdam::tqdm!(total = total, unit = "", unit_scale = total > 99_999)),
        )
    }

    pub fn advance(&mut self, steps: usize) {
        if let Some(bar) = &mut self.0 {
            // A terminal that is gone is no reason to stop the work.
            let _ = bar.update(steps);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &mut self.0 {
            let _ = bar.clear();
        }
    }
}
