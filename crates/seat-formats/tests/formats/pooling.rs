use seat_core::{Annotator, Answer, Layer, Stamps, Timestamp};
use seat_formats::{FileError, Note, Pooled, ReadError, write_project};

use crate::{CLEAN, answers, contents, first_answer, first_cell, read};

fn pool(files: &[(&str, &str)]) -> Result<Pooled, FileError> {
    crate::import(files, None, &Default::default()).outcome
}

#[test]
fn files_join_on_ids_words_and_names() {
    let pooled = pool(&[
        (
            "a.csv",
            "id,annotator,text,topics\n1,Ann,geen,Costs\n2,Ann,geen,none",
        ),
        (
            "b.csv",
            "id,annotator,text,topics\n2,Bo,geen,costs\n3,ann,geen,View",
        ),
        (
            "c.json",
            r#"[{"sentence": "geen", "topic": {"Bo": "view"}}]"#,
        ),
        ("new.txt", "Sun\ngeen"),
    ])
    .unwrap();
    let project = &pooled.project;
    assert_eq!(
        answers(project),
        [
            "1 Ann topics: Costs",
            "1 Bo topics: View",
            "2 Ann topics: ",
            "2 Bo topics: Costs",
            "3 Ann topics: View"
        ]
    );
    let ids: Vec<_> = project.texts().ids().collect();
    assert_eq!(pooled.texts_by_file[3], [ids[3], ids[0]]);
}

#[test]
fn copies_of_a_project_merge_and_a_table_adds_to_them() {
    let mut project = read("clean.csv", CLEAN).unwrap().project;
    let older = write_project(&project);
    let key = first_cell(&project, "coder-a", Layer::Values);
    let stamps = &mut Stamps::new(3, Timestamp(3_000));
    project.annotate(key, Answer::NoneApplies, stamps).unwrap();
    let newer = write_project(&project);

    let table = ("Cy.csv", "text,values\nSun,L1");
    let pooled = pool(&[table, ("new.json", &newer), ("old.json", &older)]).unwrap();
    let pooled = pooled.project;
    assert_eq!(pooled.id(), project.id());
    assert_eq!(
        first_answer(&pooled, "coder-a", Layer::Values),
        Answer::NoneApplies
    );
    assert_eq!(answers(&pooled).last().unwrap(), "3 Cy values: L1");
    assert_eq!(pooled.codebook().in_layer(Layer::Values).count(), 74 + 1);

    let other = write_project(&pool(&[table]).unwrap().project);
    let refused = pool(&[("old.json", &older), ("other.json", &other)]).unwrap_err();
    assert_eq!(
        (&*refused.file_name, refused.error),
        ("other.json", ReadError::OtherProject)
    );
}

#[test]
fn project_files_pool_alike_in_any_order_and_say_what_was_assumed() {
    let project = read("clean.csv", CLEAN).unwrap().project;
    let files = [
        ("Anna", Answer::Skipped, 3),
        ("anna", Answer::NoneApplies, 4),
    ]
    .map(|(name, answer, seed)| {
        let (mut copy, stamps) = (project.clone(), &mut Stamps::new(seed, Timestamp(seed)));
        copy.add_annotator(Annotator::new(name), stamps).unwrap();
        let key = first_cell(&copy, name, Layer::Values);
        copy.annotate(key, answer, stamps).unwrap();
        write_project(&copy)
    });
    let (first, second) = (("1.json", &*files[0]), ("2.json", &*files[1]));
    let (one, other) = (
        pool(&[first, second]).unwrap(),
        pool(&[second, first, second]).unwrap(),
    );
    assert!(one.project == other.project);
    let notes = Vec::from_iter(one.notes.iter().map(ToString::to_string));
    assert!(
        notes[0].contains("read as one annotator") && notes[1].starts_with("1 conflict"),
        "{notes:?}"
    );
}

#[test]
fn a_reused_id_is_a_new_text_unless_it_is_labelled() {
    let first = ("a.csv", "id,annotator,text,values\n1,Ann,Sun,Face");
    let pooled = pool(&[first, ("b.csv", "id,text\n1,Wind")]).unwrap();
    assert_eq!(contents(&pooled.project), ["Sun", "Wind"]);
    assert_eq!(pooled.notes, [Note::ReusedIds(1)]);

    for (table, expected) in [
        (
            "id,text,values\n1,Wind,Face",
            "b.csv: Line 2 gives the id “1”",
        ),
        (
            "coder,text,values\nAnn,Sun,none",
            "b.csv: Line 2 gives “Ann”",
        ),
    ] {
        let message = pool(&[first, ("b.csv", table)]).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}
