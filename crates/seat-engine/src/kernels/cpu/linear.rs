//! Matmul and row lookup on packed weights, a panel at a time.

use bytemuck::{Zeroable, cast, cast_slice};
use wide::f32x4;

use super::activation::{gelu, silu};
use super::q16::Q16Product;
use super::quantized::{QuantizedProduct, QuantizedRows, WideBlock};
use super::tile::{FloatProduct, Product, Sums};
use crate::kernels::{BLOCK, Finish, Format, Layout, PANEL, Shard};

pub fn multiply(input: &[f32], weights: &[u32], output: &mut [f32], shard: Shard, finish: Finish) {
    let layout @ Layout { format, inputs } = shard.layout;
    let rows = input.len() / inputs;
    let output = output.as_chunks_mut::<4>().0;
    let stride = output.len() / rows;
    let mut write = |(index, bias): (usize, Sums), row: usize, [low, high]: Sums| {
        let sums = [low + bias[0], high + bias[1]];
        write(&mut output[row * stride..], index, sums, finish);
    };
    let panels = (shard.first_panel..).zip(weights.chunks_exact(layout.panel_words()));
    let panels = panels.map(|(index, panel)| {
        let (blocks, &bias) = panel
            .split_last_chunk::<PANEL>()
            .expect("a panel ends in biases");
        (blocks, (index, cast(bias)))
    });

    #[cfg(target_arch = "wasm32")]
    if shard.may_round
        && format != Format::F32
        && let Some(mut product) = super::relaxed::ByteProduct::new(input, layout)
    {
        for (blocks, place) in panels {
            (product.multiply(blocks).enumerate()).for_each(|(row, sums)| write(place, row, sums));
        }
        return;
    }

    let is_exact = format == Format::F32 && !shard.may_round;
    let quantized = (!is_exact).then(|| QuantizedRows::new(input, layout));
    let mut wide = vec![WideBlock::zeroed(); inputs / BLOCK];
    let mut pairs = vec![Zeroable::zeroed(); inputs / 2];
    for (blocks, place) in panels {
        let write = |row, sums| write(place, row, sums);
        match &quantized {
            None => FloatProduct {
                rows: input,
                stride: inputs,
                panel: cast_slice(blocks),
            }
            .for_each_row(rows, write),
            Some(quantized) if format == Format::F32 => {
                Q16Product::new(quantized, cast_slice(blocks), &mut pairs)
                    .for_each_row(rows, write);
            }
            Some(quantized) => {
                widen(&mut wide, format, blocks);
                QuantizedProduct {
                    rows: quantized,
                    panel: &wide,
                    format,
                }
                .for_each_row(rows, write);
            }
        }
    }
}

#[inline(always)]
fn write(row: &mut [[f32; 4]], panel: usize, sums: Sums, finish: Finish) {
    if finish == Finish::SwiGlu {
        row[panel] = (silu(sums[0]) * sums[1]).to_array();
        return;
    }
    for (target, sum) in row[2 * panel..][..2].iter_mut().zip(sums) {
        let value = match finish {
            Finish::Add => f32x4::from_array(*target) + sum,
            Finish::Gelu => gelu(sum),
            Finish::Store | Finish::SwiGlu => sum,
        };
        *target = value.to_array();
    }
}

fn widen(wide: &mut [WideBlock], format: Format, blocks: &[u32]) {
    for (wide, block) in wide
        .iter_mut()
        .zip(blocks.chunks_exact(format.block_words()))
    {
        wide.widen(format, block);
    }
}

pub fn look_up(ids: &[u32], weights: &[u32], output: &mut [f32], shard: Shard) {
    let Layout { format, inputs } = shard.layout;
    let mut wide = WideBlock::zeroed();
    for (&id, row) in ids.iter().zip(output.chunks_exact_mut(inputs)) {
        let (index, column) = (id as usize / PANEL, id as usize % PANEL);
        let mut panels = weights.chunks_exact(shard.layout.panel_words());
        let Some(panel) = index
            .checked_sub(shard.first_panel)
            .and_then(|n| panels.nth(n))
        else {
            continue;
        };
        let blocks = panel.chunks_exact(format.block_words());
        for (targets, block) in row.chunks_exact_mut(BLOCK).zip(blocks) {
            let weights = if format == Format::F32 {
                std::array::from_fn(|input| f32::from_bits(block[input * PANEL + column]))
            } else {
                wide.widen(format, block);
                wide.weights(format, column)
            };
            targets
                .iter_mut()
                .zip(weights)
                .for_each(|(target, weight)| *target += weight);
        }
    }
}
