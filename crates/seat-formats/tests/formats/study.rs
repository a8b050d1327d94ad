use seat_core::{Answer, Layer, Premise, Span};
use seat_formats::{Note, Place, ReadError};

use crate::{UNTIDY_STUDY, first_answer, first_cell, names, read, refusal};

#[test]
fn untidy_cells_are_read_and_reported() {
    let import = read("untidy.json", UNTIDY_STUDY).unwrap();
    let project = &import.project;
    let words = |annotator, layer| {
        let text = first_cell(project, annotator, layer).text;
        project.wordings(text, &first_answer(project, annotator, layer))
    };
    assert_eq!(words("Coder A", Layer::Emotions), ["joy", "suprise"]);
    assert_eq!(words("Coder B", Layer::Topics), ["Solar power", "Costs"]);
    assert_eq!(words("Coder A", Layer::Values), ["Be logical", "Hedonism"]);
    assert_eq!(
        first_answer(project, "Coder A", Layer::Arguments).premises(),
        [
            Premise::Span(Span { start: 11, end: 33 }),
            Premise::Summary("It costs nothing".into())
        ]
    );
    assert_eq!(
        import.notes,
        [
            Note::SameAnnotator {
                spelling: "coder a".into(),
                kept: "Coder A".into()
            },
            Note::NewLabels {
                layer: Layer::Emotions,
                names: names(&["suprise"])
            },
            Note::OwnLabelSet {
                layer: Layer::Topics,
                names: names(&["Solar power", "Costs"])
            },
            Note::Summaries(1),
            Note::Metadata(names(&["district"])),
        ]
    );
}

#[test]
fn an_empty_cell_is_none_and_a_missing_one_was_not_seen() {
    let project = read("untidy.json", UNTIDY_STUDY).unwrap().project;
    let answers = [
        Layer::Emotions,
        Layer::Arguments,
        Layer::Values,
        Layer::Sentiment,
    ]
    .map(|layer| first_answer(&project, "Coder B", layer));
    assert_eq!(
        answers,
        [
            Answer::NoneApplies,
            Answer::NoneApplies,
            Answer::NotSeen,
            Answer::NotSeen
        ]
    );
}

#[test]
fn source_ids_stay_strings() {
    let project = read("untidy.json", UNTIDY_STUDY).unwrap().project;
    let ids: Vec<_> = project
        .texts()
        .iter()
        .map(|(_, text)| text.source_id.as_deref())
        .collect();
    assert_eq!(ids, [Some("007"), Some("8")]);
}

#[test]
fn a_file_with_no_known_value_brings_its_own_values() {
    let json = r#"[{"sentence": "A", "values": {"Coder": "L1, L2"}}]"#;
    let project = read("own.json", json).unwrap().project;
    let count = |layer| project.codebook().in_layer(layer).count();
    assert_eq!((count(Layer::Values), count(Layer::Emotions)), (2, 27));
}

#[test]
fn two_spellings_of_a_name_with_two_answers_are_refused() {
    let json = r#"[{"sentence": "A", "values": {"Coder": "Face", "coder": "Hedonism"}}]"#;
    assert!(matches!(
        refusal("a.json", json),
        ReadError::TwoAnswers {
            place: Place::Entry(1),
            ..
        }
    ));
}

#[test]
fn a_file_that_ends_early_is_refused_with_the_place() {
    let error = refusal(
        "cut-short.json",
        include_bytes!("../fixtures/cut-short.json"),
    );
    assert_eq!(
        error,
        ReadError::CutShort {
            line: 1,
            column: 62
        }
    );
}

#[test]
fn other_json_is_refused_with_the_reason() {
    let error = refusal("export.json", r#"[{"sentence": "A"}, {"words": "B"}]"#);
    assert!(
        error
            .to_string()
            .contains("missing field `sentence` at line"),
        "{error}"
    );
    assert_eq!(
        refusal("package.json", r#"{"version": "1.0.0"}"#),
        ReadError::UnknownJson
    );
    assert_eq!(
        refusal("a.json", r#"[{"sentence": " "}]"#),
        ReadError::BlankEntry { entry: 1 }
    );
    assert_eq!(refusal("a.json", "[]"), ReadError::NoTexts);
    assert!(matches!(
        refusal("a.json", "[\n{'a'}]"),
        ReadError::BrokenJson { line: 2, .. }
    ));
}

#[test]
fn the_sample_uses_only_the_papers_labels() {
    let import = read(
        "sample.json",
        include_bytes!("../../../../public/sample/sample.json"),
    )
    .unwrap();
    assert!(
        !import
            .notes
            .iter()
            .any(|note| matches!(note, Note::NewLabels { .. }))
    );
    assert_eq!(
        import.project.codebook().in_layer(Layer::Values).count(),
        74
    );
}
