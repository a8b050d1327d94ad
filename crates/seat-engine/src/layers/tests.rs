//! Each kernel, on both devices, against its formula written out plainly.

use burn::tensor::{Tensor, activation};
use futures::executor::block_on;
use half::f16;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::checkpoint::Synthetic;
use crate::kernels::{AttentionShape, Block, Row, Run};
use crate::testing::{DEVICES, assert_close, seeded};
use crate::{Device, Format};

fn read(tensor: Tensor<2>) -> Vec<f32> {
    block_on(crate::device::read(tensor)).unwrap()
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn formats() -> Vec<Format> {
    [Format::COMMON, Format::SPECIAL].concat()
}

/// The weights after a round trip through the format, which for the common ones is GGUF's.
fn rounded(weights: &[f32], format: Format) -> Vec<f32> {
    let round_block = |block: &[f32]| -> Vec<f32> {
        if Format::SPECIAL.contains(&format) {
            let block = Block::quantize(format, block.try_into().unwrap());
            let stored = |number| f16::from_f32(number).to_f32();
            let (scales, offset) = (block.scales.map(stored), stored(block.offset));
            return Block {
                scales,
                offset,
                ..block
            }
            .weights()
            .into();
        }
        let extreme = block
            .iter()
            .fold(0.0, |a: f32, &b| if b.abs() > a.abs() { b } else { a });
        let scale = if format == Format::Q8_0 {
            extreme.abs() / 127.0
        } else {
            extreme / -8.0
        };
        let stored = f16::from_f32(scale).to_f32();
        let round = |&weight: &f32| match format {
            Format::F32 => weight,
            Format::Q8_0 => (weight * scale.recip()).round_ties_even() * stored,
            _ => ((weight * scale.recip() + 8.5).floor().min(15.0) - 8.0) * stored,
        };
        block.iter().map(round).collect()
    };
    weights.chunks(32).flat_map(round_block).collect()
}

fn check_matrix(format: Format, [rows, inputs, outputs]: [usize; 3], shard_panels: usize) {
    let mut random = Synthetic::default();
    let input = random.take(rows * inputs, 2.0);
    let weights = random.take(outputs * inputs, (3.0 / inputs as f32).sqrt());
    let biases = random.take(outputs, 1.0);
    let residual = random.take(rows * outputs, 1.0);

    let exact = rounded(&weights, format);
    let columns = || exact.chunks(inputs).zip(&biases);
    let products = input
        .chunks(inputs)
        .flat_map(|row| columns().map(move |(w, b)| dot(row, w) + b));
    let products: Vec<f32> = products.collect();
    let added: Vec<f32> = products.iter().zip(&residual).map(|(a, b)| a + b).collect();
    let gelu = read(activation::gelu(
        Device::cpu().floats(products.clone(), [rows, outputs]),
    ));
    let swiglu = |p: &[f32]| [0, 1, 2, 3].map(|i| p[i] / (1.0 + (-p[i]).exp()) * p[i + 4]);
    let gated: Vec<f32> = products.chunks(8).flat_map(swiglu).collect();
    let ids = [outputs - 1, 0, outputs / 2 + 1, 3];
    let looked_up = ids.map(|id| &exact[id * inputs..][..inputs]).concat();

    for (name, device) in DEVICES.iter() {
        let builder = MatrixBuilder::new(device, format, [outputs, inputs]);
        let mut builder = builder.with_shard_panels(shard_panels);
        weights
            .chunks(inputs)
            .zip(&biases)
            .for_each(|(row, &bias)| builder.push(Row::Floats(row), bias));
        let matrix = builder.finish();
        let input = device.floats(input.clone(), [rows, inputs]);
        let kept = device.floats(residual.clone(), [rows, outputs]);
        assert_close(&read(matrix.apply(&input)), &products, 5e-4, name);
        assert_close(&read(matrix.apply_gelu(&input)), &gelu, 5e-4, name);
        assert_close(&read(matrix.apply_swiglu(&input)), &gated, 2e-3, name);
        assert_close(
            &read(matrix.apply_and_add(&input, kept.clone())),
            &added,
            5e-4,
            name,
        );
        assert_eq!(
            read(kept),
            residual,
            "a tensor that is still in use is not overwritten"
        );
        assert_eq!(
            read(matrix.look_up(ids.map(|id| id as u32).to_vec())),
            looked_up,
            "{name}"
        );
    }
}

#[test]
fn the_large_tile_handles_ragged_edges() {
    for format in formats() {
        check_matrix(format, [259, 64, 8200], usize::MAX / 8);
    }
}

#[test]
fn norms_follow_their_formulas() {
    let width = 288;
    let mut random = Synthetic::default();
    let input: Vec<f32> = random
        .take(3 * width, 2.0)
        .iter()
        .map(|x| x + 1.0)
        .collect();
    let (gain, shift) = (random.take(width, 2.0), random.take(width, 1.0));
    let normalized = |row: &[f32], mean: f32| -> Vec<f32> {
        let variance = row.iter().map(|x| (x - mean).powi(2)).sum::<f32>() / width as f32;
        row.iter()
            .zip(&gain)
            .map(|(x, gain)| (x - mean) / (variance + 0.1).sqrt() * gain)
            .collect()
    };
    let rms: Vec<f32> = input
        .chunks(width)
        .flat_map(|row| normalized(row, 0.0))
        .collect();
    let centred = input
        .chunks(width)
        .flat_map(|row| normalized(row, row.iter().sum::<f32>() / 288.0));
    let layer: Vec<f32> = centred
        .zip(shift.iter().cycle())
        .map(|(x, shift)| x + shift)
        .collect();
    for (name, device) in DEVICES.iter() {
        let apply = |norm: Norm| read(norm.apply(device.floats(input.clone(), [3, width])));
        assert_close(
            &apply(Norm::rms(device, gain.clone(), 0.1)),
            &rms,
            1e-5,
            name,
        );
        assert_close(
            &apply(Norm::layer(device, gain.clone(), shift.clone(), 0.1)),
            &layer,
            1e-5,
            name,
        );
    }
}

/// Attention over one whole sequence, from the row `first` on.
fn plain_attention(
    qkv: &[f32],
    first: usize,
    shape: AttentionShape,
    frequencies: &[f32],
) -> Vec<f32> {
    let rows: Vec<&[f32]> = qkv.chunks(shape.qkv_width()).collect();
    let head = |row: usize, head: usize| &rows[row][head * shape.head_size..][..shape.head_size];
    let rotated = |row: usize, index: usize| -> Vec<f32> {
        let rotate = |(pair, frequency): (&[f32], &f32)| {
            let (sin, cos) = (row as f32 * frequency).sin_cos();
            [pair[0] * cos - pair[1] * sin, pair[0] * sin + pair[1] * cos]
        };
        head(row, index)
            .chunks(2)
            .zip(frequencies)
            .flat_map(rotate)
            .collect()
    };
    let mut output = Vec::new();
    for row in first..rows.len() {
        for index in 0..shape.heads {
            let (query, keys) = (rotated(row, index), shape.heads + index / shape.group());
            let seen = 0..if shape.causal { row + 1 } else { rows.len() };
            let score = |key| dot(&query, &rotated(key, keys)) / (shape.head_size as f32).sqrt();
            let weights: Vec<f32> = seen.map(|key| score(key).exp()).collect();
            output.extend((0..shape.head_size).map(|feature| {
                let values = (0..).map(|key| head(key, keys + shape.kv_heads)[feature]);
                let sum: f32 = weights
                    .iter()
                    .zip(values)
                    .map(|(weight, value)| weight * value)
                    .sum();
                sum / weights.iter().sum::<f32>()
            }));
        }
    }
    output
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn matrices_multiply_and_look_up_in_any_shards(
        format in select(formats()),
        rows in prop_oneof![1..8usize, 8..140usize],
        blocks in prop_oneof![3 => 1..12usize, 1 => 12..140usize],
        panels in 1..24usize,
        shard_panels in 1..30usize,
    ) {
        check_matrix(format, [rows, 32 * blocks, 8 * panels], shard_panels);
    }

    /// The first rows equal the weights, which gives the largest sums that there can be.
    #[test]
    fn sixteen_bits_keep_four_digits_and_never_overflow(rows in 1..11usize, blocks in 1..60usize) {
        let (inputs, device) = (32 * blocks, Device::cpu());
        let weights = Synthetic::default().take(16 * inputs, (3.0 / inputs as f32).sqrt());
        let mut builder = MatrixBuilder::new(&device, Format::F32, [16, inputs]);
        weights.chunks(inputs).for_each(|row| builder.push(Row::Floats(row), 0.5));
        let (mut matrix, input) = (builder.finish(), &weights[..rows * inputs]);
        matrix.let_round(true);
        let expected = input.chunks(inputs).flat_map(|row| weights.chunks(inputs).map(|w| dot(row, w) + 0.5));
        let found = read(matrix.apply(&device.floats(input.to_vec(), [rows, inputs])));
        assert_close(&found, &Vec::from_iter(expected), 5e-5, "products");
    }

    #[test]
    fn branches_see_their_prefix_and_themselves_only(
        head_size in select(&[32usize, 64, 128][..]),
        group in 1..5usize,
        causal: bool,
        shared in 0..90usize,
        branches in prop::collection::vec((0..10usize, 1..80usize), 1..4),
    ) {
        let shape = AttentionShape { heads: 2 * group, kv_heads: 2, head_size, slots: 360, causal, f16_cache: false };
        let width = shape.qkv_width();
        let mut random = Synthetic::default();
        let frequencies = random.take(head_size / 2, 1.0);
        let prefix = random.take(shared * width, 2.0);
        let (mut runs, mut qkv, mut expected, mut end) = (vec![], vec![], vec![], shared);
        for (gap, length) in branches {
            let own = random.take(length * width, 2.0);
            expected.extend(plain_attention(&[&prefix[..], &own].concat(), shared, shape, &frequencies));
            qkv.extend(own);
            runs.push(Run { tokens: &[0; 80][..length], shared, start: end + gap, past: 0 });
            end += gap + length;
        }
        let [cpu, gpu] = &*DEVICES;
        for ((name, device), f16_cache, tolerance) in [(cpu, false, 1e-4), (gpu, false, 1e-4), (gpu, true, 3e-3)] {
            let shape = AttentionShape { f16_cache, ..shape };
            let mut cache = KvCache::new(device, shape);
            let mut attend = |runs: &[Run], qkv: &[f32]| {
                let qkv = device.floats(qkv.to_vec(), [qkv.len() / width, width]);
                read(Pass::new(device, shape, runs, &frequencies).attend(qkv, &mut cache))
            };
            if shared > 0 {
                attend(&[Run::after(0, &[0; 90][..shared])], &prefix);
            }
            assert_close(&attend(&runs, &qkv), &expected, tolerance, name);
        }
    }
}
