use seat_core::{Layer, Premise, Span};
use seat_formats::{MAX_NAMES, Note, Place, ReadError};

use crate::{CLEAN, answers, contents, first_answer, names, read, refusal};

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = read("clean.csv", CLEAN).unwrap().project;
    assert_eq!(
        contents(&clean),
        [
            "Eén coöperatie, zodat de winst in het dorp blijft.",
            "It’s €40 a month; who can pay \"that\"?"
        ]
    );
    assert_eq!(answers(&clean).len(), 2 * 2 * 4);
    assert_eq!(
        answers(&clean)[3],
        "007 coder-a values: Be independent, Have wealth"
    );
    for (name, bytes) in [
        (
            "dutch.csv",
            &include_bytes!("../fixtures/excel-dutch.csv")[..],
        ),
        (
            "unicode.txt",
            include_bytes!("../fixtures/excel-unicode.txt"),
        ),
        (
            "title.csv",
            include_bytes!("../fixtures/title-and-case.csv"),
        ),
        ("a.xlsx", include_bytes!("../fixtures/workbook.xlsx")),
        ("clean.txt", CLEAN.as_bytes()),
        ("twice.csv", CLEAN.repeat(2).as_bytes()),
        ("hint.csv", format!("sep=,\n{CLEAN}").as_bytes()),
    ] {
        let project = read(name, bytes).unwrap().project;
        assert_eq!(contents(&project), contents(&clean), "{name}");
        assert_eq!(
            answers(&project).join("\n").to_lowercase(),
            answers(&clean).join("\n").to_lowercase(),
            "{name}"
        );
    }
}

#[test]
fn untidy_cells_are_read_and_reported() {
    let table = "\
        ID,Coder,Text,Emotion,Arguments,Values,E-mail,Contact,District\n\
        1,Ann,Sun is free; wind too,\"joy, pride\",free; wind,none,a,a@example.org,North\n\
        1,NA,,NA,Sun; It is cheap,L1,b,,South\n\
        1,ann,,suprise\n\
        2,,Unseen\n\
        3,Ann,,,,,,,\n";
    let refused = refusal("a.csv", table).to_string();
    assert_eq!(
        refused,
        "Line 4 gives “ann” a second, different answer for emotions."
    );

    let import = read("a.csv", table.replace("1,ann,,", "4,ann,Oh,")).unwrap();
    assert_eq!(
        answers(&import.project),
        [
            "1 Ann emotions: joy, pride",
            "1 Ann arguments: free; wind",
            "1 Ann values: ",
            "1 NA arguments: Sun, It is cheap",
            "1 NA values: L1",
            "4 Ann emotions: suprise"
        ]
    );
    assert_eq!(
        import.notes,
        [
            Note::Identifying(names(&["E-mail", "Contact"])),
            Note::FirstOfSeveral(names(&["District"])),
            Note::SameAnnotator {
                spelling: "ann".into(),
                kept: "Ann".into()
            },
            Note::NewLabels {
                layer: Layer::Emotions,
                names: names(&["suprise"])
            },
            Note::OwnLabelSet {
                layer: Layer::Values,
                names: names(&["L1"])
            },
            Note::Summaries(1),
            Note::Metadata(names(&["District"])),
        ]
    );
    assert!(!seat_formats::write_project(&import.project).contains("example.org"));
}

#[test]
fn without_ids_the_same_words_are_one_text_unless_an_annotator_repeats_them() {
    let table = "annotator,text,values\nA,geen,Face\nB,geen,none\nA,geen,Hedonism\n";
    assert_eq!(
        answers(&read("a.csv", table).unwrap().project),
        ["1 A values: Face", "1 B values: ", "2 A values: Hedonism"]
    );
}

#[test]
fn labels_without_a_column_of_annotators_go_to_the_files_name() {
    let import = read("team/Sanne.csv", "text,values\nSun,Face\n").unwrap();
    assert_eq!(answers(&import.project), ["1 Sanne values: Face"]);
    assert_eq!(import.notes, [Note::AnnotatorFromFileName("Sanne".into())]);
}

#[test]
fn texts_alone_keep_their_commas_and_quotes() {
    for (table, expected) in [
        (
            "text\nYes, sun\n\"Two\nlines\"\n",
            ["Yes, sun", "Two\nlines"],
        ),
        ("Sun\nSun\n", ["Sun", "Sun"]),
        ("id, text\n1, Sun\n2, \"A \"\"B\"\"\"\n", ["Sun", "A \"B\""]),
        (
            "id\ttext\n1\t\"Green\" sun\n2\t\"Open\n",
            ["\"Green\" sun", "\"Open"],
        ),
    ] {
        assert_eq!(contents(&read("a.csv", table).unwrap().project), expected);
    }
}

#[test]
fn json_lines_keep_offsets_and_tell_null_from_none() {
    let lines = r#"{"id": 7, "text": "🌞 free, so free", "annotator": "A", "topics": null, "values": [], "arguments": [{"start": 11, "end": 15, "text": "free"}, {"start": 6, "end": 8, "text": "so"}]}
        {"id": "8", "text": "Unseen", "annotator": null, "values": null}"#;
    for name in ["a.jsonl", "a.json"] {
        let project = read(name, lines).unwrap().project;
        assert_eq!(contents(&project), ["🌞 free, so free", "Unseen"]);
        assert_eq!(
            answers(&project),
            ["7 A arguments: free, so", "7 A values: "]
        );
        assert_eq!(
            first_answer(&project, "A", Layer::Arguments).premises(),
            [(11, 15), (8, 10)].map(|(start, end)| Premise::Span(Span { start, end }))
        );
    }
    let error = refusal(
        "a.jsonl",
        "{\"text\": \"A\"}\n\n{\"text\": \"B\", \"values\": [1]}",
    );
    assert!(matches!(
        error,
        ReadError::NotAList {
            place: Place::Line(3),
            ..
        }
    ));
}

#[test]
fn a_faulty_table_is_refused_with_the_line_and_the_cause() {
    for (table, expected) in [
        (
            "id,text\r\n\r\n1,\"A\r\nB\"\r\n1,C",
            "Line 5 gives the id “1”",
        ),
        (
            "id,text\r1,A\r2,B, C",
            "Line 3 has 3 cells, and the header has 2",
        ),
        ("id,text,values\n1,A\nB,Face", "Line 2 has 2 cells"),
        ("id,text\n1,\"A\n2,B\n", "cell on line 2 is not closed"),
        ("id,text\n1,\"A\" B\n", "cell on line 2 is not closed"),
        ("text,values\n,Face", "Line 2 has labels but no text"),
        (
            "text,annotator,values\nA,,Face",
            "Line 2 has labels but no annotator",
        ),
        (
            "text,sentiment\nA,good; bad",
            "Line 2 has more than one sentiment",
        ),
        ("text,Text\nA,B", "Two columns are named “text”"),
        ("nr;leeftijd\n1;40", "Found: “nr”, “leeftijd”."),
        ("id,text\n", "no texts"),
    ] {
        let message = refusal("a.csv", table).to_string();
        assert!(message.contains(expected), "{table:?}: {message}");
    }
}

#[test]
fn too_many_columns_or_names_are_refused() {
    let error = refusal("a.csv", format!("text{}\nA", ",".repeat(MAX_NAMES)));
    assert_eq!(error, ReadError::TooManyColumns(Place::Line(2)));
    // Spellings of one name count too, and are quicker to add than as many people.
    let rows: String = (0..=MAX_NAMES)
        .map(|index| {
            format!(
                "A,B{}C{}D\n",
                " ".repeat(1 + index / 50),
                " ".repeat(1 + index % 50)
            )
        })
        .collect();
    let error = refusal("a.csv", format!("text,annotator\n{rows}"));
    assert!(matches!(error, ReadError::TooManyNames { .. }));
}

#[test]
fn every_row_is_accounted_for() {
    let table = "A title\nid,text\n1,Sun\n,\n1,Sun\n2,\n3,\nid,text\n4,Wind\n";
    assert_eq!(
        crate::accounts(&crate::import(
            &[("a.csv", table)],
            None,
            &Default::default()
        )),
        [
            "2 rows taken, 6 left out",
            "AboveHeader: Line 1",
            "Header: Line 8",
            "Blank: Line 4",
            "NoText: Line 6–7",
            "Repeat: Line 5"
        ]
    );
}

#[test]
fn texts_are_found_without_a_column_named_text() {
    let [sun, wind] = ["The sun is free.", "Wind, of course, as well."];
    for (name, content) in [
        ("a.csv", format!("age;Why that one?\n40;{sun}\n51;{wind}")),
        ("a.csv", format!("nr;antwoord\n1;{sun}\n2;{wind}")),
        ("a.csv", format!("Answer\n{sun}\n\"{wind}\"")),
        ("a.txt", format!("R1\t{sun}\nR2\t{wind}")),
        ("a.json", format!(r#"["{sun}", "{wind}"]"#)),
        (
            "a.json",
            format!(r#"{{"rows": [{{"why": "{sun}"}}, {{"why": "{wind}"}}]}}"#),
        ),
    ] {
        assert_eq!(
            contents(&read(name, &content).unwrap().project),
            [sun, wind],
            "{content}"
        );
    }
    let sentences = ["Yes, the sun.", "No, the wind.", "Well, both."];
    assert_eq!(
        contents(&read("a.csv", sentences.join("\n")).unwrap().project),
        sentences
    );
}

#[test]
fn a_list_of_rows_in_json_reads_as_the_table() {
    let list = r#"[{"id": "007", "text": "Sun", "coder": "A", "values": ["Face"], "topics": "skipped", "meta": {"town": "Ee", "email": "a@example.org"}}]"#;
    let project = read("a.json", list).unwrap().project;
    assert_eq!(answers(&project), ["007 A values: Face"]);
    assert_eq!(
        first_answer(&project, "A", Layer::Topics),
        seat_core::Answer::Skipped
    );
    let (_, text) = project.texts().iter().next().unwrap();
    assert_eq!(text.metadata, [("town".into(), "Ee".into())].into());
}
