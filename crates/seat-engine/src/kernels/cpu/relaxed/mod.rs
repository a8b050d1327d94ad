//! Quantized weights times 8-bit activations, with relaxed SIMD's dot product of bytes.
//!
//! Activations have a scale for each group of inputs that has one in the weights. Within a quad
//! the inputs lie in the order 0, 2, 1, 3, which is how the packed weights come apart most cheaply.

mod kernel;
mod module;

use std::arch::wasm32::*;

use bytemuck::{Zeroable, cast};

use self::kernel::{PanelGroup, PanelQuad, Product, RowGroup, RowQuad};
use self::module::Module;
use super::largest_magnitude;
use super::quantized::header_numbers;
use super::tile::{Sums, TILE};
use crate::kernels::block::{ROUNDER, reciprocal};
use crate::kernels::{BLOCK, Format, Layout};

pub struct ByteProduct {
    module: Module,
    format: Format,
    /// The inputs that share a scale.
    group: usize,
    row_quads: Vec<RowQuad>,
    row_groups: Vec<RowGroup>,
    panel_quads: Vec<PanelQuad>,
    panel_groups: Vec<PanelGroup>,
    sums: Vec<[v128; 2]>,
}

impl ByteProduct {
    /// None where the processor has no use for it.
    pub fn new(values: &[f32], Layout { format, inputs }: Layout) -> Option<Self> {
        let group = BLOCK / format.parts();
        let (rows, zeros) = (values.len() / inputs, [v128::zeroed(); 2]);
        let empty = PanelGroup {
            scales: zeros,
            offsets: zeros,
        };
        let mut product = Self {
            module: Module::get()?,
            format,
            group,
            row_quads: vec![RowQuad::default(); rows.div_ceil(TILE) * inputs / 4],
            row_groups: vec![RowGroup::default(); rows.div_ceil(TILE) * inputs / group],
            panel_quads: vec![zeros; inputs / 4],
            panel_groups: vec![empty; inputs / group],
            sums: vec![zeros; rows],
        };
        for (index, row) in values.chunks_exact(inputs).enumerate() {
            product.quantize(index, row);
        }
        Some(product)
    }

    /// Each row's sums for a panel, given without its biases.
    pub fn multiply(&mut self, blocks: &[u32]) -> impl Iterator<Item = Sums> {
        self.unpack(blocks);
        self.module.multiply(&mut Product {
            row_quads: &self.row_quads,
            row_groups: &self.row_groups,
            panel_quads: &self.panel_quads,
            panel_groups: &self.panel_groups,
            group_quads: self.group / 4,
            has_offsets: self.format.has_offsets(),
            sums: &mut self.sums,
        });
        self.sums.iter().map(|&sums| cast(sums))
    }

    fn quantize(&mut self, index: usize, row: &[f32]) {
        let (tile, lane) = (index / TILE, index % TILE);
        let quads = self.row_quads[tile * row.len() / 4..].chunks_exact_mut(self.group / 4);
        let groups = &mut self.row_groups[tile * row.len() / self.group..];
        let shift = if self.module.is_unsigned { 128 } else { 0 };
        for ((values, quads), group) in row.chunks_exact(self.group).zip(quads).zip(groups) {
            let scale = largest_magnitude(values) / 127.0;
            let (inverse, rounder) = (f32x4_splat(reciprocal(scale)), f32x4_splat(ROUNDER));
            let mut sums = i32x4_splat(0);
            for (quad, &four) in quads.iter_mut().zip(values.as_chunks::<4>().0) {
                let levels = i32x4_sub(f32x4_add(f32x4_mul(cast(four), inverse), rounder), rounder);
                sums = i32x4_add(sums, levels);
                quad[lane] = u32x4_extract_lane::<0>(i8x16_shuffle::<
                    0,
                    8,
                    4,
                    12,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                >(levels, levels));
            }
            let total = cast::<_, wide::i32x4>(sums).reduce_add();
            // Four bits come apart into the top of their bytes, which makes them 16 times too large.
            group.scales[lane] = if self.format.bits() == 4 {
                scale / 16.0
            } else {
                scale
            };
            group.starts[lane] = total.wrapping_mul(-shift);
            group.totals[lane] = total as f32 * scale;
        }
    }

    fn unpack(&mut self, blocks: &[u32]) {
        let format = self.format;
        let shift = u8x16_splat(if self.module.is_unsigned { 0x80 } else { 0 });
        let (low_bytes, high_nibbles) = (u16x8_splat(0x00ff), u8x16_splat(0xf0));
        let quads = self.panel_quads.as_chunks_mut::<{ BLOCK / 4 }>().0;
        let groups = self.panel_groups.chunks_exact_mut(format.parts());
        for ((block, quads), groups) in blocks
            .chunks_exact(format.block_words())
            .zip(quads)
            .zip(groups)
        {
            let (header, vectors) = block.as_chunks::<4>().0.split_at(format.header_vectors());
            for (group, &scales) in groups.iter_mut().zip(header) {
                group.scales = cast(header_numbers(scales));
            }
            if format.has_offsets() {
                groups[0].offsets = cast(header_numbers(header[1]));
            }
            if format.bits() == 8 {
                for (quad, &pair) in quads.iter_mut().zip(vectors.as_chunks::<2>().0) {
                    let [first, second] = pair.map(|vector| v128_xor(cast(vector), shift));
                    *quad = [
                        v128_or(v128_and(first, low_bytes), u16x8_shl(second, 8)),
                        v128_or(u16x8_shr(first, 8), v128_andnot(second, low_bytes)),
                    ];
                }
            } else {
                for (quad, &vector) in quads.iter_mut().zip(vectors) {
                    let halves = [u16x8_shl(cast(vector), 4), cast(vector)];
                    *quad = halves.map(|half| v128_xor(v128_and(half, high_nibbles), shift));
                }
            }
        }
    }
}
