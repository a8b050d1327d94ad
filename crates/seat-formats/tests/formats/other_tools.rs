//! Exports from Qualtrics, Label Studio and doccano, and ValueEval's tables.

use seat_core::{Answer, Layer, Premise, Span};
use seat_formats::{Choices, Note, write_project};

use crate::{accounts, answers, contents, first_answer, import, names, read, refusal, zipped};

pub const QUALTRICS: &str = include_str!("../fixtures/qualtrics.csv");

#[test]
fn each_open_answer_in_qualtrics_is_a_text() {
    let attempt = import(&[("survey.csv", QUALTRICS)], None, &Choices::default());
    assert_eq!(
        accounts(&attempt),
        ["5 answers taken, 1 left out", "NoText: Line 8"]
    );
    let pooled = attempt.outcome.unwrap();
    let texts = Vec::from_iter(pooled.project.texts().iter().map(|(_, text)| {
        let origin = [&text.source_id, &text.respondent, &text.question];
        let origin = origin.map(|part| part.clone().unwrap()).join(" ");
        format!("{origin} {}", text.content.replace('\r', ""))
    }));
    assert_eq!(
        texts,
        [
            "R_1_Q1 R_1 Q1 Panels on roofs spare the fields.",
            "R_1_Q2 R_1 Q2 geen",
            "R_2_Q1 R_2 Q1 First line.\nSecond line.",
            "R_2_Q2 R_2 Q2 geen",
            "R_3_Q2 R_3 Q2 Ask the tenants too."
        ]
    );
    assert_eq!(
        pooled.notes[0],
        Note::Identifying(names(&["IPAddress", "RecipientEmail"]))
    );
    let stored = write_project(&pooled.project);
    assert!(stored.contains("Why did you choose this option? Please explain."));
    assert!(!stored.contains("192.0.2") && !stored.contains("example.org"));
}

#[test]
fn a_surveys_boxes_for_a_name_or_an_age_are_no_texts() {
    let ids = ["_recordId", "QID1_TEXT", "QID2_TEXT", "QID3_TEXT", "QID4"];
    let ids = ids
        .map(|id| format!(r#""{{""ImportId"":""{id}""}}""#))
        .join(",");
    let survey = format!(
        "ResponseId,Q1,Q2,Q3,Q4\n\
         Response ID,What is your name?,Your age,How should we address this?,Agreed?\n{ids}\n\
         R_1,Respondent One,40,Put the panels on the roofs.,Neither agree nor disagree\n"
    );
    let attempt = import(&[("a.csv", survey)], None, &Choices::default());
    let roles = attempt.accounts[0]
        .columns
        .iter()
        .map(|one| one.role.to_string());
    assert_eq!(
        Vec::from_iter(roles),
        ["id", "left-out", "metadata", "text", "metadata"]
    );
}

#[test]
fn label_studios_offsets_and_skips_are_kept() {
    let export = include_str!("../fixtures/label-studio.json");
    let project = read("a.json", export).unwrap().project;
    assert_eq!(
        answers(&project),
        [
            "1 3 arguments: are free",
            "1 3 values: Be logical",
            "1 5 arguments: are free"
        ]
    );
    for person in ["3", "5"] {
        assert_eq!(
            first_answer(&project, person, Layer::Arguments).premises(),
            [Premise::Span(Span { start: 19, end: 27 })]
        );
    }
    for layer in Layer::ALL {
        assert_eq!(first_answer(&project, "4", layer), Answer::Skipped);
    }
}

#[test]
fn label_studios_own_controls_go_to_the_layers_that_know_their_labels() {
    let export = r#"[
      {"id": 9, "data": {"id": "007", "text": "Sun is free", "sentiment": "x"}, "predictions": [{}],
       "annotations": [
        {"completed_by": {"id": 1, "first_name": "Coder", "last_name": "A"}, "updated_at": "2026-02",
         "result": [
          {"from_name": "mood", "value": {"choices": ["joy", "pride"]}},
          {"from_name": "tree", "value": {"taxonomy": [["Power: resources", "Have wealth"]]}},
          {"from_name": "label", "value": {"start": 0, "end": 3, "text": "Sun", "labels": ["Solar"]}},
          {"from_name": "stars", "value": {"rating": 3}},
          {"type": "relation"}]},
        {"completed_by": {"id": 1, "first_name": "Coder", "last_name": "A"}, "updated_at": "2026-01",
         "result": [{"from_name": "mood", "value": {"choices": ["fear"]}}]}]},
      {"id": 10, "data": {"id": "008", "text": "Unseen"}, "annotations": []}]"#;
    let attempt = import(&[("a.json", export)], None, &Choices::default());
    assert_eq!(
        accounts(&attempt),
        ["2 rows taken, 1 left out", "Replaced: Entry 1"]
    );
    let pooled = attempt.outcome.unwrap();
    assert_eq!(
        answers(&pooled.project),
        [
            "007 Coder A emotions: joy, pride",
            "007 Coder A arguments: Sun",
            "007 Coder A topics: Solar",
            "007 Coder A values: Have wealth"
        ]
    );
    assert!(pooled.notes.contains(&Note::PredictionsLeftOut));
}

#[test]
fn label_studios_csv_has_lists_in_its_cells() {
    let export = r#"annotation_id,annotator,id,label,lead_time,mood,text
7,3,1,"[{""start"":3,""end"":6,""text"":""sun"",""labels"":[""Premise""]}]",4.2,"{""choices"":[""joy"",""pride""]}",🌞 sun
8,4,1,,2.5,fear,🌞 sun"#;
    let import = read("a.csv", export).unwrap();
    assert_eq!(
        answers(&import.project),
        [
            "1 3 emotions: joy, pride",
            "1 3 arguments: sun",
            "1 4 emotions: fear"
        ]
    );
    assert_eq!(import.notes, []);
}

#[test]
fn doccanos_zip_has_a_file_for_each_person() {
    let export = zipped(&[
        (
            "coder-a.jsonl",
            r#"{"id": 1, "text": "🌞 is free", "label": [[3, 10, "premise"]], "Comments": []}
               {"id": 2, "text": "Unseen", "label": [], "Comments": []}"#,
        ),
        (
            "coder-b.jsonl",
            r#"{"id": 1, "text": "🌞 is free", "cats": ["Face", "joy"], "relations": [], "entities": [{"id": 4, "label": "premise", "start_offset": 5, "end_offset": 9}]}"#,
        ),
        (
            "coder-c.csv",
            "id,text,label\n1,🌞 is free,Face#Hedonism#Fase",
        ),
        ("__MACOSX/._coder-a.jsonl", "\0"),
    ]);
    assert_eq!(
        answers(&read("export.zip", export).unwrap().project),
        [
            "1 coder-a arguments: is free",
            "1 coder-b emotions: joy",
            "1 coder-b arguments: free",
            "1 coder-b values: Face",
            "1 coder-c values: Face, Hedonism, Fase"
        ]
    );
    let outside = refusal(
        "a.jsonl",
        r#"{"text": "Sun", "label": [[1, 9, "premise"]]}"#,
    );
    assert!(outside.to_string().starts_with("Line 1 has a span"));
}

#[test]
fn value_evals_quotes_are_plain_and_its_labels_need_their_texts() {
    let arguments = include_str!("../fixtures/literal-quote.tsv");
    let labels = "Argument ID\tFace\tHedonism\nX3\t0\t0\nX1\t1\t1\n";
    let files = [("labels.tsv", labels), ("arguments.tsv", arguments)];
    let project = import(&files, None, &Choices::default())
        .outcome
        .unwrap()
        .project;
    assert_eq!(
        contents(&project),
        [
            "\"Green\" power is cheaper in the end",
            "\"They spoil the view",
            "Birds suffer"
        ]
    );
    assert_eq!(
        answers(&project),
        ["X1 labels values: Face, Hedonism", "X3 labels values: "]
    );
    let alone = refusal("labels.tsv", labels).to_string();
    assert!(
        alone.starts_with("Line 2 has labels for the id “X3”"),
        "{alone}"
    );

    let quotation = "Argument ID\tConclusion\tStance\tPremise\nX\tA\tagainst\t\"All of it\"";
    assert_eq!(
        contents(&read("a.tsv", quotation).unwrap().project),
        ["\"All of it\""]
    );
}
