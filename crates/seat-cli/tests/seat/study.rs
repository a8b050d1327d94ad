use std::{fs, io::Read};

use flate2::read::MultiGzDecoder;
use serde_json::Value;

use crate::{Desk, assert_refuses};

const PAIR: &str = "id,annotator,text,sentiment,values
a,Green,Leave the marsh to the birds.,Neutral,Universalism: nature
b,Green,Keep the old fair.,Neutral,Tradition
a,Rooted,Leave the marsh to the birds.,Very positive,Tradition
b,Rooted,Keep the old fair.,Neutral,Tradition
";

/// Short, so that the model is quick, and it ends where a list must begin.
const TEMPLATES: &str = "\u{feff}[without examples]\r\nText: \"Yes.\"\r\nValues: [\"Face\"]\r
Text: {text}\r\n{marks}\r\nValues:\r
[With examples]\r\n{examples}\r\nText: {text}\r\n{marks}\r\nValues:\r
[example]\r\nText: {text}\r\n{marks}\r\nValues: {values}\r\n";

const STUDY: &str = "study pair.csv --templates short.txt --settings ZS,fs-5-values --seeds 3,7";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("pair.csv", PAIR);
    desk.write("short.txt", TEMPLATES);
    desk
}

/// Setting, annotator, id, seed and reply, in order.
fn replies(lines: &str) -> Vec<[String; 5]> {
    let fields = |line| {
        let line: Value = serde_json::from_str(line).expect("a line of JSON");
        ["setting", "annotator", "id", "seed", "reply"].map(|field| line[field].to_string())
    };
    let mut replies = Vec::from_iter(lines.lines().map(fields));
    replies.sort();
    replies
}

#[test]
fn shards_and_a_resumed_run_give_the_replies_of_one_whole_run() {
    let desk = desk();
    let read = |name| fs::read_to_string(desk.path(name)).unwrap();
    desk.run(&format!("{STUDY} -o whole.jsonl"));
    let whole = read("whole.jsonl");
    let expected = replies(&whole);
    assert_eq!(expected.len(), 2 * 2 * 2 * 2);
    let zero_shot = |name: &str| {
        let own = (expected.iter()).filter(|line| line[0] == "\"ZS\"" && line[1].contains(name));
        Vec::from_iter(own.map(|line| &line[2..]))
    };
    assert_eq!(zero_shot("Green"), zero_shot("Rooted"));
    assert!(expected.iter().any(|line| line[4].contains(']')));

    // Cut within the second reply of the last trial.
    desk.write("cut.jsonl", &whole[..whole.len() - 20]);
    let (_, notes) = desk.run(&format!("{STUDY} -o cut.jsonl"));
    assert!(notes.contains("already holds 7 of 8"), "{notes}");
    assert_eq!(replies(&read("cut.jsonl")), expected);

    desk.run(&format!("{STUDY} --shard 1/2 -o 1.jsonl"));
    desk.run(&format!("{STUDY} --shard 2/2 -o 2.jsonl.gz"));
    let gzipped = fs::read(desk.path("2.jsonl.gz")).unwrap();
    fs::write(desk.path("2.jsonl.gz"), &gzipped[..gzipped.len() - 20]).unwrap();
    let (_, notes) = desk.run(&format!("{STUDY} --shard 2/2 -o 2.jsonl.gz"));
    assert!(notes.contains("already holds 3 of 4"), "{notes}");
    let mut both = read("1.jsonl");
    let second = fs::File::open(desk.path("2.jsonl.gz")).unwrap();
    MultiGzDecoder::new(second)
        .read_to_string(&mut both)
        .unwrap();
    assert_eq!(replies(&both), expected);

    // Another setting can join a file.
    let (_, notes) = desk.run(&format!("{STUDY} --settings OS-S --shard 5/6 -o 1.jsonl"));
    assert!(notes.contains("Prompts to run: 2,"), "{notes}");
    let (_, notes) = desk.run(&format!("{STUDY} --settings OS-S --shard 5/6 -o 1.jsonl"));
    assert!(notes.contains("already holds 2 of 2"), "{notes}");

    let refuses = |options: &str, cause| {
        assert_refuses(
            &mut desk.command(&format!("{STUDY} {options} -o whole.jsonl")),
            cause,
        );
    };
    refuses("--constrained --quantization q4_0", "model, decoding");
    desk.write("pair.csv", &PAIR.replace("Very positive", "Neutral"));
    refuses("--votes 2", "differs in: annotations.");
    assert_eq!(read("whole.jsonl"), whole);
}

#[test]
fn constrained_replies_in_a_chat_are_lists_of_values() {
    let desk = desk();
    let options = "--annotator green --first 1 --chat-template --constrained";
    desk.run(&format!("{STUDY} {options} -o chat.jsonl"));
    let replies = replies(&fs::read_to_string(desk.path("chat.jsonl")).unwrap());
    assert_eq!(replies.len(), 4);
    for [.., reply] in replies {
        let text: String = serde_json::from_str(&reply).unwrap();
        serde_json::from_str::<Vec<String>>(&text).unwrap();
    }
}

#[test]
fn a_dry_run_prints_templates_that_can_be_read_back() {
    let desk = desk();
    let (templates, notes) = desk.run("study pair.csv --settings paper,controls --dry-run");
    assert!(notes.contains("Prompts to run: 108,"), "{notes}");
    assert!(
        notes.contains("nobody marked Topics") && !notes.contains("Sentiment"),
        "{notes}"
    );
    desk.write("own.txt", &templates);
    assert_eq!(
        desk.run("study pair.csv --templates own.txt --dry-run").0,
        templates
    );
}

#[test]
fn a_study_that_cannot_run_is_refused_first() {
    let desk = desk();
    desk.write("odd.txt", &TEMPLATES.replace("{examples}", "{exampels}"));
    for (options, cause) in [
        ("-o r --settings FS-7-all", "not a setting"),
        ("-o r --shard 0/4", "from 1 to N"),
        ("-o r --seeds 1,1", "chosen twice"),
        ("-o r --votes 6", "from 1 to the number of seeds"),
        ("-o r --level fine", "nothing to predict"),
        ("-o r --model none", "prompts a language model"),
        ("-o r --templates odd.txt", "{exampels} on line 1"),
        ("-o nowhere/r", "cannot be written"),
        ("-o pair.csv", "not a run of this study"),
    ] {
        assert_refuses(
            &mut desk.command(&format!("study pair.csv {options}")),
            cause,
        );
    }
    assert_eq!(fs::read_to_string(desk.path("pair.csv")).unwrap(), PAIR);
    assert!(!desk.path("r").exists());
}
