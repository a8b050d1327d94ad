//! Which keys each token may see, in the form that the attention kernels read.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

/// The queries, over tokens and the heads of one group, that share a sweep over the keys.
pub const TILE_ROWS: usize = 16;

/// A layer's cache has its keys, `[kv head][slot / 8][feature][8]`, and then its values,
/// `[kv head][feature / 8][slot][8]`: both are panels like those of an `f32` weight matrix.
/// In `f16`, a word holds two neighbouring features.
#[derive(Clone, Copy, Debug)]
pub struct AttentionShape {
    pub heads: usize,
    pub kv_heads: usize,
    pub head_size: usize,
    /// A multiple of 8.
    pub slots: usize,
    pub causal: bool,
    /// Only on a GPU.
    pub f16_cache: bool,
}

impl AttentionShape {
    /// The query heads that share one head of keys and values.
    pub fn group(self) -> usize {
        self.heads / self.kv_heads
    }

    pub fn qkv_width(self) -> usize {
        (self.heads + 2 * self.kv_heads) * self.head_size
    }

    /// In words of four bytes.
    pub fn cache_len(self) -> usize {
        let bytes = if self.f16_cache { 2 } else { 4 };
        2 * self.kv_heads * self.head_size * self.slots * bytes / 4
    }

    pub fn query_scale(self) -> f32 {
        (self.head_size as f32).sqrt().recip()
    }

    pub fn tiles(self, runs: &[Run]) -> Vec<Tile> {
        let tile_tokens = TILE_ROWS / self.group();
        let mut tiles = Vec::new();
        let mut first_token = 0;
        for run in runs {
            let run_end = run.start + run.past + run.tokens.len();
            assert!(
                run.shared <= run.start && run_end <= self.slots,
                "a run lies in the cache"
            );
            let mut slot = run.start + run.past;
            for chunk in run.tokens.chunks(tile_tokens) {
                let end = if self.causal {
                    slot + chunk.len()
                } else {
                    run_end
                };
                let fields = [first_token, chunk.len(), slot, run.shared, run.start, end];
                tiles.push(bytemuck::cast(fields.map(|field| field as u32)));
                first_token += chunk.len();
                slot += chunk.len();
            }
        }
        tiles
    }
}

/// New tokens of one sequence. The sequence is the cache's first `shared` slots, which other
/// sequences may see too, followed by its own slots from `start`, of which `past` are filled.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    pub tokens: &'a [u32],
    pub shared: usize,
    pub start: usize,
    pub past: usize,
}

impl<'a> Run<'a> {
    /// Continues the sequence that begins at the cache's first slot.
    pub fn after(past: usize, tokens: &'a [u32]) -> Self {
        Self {
            tokens,
            shared: 0,
            start: 0,
            past,
        }
    }

    pub fn positions(&self) -> Range<usize> {
        let first = self.shared + self.past;
        first..first + self.tokens.len()
    }
}

/// Consecutive tokens of one run. `tile.wgsl` has the same fields.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Tile {
    pub first_token: u32,
    pub tokens: u32,
    pub first_slot: u32,
    /// The tile sees the slots `0..shared_end` and `start..end`.
    pub shared_end: u32,
    pub start: u32,
    pub end: u32,
}
