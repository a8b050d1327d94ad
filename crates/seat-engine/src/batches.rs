//! Packs short sequences into passes.

/// Consecutive sequences with at most `limit` tokens together. A longer one stands alone.
pub fn batches(sequences: &[Vec<u32>], limit: usize) -> impl Iterator<Item = &[Vec<u32>]> {
    let mut waiting = sequences;
    std::iter::from_fn(move || {
        let mut total = 0;
        let fitting = waiting.iter().take_while(|sequence| {
            total += sequence.len();
            total <= limit
        });
        let size = fitting.count().max(1);
        waiting.split_off(..size)
    })
}
