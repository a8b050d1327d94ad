use seat_core::{Annotation, Answer, Flaw, Layer, Project, Stamps, Timestamp};
use seat_formats::{ReadError, project_file_name, write_project};

use crate::{UNTIDY_STUDY, first_cell, read, refusal};

/// Has every kind of answer, a revised cell, a conflict, a flag and tombstones.
fn eventful_project() -> Project {
    let mut project = read("Eventful.json", UNTIDY_STUDY)
        .expect("a valid file")
        .project;
    let stamps = &mut Stamps::new(2, Timestamp(2_000));
    let key = first_cell(&project, "Coder A", Layer::Values);
    let suggested = Annotation {
        answer: Answer::NoneApplies,
        suggestion_shown: true,
    };
    let elsewhere = project
        .clone()
        .annotate(key, suggested, stamps)
        .expect("fits");
    project
        .annotate(key, Answer::Skipped, stamps)
        .expect("fits");
    project.merge(elsewhere);
    project.remove_text(project.texts().id_at(1).expect("two texts"));
    let find = |name| project.codebook().find(Layer::Emotions, name);
    project
        .remove_label(find("suprise").expect("added"), find("surprise"))
        .expect("present");
    project
}

#[test]
fn a_project_comes_back_whole() {
    let project = eventful_project();
    let again = read("any-name.txt", write_project(&project))
        .unwrap()
        .project;
    assert!(again == project);
    assert_eq!(again.conflicts().len(), 1);
}

#[test]
fn a_file_saved_by_version_1_still_opens() {
    let project = read(
        "old.json",
        include_bytes!("../fixtures/version-1.seat.json"),
    )
    .unwrap()
    .project;
    let key = first_cell(&project, "Coder A", Layer::Emotions);
    assert_eq!(
        project.wordings(key.text, &project.answer(key).unwrap()),
        ["joy", "surprise"]
    );
    assert_eq!((project.texts().len(), project.conflicts().len()), (1, 1));
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let error = refusal(
        "a.json",
        r#"{"format": "seat-lens-project", "version": 3, "new": []}"#,
    );
    assert_eq!(error, ReadError::NewerVersion(3));
    assert!(error.to_string().contains("version 3"));
    let error = refusal(
        "a.json",
        r#"{"format": "seat-lens-project", "version": "1"}"#,
    );
    assert_eq!(error, ReadError::NoVersion);
}

#[test]
fn a_damaged_file_is_refused_with_the_place() {
    let json = write_project(&eventful_project());
    let error = refusal("a.json", json.replace(r#""end":33"#, r#""end":330"#));
    assert!(
        matches!(error, ReadError::Damaged(Flaw::InCell { key, .. }) if key.layer == Layer::Arguments)
    );
    let error = refusal(
        "a.json",
        json.replace(r#""annotations""#, r#""anotations""#),
    );
    assert!(matches!(error, ReadError::WrongShape { line: 1, .. }));
    assert_eq!(
        refusal("a.json", &json[..100]),
        ReadError::CutShort {
            line: 1,
            column: 100
        }
    );
}

#[test]
fn any_project_name_gives_a_plain_file_name() {
    for (name, expected) in [
        ("../Súdwest: <b>2024</b>", "Súdwest-b-2024-b"),
        ("?", "project"),
    ] {
        let project = Project::new(name, &mut Stamps::new(1, Timestamp(0))).unwrap();
        assert_eq!(project_file_name(&project), format!("{expected}.seat.json"));
    }
}
