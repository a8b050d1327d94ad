use seat_core::scoring::{Report, Verdict, mean_interval};

use crate::{letters, task};

/// A person who gives `a` to three texts in four and `b` to the fourth, so that the base rate
/// says `a` and scores 0.75.
fn report(texts: usize, predict: impl Fn(usize, &str) -> &str) -> Report {
    let truth = |index: usize| if index % 4 == 3 { "b" } else { "a" };
    let task = task((0..40).map(|index| (index.to_string(), Some(truth(index)))));
    let predicted: Vec<_> = (0..texts)
        .map(|index| letters(predict(index, truth(index))))
        .collect();
    Report::new(&task, predicted.iter().map(Vec::as_slice).enumerate()).expect("texts were scored")
}

#[test]
fn the_verdict_follows_the_interval_and_not_the_mean() {
    let perfect = report(40, |_, truth| truth);
    assert_eq!((perfect.lead(), perfect.verdict()), (0.25, Verdict::Ahead));
    assert_eq!(report(40, |_, _| "c").verdict(), Verdict::Behind);

    let lucky_once = report(40, |index, truth| if index == 3 { truth } else { "a" });
    assert!(lucky_once.lead() > 0.0);
    assert_eq!(lucky_once.verdict(), Verdict::TooClose);
}

#[test]
fn the_interval_is_paired() {
    let interval = report(40, |_, _| "a").interval.unwrap();
    assert_eq!((interval.low, interval.high), (0.0, 0.0));
}

#[test]
fn a_partial_report_scores_the_base_rate_on_the_same_texts_and_judges_nothing() {
    let partial = report(3, |_, _| "c");
    assert_eq!((partial.texts, partial.base_rate.text_f1), (3, 1.0));
    assert_eq!(
        (partial.interval, partial.verdict()),
        (None, Verdict::TooFewTexts)
    );
}

#[test]
fn texts_without_value_labels_are_not_scored() {
    let task = task([("Not labelled".to_owned(), None)]);
    assert_eq!(Report::new(&task, [(0, &[][..])]), None);
}

#[test]
fn the_interval_matches_the_normal_one_on_many_values_and_repeats_with_its_seed() {
    let values: Vec<f64> = (0..400).map(|step| f64::from(step) / 399.0).collect();
    let half_width = 1.96 * (1.0_f64 / 12.0 / 400.0).sqrt();
    let interval = mean_interval(&values, 7).unwrap();
    assert!(
        (interval.low - (0.5 - half_width)).abs() < 0.002,
        "{interval:?}"
    );
    assert!(
        (interval.high - (0.5 + half_width)).abs() < 0.002,
        "{interval:?}"
    );

    assert_eq!(mean_interval(&values, 7), Some(interval));
    assert_ne!(mean_interval(&values, 8), Some(interval));
    assert_eq!(mean_interval(&[], 7), None);
}
