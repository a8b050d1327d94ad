use seat_core::scoring::{Outcome, Scores};
use serde::Deserialize;

/// A line printed by `scripts/oracles/f1_cases.py`.
#[derive(Deserialize)]
struct Case {
    scores: Scores,
    outcomes: Vec<Outcome>,
}

#[test]
fn all_three_scores_match_scikit_learn() {
    let lines: Vec<&str> = include_str!("../fixtures/f1_cases.jsonl").lines().collect();
    assert_eq!(lines.len(), 81);
    for line in lines {
        let Case { scores, outcomes } = serde_json::from_str(line).unwrap();
        let ours = Scores::of(&outcomes).unwrap();
        let error = (ours.text_f1 - scores.text_f1).abs()
            + (ours.micro_f1 - scores.micro_f1).abs()
            + (ours.macro_f1 - scores.macro_f1).abs();
        assert!(error < 1e-12, "{ours:?} for {line}");
    }
}

#[test]
fn no_texts_have_no_score() {
    assert_eq!(Scores::of(&[]), None);
}
