use std::fs;

use serde_json::{Value, json};

use crate::{Desk, assert_refuses};

const CODED: &str = "id,annotator,text,emotions,arguments
007,A,🌬 is free.,none,is free
008,,Unread.,,
";

fn lines(output: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).expect("a line of JSON");
    output.lines().map(parse).collect()
}

#[test]
fn json_lines_are_the_default() {
    let desk = Desk::new();
    desk.write("coded.csv", CODED);
    let expected = [
        json!({
            "id": "007", "text": "🌬 is free.", "annotator": "A", "sentiment": null, "emotions": [],
            "arguments": [{"start": 2, "end": 9, "text": "is free"}], "topics": null, "values": null,
        }),
        json!({
            "id": "008", "text": "Unread.", "annotator": null, "sentiment": null, "emotions": null,
            "arguments": null, "topics": null, "values": null,
        }),
    ];
    assert_eq!(lines(&desk.run("convert coded.csv").0), expected);
}

#[test]
fn two_surveys_become_two_projects_and_one_survey_always_the_same() {
    let desk = Desk::new();
    desk.write("coded.csv", CODED);
    desk.run("convert town.csv -o town.seat.json");
    desk.run("convert coded.csv -o coded.seat.json");
    let saved = fs::read_to_string(desk.path("town.seat.json")).unwrap();
    assert_eq!(desk.run("convert town.csv --to project").0, saved);
    let id = |json: &str| lines(json)[0]["id"].clone();
    assert_ne!(
        id(&saved),
        id(&desk.run("convert coded.seat.json --to project").0)
    );
}

#[test]
fn a_refusal_writes_nothing() {
    let desk = Desk::new();
    for (line, cause) in [
        ("convert town.csv -o town.csv", "is also an input"),
        ("convert town.csv --to spss -o out", "wide-csv"),
        (
            "convert town.csv --to project --final -o out",
            "everyone's answers",
        ),
        ("convert gone.csv -o out", "gone.csv"),
    ] {
        assert_refuses(&mut desk.command(line), cause);
        assert!(!desk.path("out").exists());
    }
}
