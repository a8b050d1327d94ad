//! From figures to places in a drawing.

use crate::components::percent;

/// Runs from zero to `end`.
#[derive(Clone, Copy)]
pub struct Scale {
    end: f64,
    warp: fn(f64) -> f64,
}

impl Scale {
    pub fn linear(end: f64) -> Self {
        Self {
            end,
            warp: |figure| figure,
        }
    }

    /// For counts that grow by multiples.
    pub fn logarithmic(end: f64) -> Self {
        Self {
            end,
            warp: f64::ln_1p,
        }
    }

    /// Where a figure lies along this length.
    pub fn place(self, figure: f64, length: f64) -> f64 {
        length * (self.warp)(figure) / (self.warp)(self.end).max(f64::EPSILON)
    }
}

pub struct Axis {
    pub title: &'static str,
    pub scale: Scale,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// In steps of a fifth, as far as is needed to hold `largest`.
    pub fn of_fractions(title: &'static str, largest: f64, write: fn(f64) -> String) -> Self {
        let fifths = (5.0 * largest).ceil().max(1.0) as u32;
        let ticks = (0..=fifths).map(|fifth| f64::from(fifth) / 5.0);
        Self {
            title,
            scale: Scale::linear(f64::from(fifths) / 5.0),
            ticks: ticks.map(|tick| (tick, write(tick))).collect(),
        }
    }

    pub fn of_shares(title: &'static str, largest: f64) -> Self {
        Self::of_fractions(title, largest, percent)
    }
}
