//! Writing, merging and refusing files of replies.

use std::io::{self, BufReader, Read, Write};

use flate2::{Compression, write::GzEncoder};
use proptest::{prelude::*, test_runner::RngSeed};
use seat_study::{Problem, Replies, RepliesNote, RepliesReader, read_replies, write_replies};
use serde_json::{Value, json};

use crate::Study;

/// Of two people and three texts, with a prompt, and a text that is too long.
fn run() -> Study {
    let mut study = Study::of_faces(3);
    study.fill("FS-5-all", |_, row| format!(" [\"Face\"]\n{row} é"));
    study.plan(&["FS-5-all"], |_| {});
    study.trials[0].prompt = Some("The\nprompt".into());
    study.trials[0].examples = study.project.texts().ids().skip(1).collect();
    study.trials[5].replies.clear();
    study
}

fn write(study: &Study, trials: std::ops::Range<usize>) -> Vec<u8> {
    write_replies(&study.project, &study.trials[trials], study.record.as_ref())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut member = GzEncoder::new(Vec::new(), Compression::default());
    member.write_all(bytes).expect("memory takes it");
    member.finish().expect("memory takes it")
}

fn read(study: &Study, files: &[&[u8]]) -> Result<Replies, String> {
    let files = Vec::from_iter(["a", "b"].into_iter().zip(files));
    read_replies(&study.project, &files).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(study: &Study, files: &[&[u8]], start: &str) {
    let message = read(study, files).expect_err("a refusal");
    assert!(message.starts_with(start), "{message}");
}

/// A reply, with some of its fields changed.
fn line(changes: Value) -> String {
    let mut line = json!({"setting": "ZS", "annotator": "A", "seed": 0, "row": 1, "reply": "[]"});
    for (field, value) in changes.as_object().expect("fields") {
        line[field] = value.clone();
    }
    format!("{line}\n")
}

#[test]
fn an_old_file_brings_no_prompt_that_may_quote_a_withdrawn_respondent() {
    let mut study = run();
    let file = line(json!({"row": 0, "setting": "FS-5-all", "prompt": "Text 2, Text 0"}));
    let before = read(&study, &[file.as_bytes()]).unwrap();
    assert!(before.trials[0].prompt.is_some());
    let last = study.project.texts().id_at(2).unwrap();
    study.project.withdraw_respondent(last);
    let after = read(&study, &[file.as_bytes()]).unwrap();
    assert_eq!(after.trials[0].prompt, None);
    assert_eq!(after.trials[0].replies, before.trials[0].replies);
    assert_eq!(after.notes, [RepliesNote::PromptsLeftOut]);
}

#[test]
fn shards_read_as_the_run_that_they_were_written_from() {
    let study = run();
    let (first, second) = (write(&study, 0..2), write(&study, 2..6));
    for line in String::from_utf8(write(&study, 0..6)).unwrap().lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        assert_eq!(line["id"], format!("t{}", line["row"]));
    }
    let whole = Replies {
        record: study.record.clone(),
        trials: study.trials.clone(),
        notes: Vec::new(),
    };
    let (joined, members) = (
        [&first[..], &second].concat(),
        [gzip(&first), gzip(&second)].concat(),
    );
    for files in [&[&first[..], &gzip(&second)][..], &[&joined], &[&members]] {
        assert_eq!(read(&study, files).unwrap(), whole);
    }
    let twice = read(&study, &[&joined, &second]).unwrap();
    assert_eq!(
        (twice.trials, twice.notes),
        (whole.trials, vec![RepliesNote::Repeats(16)])
    );
}

#[test]
fn a_line_may_be_as_other_tools_save_it() {
    let study = Study::of_faces(3);
    let clean = read(&study, &[line(json!({})).as_bytes()]).unwrap();
    for file in [
        format!("\u{feff}{}\r\n\r\n", line(json!({})).trim_end()),
        line(json!({"setting": "zs", "annotator": " a "})),
        line(json!({"row": null, "id": "t1", "prompt": null, "too_long": null, "extra": 1})),
        line(json!({"row": 1.0, "seed": "0"})),
    ] {
        assert_eq!(read(&study, &[file.as_bytes()]).unwrap(), clean, "{file}");
    }
}

#[test]
fn a_bad_line_is_refused_with_its_place() {
    let study = Study::of_faces(3);
    for (bad, cause) in [
        (
            line(json!({"reply": "[Face]"})),
            "a, line 1 has another reply",
        ),
        (
            line(json!({"reply": null, "too_long": true})),
            "a, line 1 has another reply",
        ),
        (line(json!({"setting": "FS-7"})), "“FS-7” is not a setting"),
        (
            line(json!({"annotator": "C"})),
            "The annotations have no annotator “C”",
        ),
        (line(json!({"row": 3})), "There is no row 3"),
        (
            line(json!({"row": null, "id": "t3"})),
            "No text has the id “t3”",
        ),
        (
            line(json!({"id": "t2"})),
            "The text in row 1 has the id “t1”, not “t2”",
        ),
        (
            line(json!({"row": null})),
            "This is not a reply: it names no text",
        ),
        (
            line(json!({"row": 1.5})),
            "This is not a reply: a seed or row must be",
        ),
        (
            line(json!({"seed": -1})),
            "This is not a reply: a seed or row must be",
        ),
        (
            line(json!({"seed": null})),
            "This is not a reply: it has no `seed`",
        ),
        (
            line(json!({"reply": null})),
            "This is not a reply: it has no `reply`",
        ),
        ("setting,annotator".into(), "This is not a reply"),
        (line(json!({}))[..20].into(), "The line ends early"),
    ] {
        let file = format!("{}\n{bad}", line(json!({})));
        assert_refused(&study, &[file.as_bytes()], &format!("a, line 3: {cause}"));
    }
    assert_refused(&study, &[b"\xff\xfe{\0"], "a, line 1: This is not UTF-8");
    assert_refused(&study, &[b"\n"], "a, line 1: There are no replies");
}

#[test]
fn different_runs_do_not_merge() {
    let (study, mut other) = (run(), run());
    let first = write(&study, 0..2);
    other.record.as_mut().unwrap().model.sha256 = "other".into();
    assert_refused(
        &study,
        &[&first, &write(&other, 2..6)],
        "b, line 1: This run differs in its model",
    );
    other.plan(&["FS-5-all"], |design| design.templates.example.push('.'));
    assert_refused(
        &study,
        &[&first, &write(&other, 2..6)],
        "b, line 1: This run differs in its templates",
    );
    let stray = line(json!({}));
    assert_refused(
        &study,
        &[&first, stray.as_bytes()],
        "b, line 1: This setting is no part",
    );

    other.plan(&["ZS"], |_| {});
    other.add("ZS", 0, 0, &["[]"; 5]);
    let both = read(&study, &[&first, &write(&other, 6..7)]).unwrap();
    assert_eq!(both.record.unwrap().design.settings.len(), 2);
}

#[test]
fn a_run_on_other_annotations_is_stale() {
    let other = Study::new(&[vec!["Face"; 3], vec!["Face", "Face", "Humility"]]);
    let replies = read(&other, &[&write(&run(), 0..6)]).unwrap();
    assert_eq!(replies.notes, [RepliesNote::Stale]);
}

#[test]
fn a_withdrawn_text_is_in_no_line_or_prompt() {
    let mut study = run();
    let last = study.project.texts().id_at(2).unwrap();
    study.project.remove_text(last);
    let replies = read(&study, &[&write(&study, 0..6)]).unwrap();
    assert_eq!(
        (replies.trials.len(), &replies.trials[0].prompt),
        (4, &None)
    );
}

#[test]
fn an_endless_file_is_refused() {
    let study = Study::of_faces(1);
    for (byte, expected) in [(b' ', Problem::LineTooLong), (b'\n', Problem::TooLarge)] {
        let endless = BufReader::new(io::repeat(byte).take(u64::MAX));
        let refusal = RepliesReader::new(&study.project).read("a", endless);
        assert_eq!(refusal.unwrap_err().problem, expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(0),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_file_cut_anywhere_is_refused_or_counted_as_incomplete(
        cut: prop::sample::Index,
        is_gzipped: bool,
    ) {
        let mut study = run();
        let file = write(&study, 0..6);
        let file = if is_gzipped { gzip(&file) } else { file };
        // Only the last line break can go unnoticed.
        if let Ok(replies) = read(&study, &[&file[..cut.index(file.len() - 1)]]) {
            study.trials = replies.trials;
            prop_assert!(!is_gzipped && !study.report().counts.is_complete());
        }
    }
}
