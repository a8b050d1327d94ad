//! The register tile in bytes. `build.rs` compiles this file alone; the engine takes its types.

use std::arch::wasm32::v128;

/// Four inputs of each of a tile's rows.
pub type RowQuad = [u32; 4];
/// Four inputs of the low and the high half of a panel.
pub type PanelQuad = [v128; 2];

/// Of a tile's rows, for a group of inputs that share a scale.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RowGroup {
    pub scales: [f32; 4],
    /// Where a sum starts, which makes up for weights that were shifted to be unsigned.
    pub starts: [i32; 4],
    /// Of the inputs, for weights with offsets.
    pub totals: [f32; 4],
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct PanelGroup {
    pub scales: [v128; 2],
    pub offsets: [v128; 2],
}

/// All rows against one panel. One compiler builds both sides, so they agree on a slice's layout.
#[repr(C)]
pub struct Product<'a> {
    pub row_quads: &'a [RowQuad],
    pub row_groups: &'a [RowGroup],
    pub panel_quads: &'a [PanelQuad],
    pub panel_groups: &'a [PanelGroup],
    /// Not a constant, so that its loop stays rolled: unrolled, it spills in V8.
    pub group_quads: usize,
    pub has_offsets: bool,
    pub sums: &'a mut [[v128; 2]],
}

#[cfg(any(own_module, clippy))]
#[expect(unsafe_code, reason = "exports need fixed names")]
mod exports {
    use std::arch::wasm32::*;

    use super::{Product, RowGroup, RowQuad};

    /// The dot product of four such inputs with four such weights.
    #[unsafe(no_mangle)]
    #[target_feature(enable = "relaxed-simd")]
    extern "C" fn probe(input: i8, weight: u8) -> i32 {
        let [inputs, weights, zero] = [input as u8, weight, 0].map(|byte| u8x16_splat(byte));
        i32x4_extract_lane::<0>(i32x4_relaxed_dot_i8x16_i7x16_add(inputs, weights, zero))
    }

    #[unsafe(no_mangle)]
    #[target_feature(enable = "relaxed-simd")]
    extern "C" fn multiply(product: &mut Product) {
        let all_sums = std::mem::take(&mut product.sums);
        let quads = product.row_quads.chunks(product.panel_quads.len().max(1));
        let groups = product.row_groups.chunks(product.panel_groups.len().max(1));
        for (sums, rows) in all_sums.chunks_mut(4).zip(quads.zip(groups)) {
            match sums.len() {
                1 => tile::<1>(product, rows, sums),
                2 => tile::<2>(product, rows, sums),
                3 => tile::<3>(product, rows, sums),
                _ => tile::<4>(product, rows, sums),
            }
        }
    }

    #[inline(never)]
    #[target_feature(enable = "relaxed-simd")]
    fn tile<const ROWS: usize>(
        product: &Product,
        (row_quads, row_groups): (&[RowQuad], &[RowGroup]),
        targets: &mut [[v128; 2]],
    ) {
        let mut sums = [[f32x4_splat(0.0); 2]; ROWS];
        let size = product.group_quads.max(1);
        let quads = (row_quads.chunks_exact(size)).zip(product.panel_quads.chunks_exact(size));
        let groups = || row_groups.iter().zip(product.panel_groups);
        for ((inputs, weights), (of_rows, of_panel)) in quads.zip(groups()) {
            let mut exact = [[i32x4_splat(0); 2]; ROWS];
            for (exact, &start) in exact.iter_mut().zip(&of_rows.starts) {
                *exact = [i32x4_splat(start); 2];
            }
            for (inputs, &weights) in inputs.iter().zip(weights) {
                for (exact, &input) in exact.iter_mut().zip(inputs) {
                    let input = u32x4_splat(input);
                    for (exact, weights) in exact.iter_mut().zip(weights) {
                        *exact = i32x4_relaxed_dot_i8x16_i7x16_add(input, weights, *exact);
                    }
                }
            }
            for row in 0..ROWS {
                for half in 0..2 {
                    let scale = f32x4_mul(f32x4_splat(of_rows.scales[row]), of_panel.scales[half]);
                    let exact = f32x4_convert_i32x4(exact[row][half]);
                    sums[row][half] = f32x4_relaxed_madd(exact, scale, sums[row][half]);
                }
            }
        }
        if product.has_offsets {
            for (of_rows, of_panel) in groups() {
                for (sums, &total) in sums.iter_mut().zip(&of_rows.totals) {
                    for (sum, offsets) in sums.iter_mut().zip(of_panel.offsets) {
                        *sum = f32x4_relaxed_madd(f32x4_splat(total), offsets, *sum);
                    }
                }
            }
        }
        (targets.iter_mut().zip(sums)).for_each(|(target, sums)| *target = sums);
    }
}
