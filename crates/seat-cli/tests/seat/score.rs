use std::fs;

use serde_json::{Value, json};

use crate::{Desk, assert_refuses, number};

const SCORE: &str = "score town.csv --replies 0.jsonl 1.jsonl";

/// Two shards, in which every reply to one setting repeats a label, and the other's name none.
fn desk() -> Desk {
    let desk = Desk::new();
    for (shard, (setting, reply)) in [("ZS", "[]"), ("OS-S", "[Tradition, Tradition]")]
        .iter()
        .enumerate()
    {
        let mut lines = String::new();
        for annotator in ["Green", "Rooted"] {
            for (row, seed) in (0..12).flat_map(|row| (0..5).map(move |seed| (row, seed))) {
                let reply = if seed < 2 { reply } else { "[]" };
                let line = json!({
                    "setting": setting, "annotator": annotator, "seed": seed, "row": row, "reply": reply
                });
                lines += &format!("{line}\n");
            }
        }
        desk.write(&format!("{shard}.jsonl"), &lines);
    }
    desk
}

fn keys(object: &Value) -> Vec<&String> {
    object.as_object().expect("an object").keys().collect()
}

#[test]
fn rules_and_votes_decide_what_is_predicted() {
    let desk = desk();
    let scores = desk.json(SCORE);
    assert_eq!(keys(&scores), ["OS-S", "ZS"]);
    assert_eq!(keys(&scores["ZS"]), ["annotators", "mean"]);
    assert_eq!(keys(&scores["ZS"]["annotators"]), ["Green", "Rooted"]);

    let mean =
        |options| number(&desk.json(&format!("{SCORE} {options}"))["OS-S"]["mean"]["text_f1"]);
    assert_eq!(
        mean("--rules default"),
        number(&scores["ZS"]["mean"]["text_f1"])
    );
    assert!(mean("--rules published") > mean("--rules default"));
    assert_eq!(mean("--rules published"), mean("--votes 2"));
    assert_refuses(
        &mut desk.command(&format!("{SCORE} --votes 6")),
        "from 1 to the number of seeds, 5",
    );
}

#[test]
fn a_missing_reply_is_counted_and_a_broken_one_located() {
    let desk = desk();
    let whole = fs::read_to_string(desk.path("1.jsonl")).unwrap();
    desk.write("1.jsonl", whole.split_once('\n').unwrap().1);
    let (table, notes) = desk.run(SCORE);
    assert!(notes.contains("warning: Replies missing: 1."), "{notes}");
    assert!(
        table.contains("! incomplete") && table.contains("Base rate"),
        "{table}"
    );
    let cell = &desk.json(SCORE)["OS-S"]["annotators"]["Green"];
    assert_eq!(
        (&cell["missing_replies"], &cell["complete"]),
        (&json!(1), &json!(false))
    );

    desk.write("1.jsonl", &whole[..whole.len() - 5]);
    assert_refuses(
        &mut desk.command(SCORE),
        "1.jsonl, line 120: The line ends early",
    );
}

#[test]
fn the_baselines_score_as_they_do_alone() {
    let desk = desk();
    let scores = desk.json(&format!(
        "{SCORE} --baselines --model none --readings kept --export out"
    ));
    assert_eq!(
        keys(&scores),
        ["OS-S", "ZS", "base-rate", "lens", "neighbours"]
    );
    for method in ["base-rate", "lens"] {
        let alone = desk.json(&format!(
            "evaluate town.csv --method {method} --model none --readings kept"
        ));
        let [here, alone] = [&scores[method], &alone].map(|one| number(&one["mean"]["text_f1"]));
        assert!((here - alone).abs() < 1e-12, "{method}: {here} and {alone}");
    }
    assert_eq!(scores["neighbours"]["mean"]["scored"], 24);
    let methods = fs::read_to_string(desk.path("out/methods.txt")).unwrap();
    assert!(methods.contains("as read by MiniLM)"), "{methods}");
}

#[test]
fn an_export_replaces_no_input() {
    let desk = desk();
    desk.run(&format!("{SCORE} --export out"));
    let read = |name| fs::read_to_string(desk.path(name)).unwrap();
    assert!(read("out/scores.csv").contains("OS-S") && read("out/figure-1.svg").contains("<svg"));

    desk.write("out/labels.csv", crate::TOWN);
    let over_input = "score out/labels.csv --replies 0.jsonl --export out";
    assert_refuses(&mut desk.command(over_input), "labels.csv is also an input");
    assert_eq!(read("out/labels.csv"), crate::TOWN);
}

#[test]
fn study_data_gives_table_3() {
    let Some(folder) = std::env::var_os("SEAT_DATA_DIR") else {
        return println!("skipped: SEAT_DATA_DIR is not set");
    };
    let (desk, folder) = (
        Desk::new(),
        std::path::Path::new(&folder).join("seat-study"),
    );
    for name in ["annotations.json", "replies.jsonl.gz"] {
        fs::copy(folder.join(name), desk.path(name)).unwrap();
    }
    let scores = desk.json("score annotations.json --replies replies.jsonl.gz --rules published");
    let table: Value =
        serde_json::from_slice(&fs::read(folder.join("table3.json")).unwrap()).unwrap();
    assert_eq!(keys(&scores), keys(&table));
    for setting in keys(&table) {
        for (person, expected) in table[setting].as_object().unwrap() {
            let found = number(&scores[setting]["annotators"][person]["text_f1"]);
            assert!(
                (found - number(expected)).abs() < 0.0005,
                "{setting} {person}"
            );
        }
    }
}
