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

#[test]
fn every_sequence_is_in_one_batch() {
    let sequences = [2, 3, 1, 9, 5].map(|length| vec![0; length]);
    let sizes: Vec<usize> = batches(&sequences, 5).map(<[_]>::len).collect();
    assert_eq!(sizes, [2, 1, 1, 1]);
}
