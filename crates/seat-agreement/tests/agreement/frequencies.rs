use seat_agreement::frequencies::{Counting, Frequencies, Predicted, Presentation, Source};
use seat_core::{Annotation, Answer, CellKey, Layer, Level, Project, browsing::Column};

use crate::{read, stamps};

const TABLE: &str = "id,annotator,text,town,values
1,A,Sun,Sneek,Be just;Have equality
1,B,Sun,Sneek,Face
2,A,Sea,sneek ,none
3,A,Wind,=Joure,Face
4,A,Coal,,
4,B,Coal,,Face
5,A,Gas,Bolsward,";

fn counting() -> Counting {
    Counting {
        layer: Layer::Values,
        level: Level::Categories,
        by: None,
        source: None,
        counts_assisted: false,
        predicted: Predicted::default(),
    }
}

fn present(project: &Project, counting: &Counting) -> Presentation {
    Frequencies::of(project, counting).present(project, counting)
}

/// One table's header, and its rows with these headings.
fn rows(presentation: &Presentation, table: usize, headings: &[&str]) -> Vec<String> {
    let sheet = &presentation.tables.sheets[table];
    let rows = (sheet.rows.iter()).filter(|row| headings.contains(&&*row[0].text));
    let rows = rows.map(|row| Vec::from_iter(row[1..].iter().map(|cell| &*cell.text)).join("|"));
    [sheet.header[1..].join("|")]
        .into_iter()
        .chain(rows)
        .collect()
}

fn key(project: &Project, place: usize, name: &str) -> CellKey {
    CellKey {
        text: project.texts().id_at(place).expect("a text"),
        annotator: project.find_annotator(name).expect("a coder"),
        layer: Layer::Values,
    }
}

#[test]
fn only_labelled_texts_count_and_a_shared_one_counts_once() {
    let mut project = read("a.csv", TABLE);
    let (skipped, first) = (key(&project, 4, "A"), key(&project, 0, "A"));
    (project.annotate(skipped, Answer::Skipped, &mut stamps())).unwrap();
    let agreed = CellKey::agreed(first.text, Layer::Values);
    (project.annotate(agreed, Answer::NoneApplies, &mut stamps())).unwrap();
    let headings = ["Texts counted", "Face", "Universalism: concern"];
    assert_eq!(
        rows(&present(&project, &counting()), 0, &headings),
        [
            "All people|A|B|Agreed",
            "4|3|2|1",
            "62% (2.5)|33% (1)|100% (2)|0% (0)",
            "12% (0.5)|33% (1)|0% (0)|0% (0)",
        ]
    );
    let fine = Counting {
        level: Level::Fine,
        ..counting()
    };
    let fine = rows(
        &present(&project, &fine),
        0,
        &["Face", "Be just", "Tradition"],
    );
    assert_eq!(
        fine.len(),
        3,
        "a category is a row only if it was given as it is"
    );
}

#[test]
fn groups_join_spellings_and_keep_the_empty_value() {
    let project = read("a.csv", TABLE);
    let counting = Counting {
        by: Some(Column::Metadata("town".into())),
        source: project.find_annotator("A").map(Source::Coder),
        ..counting()
    };
    let presentation = present(&project, &counting);
    assert_eq!(
        rows(&presentation, 0, &["Texts counted", "Face"]),
        [
            "All texts|=Joure|Bolsward|Sneek|(empty)",
            "3|1|0|2|0",
            "33% (1)|100% (1)|–|0% (0)|–"
        ]
    );
    for line in [
        "values,people,,town,Sneek,Face,0.5,2,0.250000",
        "values,coder,A,town,'=Joure,Face,1,1,1.000000",
        "values,coder,A,town,Bolsward,Face,0,0,",
    ] {
        assert!(presentation.csv.lines().any(|one| one == line), "{line}");
    }
}

#[test]
fn predictions_and_assisted_answers_change_no_count_of_people() {
    let mut project = read("a.csv", TABLE);
    let before = present(&project, &counting());
    let face = project.codebook().find(Layer::Values, "Face").unwrap();
    let assisted = Annotation {
        answer: Answer::Labels(vec![face]),
        suggestion_shown: true,
    };
    let last = key(&project, 4, "A");
    project.annotate(last, assisted, &mut stamps()).unwrap();
    let predicted = Predicted {
        labels: vec![face],
        texts: project.texts().ids().collect(),
        people: vec![(
            last.annotator,
            vec![
                Some(vec![0]),
                Some(vec![]),
                None,
                Some(vec![0]),
                Some(vec![0]),
            ],
        )],
    };
    let mut counting = Counting {
        predicted,
        ..counting()
    };
    let after = present(&project, &counting);
    assert_eq!(after.tables.sheets[0], before.tables.sheets[0]);
    assert!(after.tables.notes.concat().contains("Left out: 1 answer"));
    let headings = ["Texts counted", "Face"];
    assert_eq!(
        rows(&after, 1, &headings),
        ["Predicted for A", "4", "75% (3)"]
    );

    counting.counts_assisted = true;
    project.withdraw_respondent(key(&project, 0, "A").text);
    let after = present(&project, &counting);
    assert_eq!(
        rows(&after, 0, &headings)[1..],
        ["4|3|1", "75% (3)|67% (2)|100% (1)"]
    );
    assert_eq!(rows(&after, 1, &headings)[1..], ["3", "67% (2)"]);
}
