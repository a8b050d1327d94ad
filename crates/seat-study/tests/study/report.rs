//! Baselines, contrasts, figures and a cell's texts.

use seat_core::method::Setting;
use seat_learn::Lens;
use seat_study::{Baseline, CellId, Figure, Options, Report, Standing, TextStatus};

use crate::{Study, assert_near, row, text_f1};

/// Each setting is right on so many of 20 texts, and otherwise predicts nothing.
fn right_on(settings: &[(&str, usize)]) -> Study {
    let mut study = Study::of_faces(20);
    for &(setting, texts) in settings {
        study.fill(setting, |_, row| {
            if row < texts { "[Face]" } else { "[]" }.into()
        });
    }
    study
}

fn values(figure: &Figure) -> Vec<Vec<Option<f64>>> {
    let value =
        |bar: &Option<seat_study::Bar>| Some((bar.as_ref()?.estimate.value * 1e6).round() / 1e6);
    (figure
        .bars
        .iter()
        .map(|bars| bars.iter().map(value).collect()))
    .collect()
}

#[test]
fn a_baseline_is_compared_with_the_best_setting_and_changes_no_mark() {
    let study = right_on(&[("ZS", 4), ("OS-S", 10)]);
    let mut scored = study.scored(Options::default());
    let before = scored.report();
    let mut lens = Lens::new(study.project.clone());
    let guess = |person| {
        let query = Baseline::BaseRate.query(person, scored.level(), false);
        (
            person,
            Baseline::BaseRate
                .guess(&mut lens, &query)
                .unwrap()
                .finish(),
        )
    };
    let guessed = study.project.annotators().ids().map(guess).collect();
    scored.set_baselines(
        &study.project,
        &[(Baseline::BaseRate, guessed)],
        Default::default(),
        None,
    );

    let report = scored.report();
    assert_eq!(report.rows[..2], before.rows);
    let base_rate = &row(&report, "base-rate").mean;
    assert_eq!(
        (text_f1(base_rate), base_rate.standing),
        (1.0, Standing::Better)
    );
    // Ten texts differ, and both people's answers to one count as one.
    assert_eq!(base_rate.against_best.unwrap().p, Some(2.0 / 1024.0));

    let json = serde_json::to_string(&report).unwrap();
    let crossed: Report = serde_json::from_str(&json).unwrap();
    assert_eq!(crossed.rows[2].method, Baseline::BaseRate.into());
    assert_eq!(crossed.rows[0].method, Setting::ZERO_SHOT.into());
}

#[test]
fn the_correction_can_still_reject_with_every_setting() {
    let mut study = Study::of_faces(20);
    for setting in Setting::every() {
        let list = if setting == Setting::default() {
            "[Face]"
        } else {
            "[]"
        };
        study.fill(&setting.to_string(), |_, _| list.into());
    }
    let report = study.report();
    let worse = report
        .rows
        .iter()
        .filter(|row| row.mean.standing == Standing::Worse);
    assert_eq!(worse.count(), 38);
}

#[test]
fn the_controls_are_contrasted_with_their_setting_and_with_zero_shot() {
    let settings = [
        ("ZS", 2),
        ("FS-5-all", 16),
        ("FS-5-values", 15),
        ("FS-5-all-novalues", 4),
    ];
    let contrasts = right_on(&settings).report().contrasts;
    let expected = [
        ("FS-5-all ZS", 0.7, true),
        ("FS-5-all FS-5-values", 0.05, false),
        ("FS-5-all FS-5-all-novalues", 0.6, true),
        ("FS-5-values ZS", 0.65, true),
        ("FS-5-all-novalues ZS", 0.1, false),
    ];
    assert_eq!(contrasts.len(), expected.len());
    for (contrast, (names, difference, is_clear)) in contrasts.iter().zip(expected) {
        assert_eq!(format!("{} {}", contrast.setting, contrast.against), names);
        let mean = contrast.mean.unwrap();
        assert_near(mean.estimate.value, difference, 1e-12);
        assert_eq!(mean.estimate.interval.unwrap().low > 0.0, is_clear);
        assert_eq!(mean.p.unwrap() < 0.05, is_clear);
    }
}

#[test]
fn figures_average_the_settings_that_are_present() {
    let settings = [
        ("ZS", 16),
        ("OS-S", 4),
        ("FS-5-S", 8),
        ("FS-5-all", 12),
        ("FS-5-values", 20),
    ];
    let figures = right_on(&settings).report().figures;

    let first = &figures.by_information;
    assert_eq!(first.groups, ["Sentiment", "All", "Values alone"]);
    assert_eq!(first.series, ["One-shot", "Few-shot (5)"]);
    assert_eq!(
        values(first),
        [[Some(0.2), Some(0.4)], [None, Some(0.6)], [None, Some(1.0)]]
    );
    assert_near(first.zero_shot[0].unwrap().value, 0.8, 1e-12);
    assert_eq!(
        values(&figures.annotators_by_information),
        [[0.3, 0.6, 1.0].map(Some); 2]
    );
    assert_eq!(
        values(&figures.annotators_by_shots),
        [[0.2, 0.5].map(Some); 2]
    );

    // Zero-shot predicts nothing for four texts of each person.
    let change = &figures.change;
    assert_eq!(
        values(change),
        [
            [Some(0.75), Some(0.5)],
            [None, Some(0.25)],
            [None, Some(0.0)]
        ]
    );
    assert_eq!(change.bars[0][0].as_ref().unwrap().left_out, 8);

    assert!(
        right_on(&[("OS-S", 4)])
            .report()
            .figures
            .change
            .groups
            .is_empty()
    );
    assert_eq!(right_on(&[("ZS", 4)]).report().figures, Default::default());
}

#[test]
fn a_cell_gives_its_texts_a_page_at_a_time() {
    let mut study = right_on(&[("ZS", 1)]);
    study.trials[2].prompt = Some("The prompt".into());
    study.trials[2].replies[4].text = "[Humility]".into();
    study.trials[3].replies.pop();
    let cell = CellId {
        method: Setting::ZERO_SHOT.into(),
        annotator: None,
    };
    let run = (&study.project, &study.trials[..]);
    let page = study.scored(Options::default()).texts(run, cell, 1..4);

    assert_eq!(page.total, 40);
    let statuses = Vec::from_iter(page.texts.iter().map(|text| text.status));
    let scored = |f1| TextStatus::Scored { f1 };
    assert_eq!(
        statuses,
        [scored(1.0), scored(0.0), TextStatus::Missing { replies: 1 }]
    );
    let wrong = &page.texts[1];
    assert_eq!(
        (&*wrong.truth[0], wrong.prompt.as_deref()),
        ("Face", Some("The prompt"))
    );
    assert_eq!(
        (&*wrong.votes[0].label.name, wrong.votes[0].count),
        ("Humility", 1)
    );
}
