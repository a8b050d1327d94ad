//! Attention over the cache. Both of its products use the matmul's register tile.

use std::ops::Range;

use bytemuck::cast;
use wide::f32x4;

use super::activation::exp;
use super::tile::{FloatProduct, Product};
use super::{largest, vectors};
use crate::kernels::{AttentionShape, PANEL, TILE_ROWS, Tile};

/// Low enough that its exponential is zero, and finite, so that no NaN arises.
const HIDDEN: f32 = -1e30;

/// The new tokens of one pass.
pub struct Tokens<'a> {
    pub qkv: &'a [f32],
    pub rotation: &'a [f32],
    pub tiles: &'a [Tile],
    pub shape: AttentionShape,
}

impl Tokens<'_> {
    pub fn store(&self, cache: &mut [f32]) {
        let AttentionShape {
            heads,
            kv_heads,
            head_size,
            slots,
            ..
        } = self.shape;
        let (keys, values) = cache.split_at_mut(cache.len() / 2);
        let mut key = vec![0.0; head_size];
        for head in 0..kv_heads {
            let keys = &mut keys[head * head_size * slots..];
            let values = values[head * head_size * slots..]
                .as_chunks_mut::<PANEL>()
                .0;
            for tile in self.tiles {
                for offset in 0..tile.tokens as usize {
                    let token = tile.first_token as usize + offset;
                    let slot = tile.first_slot as usize + offset;
                    self.rotate(token, heads + head, 1.0, &mut key);
                    let panel = &mut keys[slot / PANEL * head_size * PANEL..];
                    for (eight, &feature) in panel.as_chunks_mut::<PANEL>().0.iter_mut().zip(&key) {
                        eight[slot % PANEL] = feature;
                    }
                    let value = self.head(token, heads + kv_heads + head).as_chunks().0;
                    for (index, &eight) in value.iter().enumerate() {
                        values[index * slots + slot] = eight;
                    }
                }
            }
        }
    }

    pub fn attend(&self, cache: &[f32], output: &mut [f32]) {
        let AttentionShape {
            heads,
            kv_heads,
            head_size,
            slots,
            ..
        } = self.shape;
        let group = self.shape.group();
        let (keys, values) = cache.split_at(cache.len() / 2);
        let mut queries = vec![0.0; TILE_ROWS * head_size];
        let mut scores = Vec::new();
        for kv_head in 0..kv_heads {
            let keys = &keys[kv_head * head_size * slots..];
            let values = &values[kv_head * head_size * slots..];
            for tile in self.tiles {
                let rows = tile.tokens as usize * group;
                let token_of = |row: usize| tile.first_token as usize + row / group;
                let head_of = |row: usize| kv_head * group + row % group;
                for (row, query) in queries.chunks_exact_mut(head_size).take(rows).enumerate() {
                    self.rotate(token_of(row), head_of(row), self.shape.query_scale(), query);
                }

                let window = Window::of(tile);
                let width = window.width();
                scores.resize(scores.len().max(rows * width), 0.0);
                for (column, slots) in window.parts() {
                    for (column, slot) in (column..).step_by(PANEL).zip(slots.step_by(PANEL)) {
                        let panel = &keys[slot * head_size..][..head_size * PANEL];
                        let product = FloatProduct {
                            rows: &queries,
                            stride: head_size,
                            panel,
                        };
                        product.for_each_row(rows, |row, sums| {
                            scores[row * width + column..][..PANEL].copy_from_slice(&cast::<
                                _,
                                [f32; PANEL],
                            >(
                                sums
                            ));
                        });
                    }
                }

                let mut totals = [0.0; TILE_ROWS];
                for (row, scores) in scores.chunks_exact_mut(width).take(rows).enumerate() {
                    let after_itself = tile.first_slot as usize + row / group + 1;
                    let end = if self.shape.causal {
                        after_itself
                    } else {
                        tile.end as usize
                    };
                    window.hide(scores, tile, end);
                    totals[row] = exponentiate(scores, window.shared_end);
                }

                for (column, seen) in window.parts() {
                    for feature in (0..head_size).step_by(PANEL) {
                        let panel =
                            &values[feature * slots..][seen.start * PANEL..seen.end * PANEL];
                        let product = FloatProduct {
                            rows: &scores[column..],
                            stride: width,
                            panel,
                        };
                        product.for_each_row(rows, |row, sums| {
                            let first =
                                (token_of(row) * heads + head_of(row)) * head_size + feature;
                            let sums: [f32; PANEL] = cast(sums);
                            for (target, sum) in output[first..][..PANEL].iter_mut().zip(sums) {
                                *target += sum / totals[row];
                            }
                        });
                    }
                }
            }
        }
    }

    /// Heads are counted through the queries, the keys and the values.
    fn head(&self, token: usize, head: usize) -> &[f32] {
        let size = self.shape.head_size;
        &self.qkv[token * self.shape.qkv_width() + head * size..][..size]
    }

    fn rotate(&self, token: usize, head: usize, scale: f32, rotated: &mut [f32]) {
        let angles = self.rotation[token * self.shape.head_size..].as_chunks().0;
        let pairs = self.head(token, head).as_chunks().0.iter().zip(angles);
        for (target, (&[x, y], &[cos, sin])) in rotated.as_chunks_mut().0.iter_mut().zip(pairs) {
            *target = [(x * cos - y * sin) * scale, (x * sin + y * cos) * scale];
        }
    }
}

/// The slots that a tile sees, widened to whole panels. A row of scores has the shared ones first.
struct Window {
    shared_end: usize,
    own: Range<usize>,
}

impl Window {
    fn of(tile: &Tile) -> Self {
        let [shared_end, end] = [tile.shared_end, tile.end].map(|n| n.next_multiple_of(8) as usize);
        Self {
            shared_end,
            own: tile.start as usize / PANEL * PANEL..end,
        }
    }

    fn width(&self) -> usize {
        self.shared_end + self.own.len()
    }

    /// The first column and the slots of each part.
    fn parts(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let parts = [(0, 0..self.shared_end), (self.shared_end, self.own.clone())];
        parts.into_iter().filter(|(_, slots)| !slots.is_empty())
    }

    /// Hides what widening let in, and the own slots from `end` on.
    fn hide(&self, scores: &mut [f32], tile: &Tile, end: usize) {
        let column = |slot: usize| self.shared_end + slot - self.own.start;
        scores[tile.shared_end as usize..column(tile.start as usize)].fill(HIDDEN);
        scores[column(end)..].fill(HIDDEN);
    }
}

/// Softmax without its division: returns the sum to divide by.
fn exponentiate(scores: &mut [f32], shared: usize) -> f32 {
    let peak = largest(vectors(scores));
    // Cutting off at e⁻⁴⁰ keeps subnormal numbers, which are very slow, out of the next product.
    let floor = f32x4::splat(-40.0);
    let total = |part: &mut [f32]| {
        let mut sums = f32x4::ZERO;
        for four in part.as_chunks_mut().0 {
            let score = f32x4::from_array(*four) - peak;
            let weight = exp(score) & score.simd_gt(floor);
            *four = weight.to_array();
            sums += weight;
        }
        // A run that starts at another slot rotates the lanes, which this order does not notice.
        let [a, b, c, d] = sums.to_array();
        (a + c) + (b + d)
    };
    let (shared, own) = scores.split_at_mut(shared);
    total(shared) + total(own)
}
