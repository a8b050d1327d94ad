//! Small charts. Each is drawn beside its figures, or above a table of them.

mod bars;
mod line;
mod scale;

pub use bars::{Share, ShareBars};
pub use line::{LineChart, Series};
pub use scale::{Axis, Scale};
