//! The register tile: up to four rows against one panel of eight outputs.
//!
//! That is eight accumulators. A larger tile spills, since x86 gives wasm 16 vector registers.

use wide::f32x4;

pub const TILE: usize = 4;

/// One row's sums for the low and the high half of a panel.
pub type Sums = [f32x4; 2];

pub trait Product {
    fn tile<const ROWS: usize>(&self, first_row: usize) -> [Sums; ROWS];

    #[inline(always)]
    fn for_each_row(&self, rows: usize, mut take: impl FnMut(usize, Sums)) {
        for first in (0..rows).step_by(TILE) {
            let sums: &[Sums] = match rows - first {
                1 => &self.tile::<1>(first),
                2 => &self.tile::<2>(first),
                3 => &self.tile::<3>(first),
                _ => &self.tile::<TILE>(first),
            };
            for (row, &sums) in (first..).zip(sums) {
                take(row, sums);
            }
        }
    }
}

pub struct FloatProduct<'a> {
    /// Rows begin `stride` apart, and are read as far as the panel is deep.
    pub rows: &'a [f32],
    pub stride: usize,
    /// Eight weights for each input.
    pub panel: &'a [f32],
}

impl Product for FloatProduct<'_> {
    #[inline(always)]
    fn tile<const ROWS: usize>(&self, first_row: usize) -> [Sums; ROWS] {
        let panel = self.panel.as_chunks::<8>().0;
        let rows: [&[f32]; ROWS] =
            std::array::from_fn(|row| &self.rows[(first_row + row) * self.stride..][..panel.len()]);
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = super::avx2::Avx2::try_new() {
            return avx2.vectorize(super::avx2::FloatTile(avx2, rows, panel));
        }
        narrow_tile(rows, panel)
    }
}

#[inline(always)]
pub fn narrow_tile<const ROWS: usize>(rows: [&[f32]; ROWS], panel: &[[f32; 8]]) -> [Sums; ROWS] {
    let mut sums = [[f32x4::ZERO; 2]; ROWS];
    for input in 0..panel.len() {
        let [low, high]: Sums = bytemuck::cast(panel[input]);
        for row in 0..ROWS {
            let value = f32x4::splat(rows[row][input]);
            sums[row][0] += value * low;
            sums[row][1] += value * high;
        }
    }
    sums
}
