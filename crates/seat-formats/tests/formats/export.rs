//! What exports say, and that each reads back as the project it came from.

use proptest::{prelude::*, sample::select};
use seat_core::{
    Annotation, Annotator, AnnotatorId, Answer, CellKey, Label, Layer, Premise, Project, Remark,
    Span, Stamps, Text, Timestamp,
};
use seat_formats::export::{self, Export, ExportError, Format, Scope};
use serde_json::{Value, json};

use crate::{CLEAN, contents, first_cell, read};

const FORMATS: [Format; 6] = [
    Format::Jsonl,
    Format::Csv,
    Format::WideCsv,
    Format::Xlsx,
    Format::LabelStudio,
    Format::Project,
];
/// Names that mean something to a list, a reader or a spreadsheet.
const TOPICS: [&str; 7] = ["a; b", "skipped", "NA", "=x", "[1]", "Zoë: é", "1"];
const METADATA: [&str; 7] = [
    "age",
    "note",
    "Topic",
    "values: Face",
    "label",
    "metadata.x",
    "skipped",
];

fn stamps(seed: u64) -> Stamps {
    Stamps::new(seed, Timestamp(seed))
}

fn written(project: &Project, format: Format, scope: Scope) -> Export {
    export::write(project, format, scope).expect("a small project")
}

fn again(project: &Project, format: Format) -> Project {
    let bytes = written(project, format, Scope::Everyone).bytes;
    let import = read(&format!("a{}", format.ending()), bytes);
    import.expect("an export can be read").project
}

fn lines(project: &Project, scope: Scope) -> Vec<Value> {
    let bytes = written(project, Format::Jsonl, scope).bytes;
    let lines = serde_json::Deserializer::from_slice(&bytes).into_iter();
    lines.map(|line| line.expect("JSON")).collect()
}

/// One column of a CSV, read by another reader than ours.
fn column(project: &Project, format: Format, title: &str) -> Vec<String> {
    let bytes = written(project, format, Scope::Everyone).bytes;
    let mut reader = csv::Reader::from_reader(&bytes[..]);
    let rows = reader.deserialize::<std::collections::HashMap<String, String>>();
    rows.map(|row| row.expect("CSV")[title].clone()).collect()
}

/// All that a project says, in words and without the export's code.
fn described(project: &Project) -> Vec<String> {
    let mut facts = Vec::new();
    for (id, text) in project.texts().iter() {
        let source_id = Some(seat_formats::outward_id(project, id));
        facts.push(format!(
            "{:?}",
            Text {
                source_id,
                ..text.clone()
            }
        ));
        let mut people =
            Vec::from_iter(project.annotators().iter().map(|(id, one)| (Some(one), id)));
        people.push((None, AnnotatorId::AGREED));
        people.sort();
        for (person, annotator) in people {
            let remark = Some(project.remark(id, annotator)).filter(|remark| !remark.is_empty());
            facts.extend(remark.map(|remark| format!("{person:?} {remark:?}")));
            for layer in Layer::ALL {
                let key = CellKey {
                    text: id,
                    annotator,
                    layer,
                };
                let answer = project.answer(key).expect("no conflict");
                let spans = answer
                    .premises()
                    .iter()
                    .map(|premise| format!("{premise:?}"));
                let mut items = Vec::from_iter(spans.chain(project.wordings(id, &answer)));
                items.sort();
                let (kind, is_assisted) =
                    (std::mem::discriminant(&answer), project.is_assisted(key));
                if answer != Answer::NotSeen {
                    facts.push(format!(
                        "{person:?} {layer} {kind:?} {items:?} {is_assisted}"
                    ));
                }
            }
        }
    }
    facts
}

/// Fails on the first fact that differs, since all of them would fill a screen.
#[track_caller]
pub fn assert_reads_back(project: &Project) {
    let before = described(project);
    for format in FORMATS {
        let after = described(&again(project, format));
        (0..=before.len()).for_each(|at| assert_eq!(after.get(at), before.get(at), "{format:?}"));
    }
}

fn words() -> impl Strategy<Value = String> {
    r#"[ '=@\t-]{0,2}[a"é]([a-c ,;|\t\r\n"'=<&é😀\x01]|_x0041_|none){0,12}"#
}

fn text() -> impl Strategy<Value = Text> {
    let value = select(vec!["-99", "007", "1.5", "=1", "'=1", "a, b"]).prop_map(String::from);
    let metadata =
        prop::collection::btree_map(select(&METADATA[..]).prop_map(String::from), value, 0..3);
    let question = prop::option::of(select(vec!["Q1", "Q2"]).prop_map(String::from));
    (words(), question, metadata).prop_map(|(content, question, metadata)| Text {
        respondent: question.as_ref().map(|_| "R_1".to_owned()),
        question,
        metadata,
        ..Text::new(content)
    })
}

fn answer(project: &Project, key: CellKey, kind: usize, picks: &[usize]) -> Answer {
    let content = &project.texts().get(key.text).expect("a text").content;
    let labels = Vec::from_iter(project.codebook().in_layer(key.layer).map(|(id, _)| id));
    let add = |answer: Answer, &pick: &usize| {
        if key.layer != Layer::Arguments {
            return answer.with_label_toggled(labels[pick % labels.len()], key.layer);
        }
        let start = pick % content.chars().count();
        let span = Span {
            start,
            end: start + 1 + pick % 4,
        }
        .trimmed(content);
        let summary = || Premise::Summary(["x; y", "(z)", "-z"][pick % 3].to_owned());
        answer.with_premise(span.map_or_else(summary, Premise::Span))
    };
    match kind {
        0 => Answer::Skipped,
        1 => Answer::NoneApplies,
        _ => picks.iter().fold(Answer::NotSeen, add),
    }
}

fn projects() -> impl Strategy<Value = Project> {
    let cell = (
        0..4usize,
        0..4usize,
        select(&Layer::ALL[..]),
        0..5usize,
        prop::collection::vec(0..200usize, 1..4),
    );
    let remark = (
        0..4usize,
        0..3usize,
        prop::option::of(words()),
        any::<bool>(),
    );
    let parts = (
        prop::collection::vec(text(), 1..5),
        prop::collection::vec(cell, 1..30),
        prop::collection::vec(remark, 0..3),
    );
    parts.prop_map(|(mut texts, cells, remarks)| {
        let stamps = &mut stamps(1);
        let mut project = Project::new("A", stamps).expect("a name");
        for (index, text) in texts.iter_mut().enumerate() {
            // Two questions of one response share its id.
            let number = if text.question.as_deref() == Some(["Q1", "Q2"][index % 2]) {
                index / 2
            } else {
                index + 9
            };
            text.source_id = Some(format!("00{number}"));
        }
        let (texts, _) = project.add_texts(texts, stamps).expect("short texts");
        for topic in TOPICS {
            (project.add_label(Label::new(Layer::Topics, topic), stamps)).expect("a new name");
        }
        let mut people = Vec::from_iter(["Zoë", "-b", "3"].map(|name| {
            let person = Annotator {
                model_labelled: name == "3",
                ..Annotator::new(name)
            };
            project.add_annotator(person, stamps).expect("a new name").0
        }));
        people.push(AnnotatorId::AGREED);
        for (text, person, layer, kind, picks) in cells {
            let key = CellKey {
                text: texts[text % texts.len()],
                annotator: people[person],
                layer,
            };
            let answer = answer(&project, key, kind, &picks);
            let suggestion_shown = kind == 4 && answer.is_labelled();
            (project.annotate(
                key,
                Annotation {
                    answer,
                    suggestion_shown,
                },
                stamps,
            ))
            .expect("a fitting answer");
        }
        for (text, person, note, unsure) in remarks {
            let remark = Remark {
                note: note.unwrap_or_default(),
                unsure,
            };
            (project.set_remark(texts[text % texts.len()], people[person], remark, stamps))
                .expect("a short note");
        }
        project
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        max_shrink_iters: 300,
        ..crate::seeded(48)
    })]

    #[test]
    fn every_format_reads_back_as_the_same_project(project in projects()) {
        assert_reads_back(&project);
    }

    #[test]
    fn no_cell_of_a_csv_is_a_formula(project in projects()) {
        for format in [Format::Csv, Format::WideCsv] {
            let bytes = written(&project, format, Scope::Everyone).bytes;
            prop_assert!(bytes.starts_with(&[0xef, 0xbb, 0xbf]));
            for row in csv::Reader::from_reader(&bytes[..]).records() {
                let is_run = |cell: &str| cell.trim().starts_with(['=', '@', '+', '-']) && cell != "-99";
                prop_assert!(!row?.iter().any(is_run));
            }
        }
    }
}

#[test]
fn texts_that_look_like_formulas_or_markup_come_back_unchanged() {
    let project = read("a.csv", include_str!("../fixtures/stays-text.csv"))
        .unwrap()
        .project;
    for format in FORMATS {
        assert_eq!(contents(&again(&project, format)), contents(&project));
    }
}

#[test]
fn the_wide_table_tells_not_seen_skipped_and_none_apart() {
    let table = "id,annotator,text,values,emotions\n1,A,a,Have pleasure,\n2,A,b,none,\n3,A,c,skipped,\n4,A,d,,joy";
    let project = read("a.csv", table).unwrap().project;
    let wide = |title| column(&project, Format::WideCsv, title);
    assert_eq!(wide("values: Have pleasure"), ["1", "0", "", ""]);
    assert_eq!(wide("values: Hedonism"), ["0", "0", "", ""]);
    assert_eq!(wide("values category: Hedonism"), ["1", "0", "", ""]);
    assert_eq!(wide("skipped"), ["", "", "values", ""]);
}

#[test]
fn a_conflict_is_left_empty_named_and_reported() {
    let mut project = read("a.csv", CLEAN).unwrap().project;
    let person = project.annotators().iter().next().unwrap().1.name.clone();
    let key = first_cell(&project, &person, Layer::Values);
    let theirs = project
        .clone()
        .annotate(key, Answer::Skipped, &mut stamps(2));
    project
        .annotate(key, Answer::NoneApplies, &mut stamps(3))
        .unwrap();
    project.merge(theirs.unwrap());
    for scope in [Scope::Everyone, Scope::Final] {
        let line = &lines(&project, scope)[0];
        assert_eq!(line["values"], Value::Null);
        assert!(
            line["conflict"]
                .as_array()
                .unwrap()
                .contains(&json!("values"))
        );
    }
    assert_eq!(
        column(&project, Format::Csv, "conflict"),
        ["values", "", "", ""]
    );
    assert!(written(&project, Format::Xlsx, Scope::Everyone).notes[0].contains("1 answer"));
}

#[test]
fn a_final_answer_is_the_agreed_one_or_else_everyones() {
    let table = "id,annotator,text,sentiment,emotions,topics,values
        1,A,a,Neutral,joy,skipped,Face; Hedonism
        1,B,a,Very positive,fear,,Hedonism; Face
        1,(agreed),a,,pride,,
        2,,b,,,,";
    let lines = lines(&read("a.csv", table).unwrap().project, Scope::Final);
    let expected = json!({
        "id": "1", "text": "a", "annotator": "(final)", "sentiment": null, "emotions": ["pride"],
        "arguments": null, "topics": null, "values": ["Face", "Hedonism"],
        "skipped": ["topics"], "conflict": ["sentiment"],
    });
    assert_eq!(
        (&lines[0], &lines[1]["annotator"], lines.len()),
        (&expected, &Value::Null, 2)
    );
}

#[test]
fn a_text_without_an_id_never_takes_that_of_another() {
    let project = read("a.csv", "id,text\n,pasted\n1,surveyed")
        .unwrap()
        .project;
    assert_eq!(column(&project, Format::Csv, "id"), ["1 (2)", "1"]);
    assert_eq!(
        written(&project, Format::Csv, Scope::Everyone).notes.len(),
        1
    );
}

#[test]
fn premises_edited_in_a_spreadsheet_overrule_their_old_offsets() {
    let project = read("a.csv", "id,annotator,text,arguments\n1,A,sun and wind,sun")
        .unwrap()
        .project;
    let csv = String::from_utf8(written(&project, Format::Csv, Scope::Everyone).bytes).unwrap();
    let edited = read("a.csv", csv.replace(",sun,", ",wind,"))
        .unwrap()
        .project;
    let expected = json!([{"start": 8, "end": 12, "text": "wind"}]);
    assert_eq!(lines(&edited, Scope::Everyone)[0]["arguments"], expected);
}

#[test]
fn a_cell_that_excel_would_cut_short_is_refused() {
    let project = read("a.txt", "😀".repeat(17_000)).unwrap().project;
    let refusal = export::write(&project, Format::Xlsx, Scope::Everyone).unwrap_err();
    assert_eq!(refusal, ExportError::CellTooLong(2));
}
