use std::{fs, path::PathBuf};

use proptest::{prelude::*, test_runner::RngSeed};
use seat_core::method::{MarkedText, Task};
use seat_core::name;
use seat_core::scoring::{BaseRate, LabelSet, Outcome, Report, SetSizes, best_label_set};
use serde_json::Value;

use crate::task;

fn all_sets(labels: usize) -> impl Iterator<Item = LabelSet> {
    (0..1 << labels).map(move |bits| (0..labels).filter(|label| bits >> label & 1 == 1).collect())
}

fn expected_f1_by_brute_force(
    predicted: &LabelSet,
    probabilities: &[f64],
    sizes: &SetSizes,
) -> f64 {
    let weighted_f1 = |truth: LabelSet| {
        let chance: f64 = (probabilities.iter().enumerate())
            .map(|(label, &chance)| {
                if truth.contains(&label) {
                    chance
                } else {
                    1.0 - chance
                }
            })
            .product();
        chance
            * sizes.weight(truth.len())
            * Outcome {
                truth,
                predicted: predicted.clone(),
            }
            .f1()
    };
    all_sets(probabilities.len()).map(weighted_f1).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_label_set_has_a_higher_expected_f1(
        probabilities in prop::collection::vec(prop_oneof![0.0..=0.3, 0.0..=1.0], 0..6),
        given in prop::collection::vec(0..6_usize, 0..30),
    ) {
        let texts = given.iter().map(|size| (probabilities.clone(), size % (probabilities.len() + 1)));
        let sizes = SetSizes::new(texts);
        let chosen = [
            (best_label_set(&probabilities), SetSizes::default()),
            (sizes.best_label_set(&probabilities), sizes),
        ];
        for (set, sizes) in chosen {
            let ours = expected_f1_by_brute_force(&set, &probabilities, &sizes);
            for other in all_sets(probabilities.len()) {
                prop_assert!(expected_f1_by_brute_force(&other, &probabilities, &sizes) <= ours + 1e-12);
            }
        }
    }
}

#[test]
fn someone_who_gives_all_or_nothing_is_predicted_otherwise_than_someone_who_gives_one() {
    let probabilities = vec![0.3, 0.29, 0.28];
    let best = |given: [usize; 3]| {
        let texts = given
            .repeat(20)
            .into_iter()
            .map(|size| (probabilities.clone(), size));
        SetSizes::new(texts).best_label_set(&probabilities)
    };
    assert_eq!(best([0, 0, 3]), LabelSet::new());
    assert_eq!(best([1, 1, 1]), LabelSet::from([0, 1, 2]));
}

#[test]
fn the_base_rate_leaves_out_the_target_and_its_twins() {
    let texts: [(_, &[usize]); 5] = [
        ("Target", &[0]),
        ("target ", &[0, 1]),
        ("Second", &[1, 2]),
        ("Third", &[2]),
        ("None applies", &[]),
    ];
    let given = texts.map(|(text, labels)| (name::fold(text), labels.iter().copied().collect()));
    assert_eq!(
        BaseRate::new(4, given).probabilities(&name::fold("Target")),
        [0.125, 0.375, 0.625, 0.125]
    );
}

#[test]
fn study_data_has_the_base_rate_of_the_prototype() {
    let Some(folder) = std::env::var_os("SEAT_DATA_DIR") else {
        return println!("skipped: SEAT_DATA_DIR is not set, so the study is not available");
    };
    let read = |name| fs::read(PathBuf::from(&folder).join("seat-study").join(name)).unwrap();
    let rows: Vec<Value> = serde_json::from_slice(&read("annotations_level_2.json")).unwrap();
    let stamps = &mut seat_core::Stamps::new(1, seat_core::Timestamp(0));
    let labels: Vec<String> = (seat_core::Codebook::paper(stamps))
        .categories(seat_core::Layer::Values)
        .map(|(_, label)| label.name.clone())
        .collect();

    let score = |person: usize| {
        let marked = |row: &Value| {
            let cell = row["values"][format!("Annotator_{person}")]
                .as_str()
                .unwrap();
            let values = cell.split_terminator(", ").map(str::to_owned).collect();
            let text = MarkedText::unmarked("", row["sentence"].as_str().unwrap());
            MarkedText {
                values: Some(values),
                ..text
            }
        };
        let texts = rows.iter().map(marked).collect();
        let task = Task {
            labels: labels.clone(),
            texts,
            ..task([])
        };
        Report::new(&task, (0..50).map(|index| (index, &[][..])))
            .unwrap()
            .base_rate
            .text_f1
    };
    let mean = (1..=5).map(score).sum::<f64>() / 5.0;
    assert_eq!(format!("{mean:.4}"), "0.3885");
}
