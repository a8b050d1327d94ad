use seat_core::method::{Prediction, Task};

use crate::{prompt, task};

fn predict(samples: [&[usize]; 5]) -> Prediction {
    let task = task("FS-5-all");
    task.prediction(0, prompt(&task), samples.map(<[usize]>::to_vec).into())
}

#[test]
fn a_label_needs_three_votes() {
    let prediction = predict([&[0, 2], &[2, 1], &[1, 2], &[2, 1, 0], &[]]);
    assert_eq!(prediction.labels, ["Tradition", "Wealth"]);
    let votes: Vec<_> = prediction
        .votes
        .iter()
        .map(|vote| (&*vote.label, vote.count))
        .collect();
    assert_eq!(votes, [("Tradition", 4), ("Wealth", 3), ("Nature", 2)]);
    assert_eq!(prediction.samples[1], ["Tradition", "Wealth"]);
    assert_eq!(prediction.text_id, "target");
}

#[test]
fn a_sample_votes_for_a_label_once() {
    assert!(predict([&[0, 0, 0], &[0], &[], &[], &[]]).labels.is_empty());
}

#[test]
fn a_targets_seed_depends_only_on_its_words_and_the_tasks_seed() {
    let task = task("FS-5-all");
    let mut reordered = task.clone().with_targets(vec![1, 2]);
    reordered.texts.reverse();
    assert_eq!(reordered.seed_for(2), task.seed_for(0));
    assert_ne!(task.seed_for(1), task.seed_for(0));
    assert_ne!(
        Task {
            seed: 1,
            ..task.clone()
        }
        .seed_for(0),
        task.seed_for(0)
    );
}

#[test]
fn most_of_a_long_list_looks_copied() {
    let looks_copied = |predicted: usize, labels: usize| {
        let mut task = task("ZS");
        task.labels = (0..labels).map(|label| label.to_string()).collect();
        let samples = vec![(0..predicted).collect(); 5];
        task.looks_copied(&task.prediction(0, prompt(&task), samples))
    };
    assert!(looks_copied(11, 20));
    assert!(!looks_copied(10, 20));
    assert!(!looks_copied(3, 3));
}
