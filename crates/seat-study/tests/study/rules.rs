//! From replies to a prediction.

use proptest::{prelude::*, test_runner::RngSeed};
use seat_core::{Label, Layer, Level, Stamps, Timestamp, method::Setting};
use seat_study::{CellId, CellText, Options, Rules, ScoreError, Scored};

use crate::{Study, row, text_f1};

/// The first text of zero-shot.
fn read(study: &Study, options: Options) -> CellText {
    let cell = CellId {
        method: Setting::ZERO_SHOT.into(),
        annotator: None,
    };
    let run = (&study.project, &study.trials[..]);
    study.scored(options).texts(run, cell, 0..1).texts.remove(0)
}

fn by(rules: Rules) -> Options {
    Options {
        rules,
        ..Options::default()
    }
}

fn replying(replies: &[&str]) -> Study {
    let mut study = Study::new(&[vec!["Face"]]);
    study.add("ZS", 0, 0, replies);
    study
}

fn items(text: &CellText) -> Option<Vec<&str>> {
    let items = text.replies[0].items.as_ref()?;
    Some(items.iter().map(|item| &*item.name).collect())
}

#[test]
fn only_the_first_list_is_read() {
    for (reply, expected) in [
        (
            r#" ["Face", "Hedonism"] ["Humility"]"#,
            Some(vec!["Face", "Hedonism"]),
        ),
        (
            "] So: [\n 'Face' ,\r\n Hedonism,, ]",
            Some(vec!["Face", "Hedonism"]),
        ),
        (r#"["Face, Hedonism"]"#, Some(vec!["Face", "Hedonism"])),
        (r#"["face"]"#, Some(vec!["face"])),
        (r#"["none", None, ""]"#, Some(vec![])),
        (r#"["Face", "Hedon"#, None),
        ("Face", None),
    ] {
        for rules in [Rules::Default, Rules::Published] {
            assert_eq!(
                items(&read(&replying(&[reply]), by(rules))),
                expected,
                "{reply}"
            );
        }
    }
}

#[test]
fn the_published_rules_count_repeats_and_what_is_no_label() {
    let study = replying(&[
        "[Hedonism, Hedonism, Hedonism, Face, Joy]",
        "[Face, Joy]",
        "[Face, Joy, Humility]",
        "[Humility]",
        "[Humility, Face",
    ]);
    assert_eq!(
        read(&study, by(Rules::Published)).predicted,
        ["Hedonism", "Face", "Joy"]
    );
    assert_eq!(read(&study, by(Rules::Default)).predicted, ["Face"]);
    let counts = study.report().counts;
    assert_eq!(
        (counts.unclosed, counts.off_list, counts.mentions),
        (1, 3, 11)
    );

    let with_votes = |votes| Options {
        votes_needed: Some(votes),
        ..Options::default()
    };
    assert_eq!(read(&study, with_votes(2)).predicted, ["Face", "Humility"]);
    for votes in [0, 6] {
        let refusal = Scored::new(&study.project, None, &study.trials, with_votes(votes)).err();
        assert_eq!(refusal, Some(ScoreError::Votes(5)));
    }
}

#[test]
fn a_run_on_fine_values_can_be_scored_on_categories_and_not_the_reverse() {
    let at = |level| Options {
        level: Some(level),
        ..Options::default()
    };
    let mut study = Study::new(&[vec!["Be creative"]]);
    study.fill("ZS", |_, _| "[Be curious]".into());
    assert!(study.report().warnings()[0].contains("Check the level"));

    study.plan(&["ZS"], |design| design.level = Level::Fine);
    assert_eq!(text_f1(&row(&study.report(), "ZS").mean), 0.0);
    let lifted = study.scored(at(Level::Categories)).report();
    assert_eq!(text_f1(&row(&lifted, "ZS").mean), 1.0);

    study.plan(&["ZS"], |_| {});
    let refusal = Scored::new(&study.project, study.record.as_ref(), &[], at(Level::Fine)).err();
    assert_eq!(refusal, Some(ScoreError::TooFine));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(0),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_json_list_names_a_label_whatever_it_holds(name in r#"[a-cé,"'\[\]\\]{1,8}"#) {
        let mut study = Study::new(&[vec!["Face"]]);
        let label = Label::new(Layer::Values, &name);
        study.project.add_label(label, &mut Stamps::new(1, Timestamp(1))).unwrap();
        let reply = format!("Values: {} or [Humility]", serde_json::json!([name, "Face"]));
        study.add("ZS", 0, 0, &[reply]);
        prop_assert_eq!(read(&study, by(Rules::Default)).predicted, ["Face", &name]);
    }

    #[test]
    fn a_reply_has_a_list_just_when_a_bracket_closes_one(reply in r#"[a, "'\[\]\\é\n]{0,12}"#) {
        let is_closed = reply.split_once('[').is_some_and(|(_, rest)| rest.contains(']'));
        for rules in [Rules::Default, Rules::Published] {
            prop_assert_eq!(items(&read(&replying(&[&reply]), by(rules))).is_some(), is_closed);
        }
    }
}
