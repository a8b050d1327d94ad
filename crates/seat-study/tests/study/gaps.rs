//! What is missing is counted, and never lowers a score.

use seat_core::{Annotation, Answer, CellKey, Layer, Stamps, Timestamp};
use seat_study::Standing;

use crate::{Study, row, text_f1};

fn right(_: usize, _: usize) -> String {
    "[Face]".into()
}

#[test]
fn a_text_that_lacks_a_reply_is_left_out_and_counted() {
    let mut study = Study::of_faces(12);
    study.fill("ZS", right);
    assert!(study.report().warnings().is_empty());
    // Two replies could never give three votes.
    study.trials[0].replies.truncate(2);
    // The last text goes for everyone.
    study.trials.truncate(22);

    let report = study.report();
    let zero_shot = row(&report, "ZS");
    assert!(zero_shot.cells().all(|cell| text_f1(cell) == 1.0));
    let counts = (zero_shot.cells().map(|cell| cell.counts))
        .map(|counts| (counts.scored, counts.missing_texts, counts.missing_replies));
    assert_eq!(
        Vec::from_iter(counts),
        [(10, 2, 8), (11, 1, 5), (21, 3, 13)]
    );
    assert!(report.warnings()[0].starts_with("Replies missing: 13."));
}

#[test]
fn a_record_says_what_to_expect() {
    let mut study = Study::of_faces(12);
    study.fill("ZS", right);
    study.trials.truncate(6);
    study.plan(&["ZS", "OS-S"], |design| design.text_limit = Some(3));
    study.trials[1].replies.clear();

    let report = study.report();
    let counts = row(&report, "ZS").mean.counts;
    assert_eq!(
        (counts.scored, counts.too_long, counts.missing_texts),
        (5, 1, 0)
    );
    let untried = &row(&report, "OS-S").mean;
    assert_eq!((untried.scores, untried.counts.missing_replies), (None, 30));
    assert_eq!(row(&report, "ZS").mean.scores.unwrap().text.interval, None);
}

#[test]
fn a_file_without_a_record_that_lacks_a_whole_seed_or_person_says_so() {
    let mut study = Study::of_faces(1);
    study.add("ZS", 0, 0, &["[Face]"; 4]);
    let warnings = study.report().warnings().join(" ");
    assert!(warnings.contains("no replies for B.") && warnings.contains("Seeds found: 4"));
}

#[test]
fn a_few_lucky_texts_are_not_the_best_and_tests_use_shared_texts() {
    let mut study = Study::of_faces(30);
    study.fill("ZS", |_, row| ["[Face]", "[]"][row / 20].into());
    for row in 0..20 {
        study.add("OS-S", 0, row, &["[Face]"; 5]);
    }
    study.add("OS-E", 0, 29, &["[Face]"; 5]);

    let report = study.report();
    let first = |setting| &row(&report, setting).annotators[0];
    let standings = ["ZS", "OS-S", "OS-E"].map(|setting| first(setting).standing);
    assert_eq!(
        standings,
        [Standing::Best, Standing::Tied, Standing::Untested]
    );
    let difference = first("OS-S").against_best.unwrap();
    assert_eq!((difference.estimate.value, difference.texts), (0.0, 20));
}

#[test]
fn changed_answers_make_a_run_stale_and_only_own_answers_are_scored() {
    let mut study = Study::of_faces(3);
    study.fill("ZS", right);
    study.plan(&["ZS"], |_| {});
    assert!(!study.report().is_stale);
    for (trial, answer) in [(0, Answer::NoneApplies), (1, Answer::Skipped)] {
        let trial = study.trials[trial].key;
        let key = CellKey {
            text: trial.text,
            annotator: trial.annotator,
            layer: Layer::Values,
        };
        let annotation = Annotation {
            suggestion_shown: answer.is_labelled(),
            answer,
        };
        (study
            .project
            .annotate(key, annotation, &mut Stamps::new(1, Timestamp(1))))
        .unwrap();
    }

    let report = study.report();
    assert!(report.is_stale && report.warnings()[0].contains("stale"));
    let counts = report.counts;
    assert_eq!(
        (counts.scored, counts.assisted, counts.unlabelled),
        (4, 1, 1)
    );
    assert_eq!(text_f1(&row(&report, "ZS").mean), 1.0);
}

#[test]
fn a_setting_whose_replies_are_of_no_use_is_named() {
    let mut study = Study::of_faces(12);
    let categories = study.project.codebook().categories(Layer::Values);
    let all = Vec::from_iter(categories.map(|(_, label)| &label.name));
    let all = serde_json::to_string(&all).unwrap();
    study.fill("ZS", |_, _| all.clone());
    study.fill("OS-S", |_, _| "[face]".into());
    study.fill("OS-E", |_, _| "- Face".into());
    study.fill("FS-5-all", right);
    study.trials.pop();
    let report = study.report();
    assert_eq!(
        row(&report, "ZS").mean.counts.list_lengths(),
        Some([20.0, 1.0])
    );
    let warnings = report.warnings().join(" ");
    for cause in [
        "at this level, in OS-S.",
        "closed list in OS-E,",
        "for a text in ZS,",
    ] {
        assert!(warnings.contains(cause), "{warnings}");
    }
    assert!(!report.contrasts[0].is_complete);
}
