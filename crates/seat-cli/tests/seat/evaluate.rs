use std::path::PathBuf;

use serde_json::{Value, json};

use crate::{Desk, TOWN, number};

fn predicted<'a>(result: &'a Value, annotator: &str, id: &str) -> &'a Value {
    let mut all = result["predictions"].as_array().expect("a list").iter();
    &all.find(|one| one["id"] == id && one["annotator"] == annotator)
        .expect("a prediction")["values"]
}

#[test]
fn lens_learns_each_persons_reading_and_never_the_texts_own_labels() {
    let desk = Desk::new();
    let evaluate = |file: &str| desk.json(&format!("evaluate {file} --model none --readings kept"));
    let result = evaluate("town.csv");
    assert_eq!(result["predictions"].as_array().unwrap().len(), 24);
    assert_eq!(
        predicted(&result, "Green", "007"),
        &json!(["Security: personal"])
    );
    assert_eq!(
        predicted(&result, "Rooted", "007")[0],
        "Universalism: concern"
    );
    let mean = &result["mean"];
    for score in ["text_f1", "micro_f1", "macro_f1"] {
        let both = ["Green", "Rooted"].map(|name| number(&result["annotators"][name][score]));
        assert!((number(&mean[score]) - (both[0] + both[1]) / 2.0).abs() < 1e-12);
    }
    assert!(number(&mean["lead_interval"]["low"]) > 0.0, "{mean}");
    assert!(number(&mean["brier"]) < number(&mean["base_rate"]["brier"]));

    // Every probability of that text stays, and those of the others move.
    desk.write(
        "changed.csv",
        &TOWN.replacen("wages.,,Security: personal", "wages.,,Face; Humility", 1),
    );
    let rows = |file: &str| -> Vec<String> {
        let (csv, notes) = desk.run(&format!(
            "predict {file} --annotator green --model none --readings kept"
        ));
        assert!(!notes.contains("Reading"), "{notes}");
        csv.lines().skip(1).map(str::to_owned).collect()
    };
    for (before, after) in rows("town.csv").iter().zip(rows("changed.csv")) {
        assert_eq!(*before == after, before.starts_with("007,"), "{before}");
    }
    assert_eq!(
        predicted(&evaluate("changed.csv"), "Green", "007"),
        predicted(&result, "Green", "007")
    );

    let (text, notes) =
        desk.run("evaluate town.csv --model none --readings kept --layer sentiment --ablation");
    assert!(
        notes.contains("Green has no sentiment") && text.contains("Brier score"),
        "{notes}{text}"
    );

    desk.write("ids.txt", "001\r\n007\r\n");
    let curve =
        desk.json("curve town.csv --model none --readings kept --test-ids ids.txt --sizes 1,10,11");
    let sizes: Vec<f64> = curve["mean"]
        .as_array()
        .unwrap()
        .iter()
        .map(|point| number(&point["labelled"]))
        .collect();
    assert_eq!(sizes, [1.0, 10.0]);
    assert!(number(&curve["mean"][1]["method"]) > number(&curve["mean"][1]["base_rate"]));
}

#[test]
fn the_papers_method_is_scored_too() {
    let desk = Desk::new();
    desk.write(
        "two.csv",
        &TOWN.lines().take(3).collect::<Vec<_>>().join("\n"),
    );
    let result = desk.json("evaluate two.csv --method fs-5-all");
    assert_eq!(result["method"], "FS-5-all");
    // Its one example has that label, and so has the text.
    assert!(
        predicted(&result, "Green", "002")
            .as_array()
            .unwrap()
            .contains(&json!("Universalism: nature"))
    );
    assert_eq!(result["annotators"]["Green"]["texts"], 2);
}

#[test]
fn study_data_is_predicted_as_well_as_the_docs_say() {
    let folder =
        PathBuf::from(std::env::var_os("SEAT_DATA_DIR").expect("./dev test skips this without it"));
    let desk = Desk::new();
    std::fs::copy(
        folder.join("seat-study/annotations.json"),
        desk.path("study.json"),
    )
    .unwrap();
    let text_f1 = |options: &str| {
        let result = desk.json(&format!("evaluate study.json --readings kept {options}"));
        assert_eq!(result["predictions"].as_array().unwrap().len(), 250);
        number(&result["mean"]["text_f1"])
    };
    assert!((text_f1("--method base-rate") - 0.3885).abs() < 0.0001);
    // Processors round differently, which can tip a few label sets.
    for (options, documented) in [
        ("--model none", 0.411),
        ("--method lens", 0.429),
        ("--method lens-team", 0.473),
    ] {
        let found = text_f1(options);
        assert!((found - documented).abs() < 0.005, "{options}: {found}");
    }
}
