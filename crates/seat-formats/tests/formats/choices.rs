//! Correcting the guesses, importing into an open project, and undoing that.

use seat_core::{Addition, Answer, EditError, Layer, Project, Stamps, Timestamp};
use seat_formats::{Choices, Note, ReadError, Role, write_project};

use crate::{CLEAN, accounts, answers, contents, first_cell, import, other_tools::QUALTRICS, read};

/// As the page does it.
fn add(project: &mut Project, table: &str) -> (Addition, Vec<String>, Vec<Note>) {
    let attempt = import(&[("late.csv", table)], Some(project), &Choices::default());
    let accounts = accounts(&attempt);
    let pooled = attempt.outcome.expect("a readable table");
    let added = pooled.added.expect("an open project");
    let addition = Addition::new(project, &added);
    project.merge(added);
    assert!(*project == pooled.project);
    (addition, accounts, pooled.notes)
}

fn stamps() -> Stamps {
    Stamps::new(u64::MAX, Timestamp(3_000))
}

#[test]
fn chosen_roles_replace_the_guesses() {
    let table = [(
        "a.csv",
        "id,code,who,a,b,mail\n1,X,Ann,Sun,Face,a@example.org",
    )];
    let refused = import(&table, None, &Choices::default());
    assert_eq!(refused.accounts[0].columns[3].samples, ["Sun"]);
    assert!(refused.outcome.is_err());

    let roles = [
        ("CODE", "id"),
        ("who", "annotator"),
        ("a", "text"),
        ("b", "values"),
    ];
    let mut choices = Choices {
        columns: (roles
            .into_iter()
            .map(|(name, role)| (name, role.parse().unwrap())))
        .collect(),
        ..Choices::default()
    };
    for keeps_identifying in [false, true] {
        choices.keeps_identifying = keeps_identifying;
        let project = import(&table, None, &choices).outcome.unwrap().project;
        assert_eq!(answers(&project), ["X Ann values: Face"]);
        assert_eq!(
            write_project(&project).contains("example.org"),
            keeps_identifying
        );
    }
    choices.columns.set("mail", Some(Role::Text));
    let error = import(&table, None, &choices).outcome.unwrap_err().error;
    assert_eq!(error, ReadError::LabelsOfSeveralTexts);
}

#[test]
fn an_unknown_label_is_kept_unless_the_nearest_is_chosen() {
    let table = [(
        "Ann.csv",
        "text,emotions,topics\nA,suprise,Wind farm\nB,Suprise; meh,Wind farms\nC,joy,Wind farms",
    )];
    let kept = import(&table, None, &Choices::default()).outcome.unwrap();
    let unknown =
        (kept.unknown_labels.iter()).map(|one| (&*one.name, one.uses, one.nearest.as_deref()));
    assert_eq!(
        Vec::from_iter(unknown),
        [
            ("suprise", 2, Some("surprise")),
            ("meh", 1, None),
            ("Wind farm", 1, Some("Wind farms")),
            ("Wind farms", 2, None)
        ]
    );
    assert_eq!(answers(&kept.project)[0], "1 Ann emotions: suprise");

    let offers = kept.unknown_labels.iter();
    let choices = Choices {
        labels: offers
            .filter_map(|one| Some((&one.name, one.nearest.clone()?)))
            .collect(),
        annotators: [("Ann", "Bo".to_owned())].into_iter().collect(),
        ..Choices::default()
    };
    let chosen = import(&table, None, &choices).outcome.unwrap();
    assert_eq!(
        answers(&chosen.project)[..3],
        [
            "1 Bo emotions: surprise",
            "1 Bo topics: Wind farms",
            "2 Bo emotions: surprise, meh"
        ]
    );
    assert_eq!(
        chosen.project.codebook().find(Layer::Emotions, "suprise"),
        None
    );
}

#[test]
fn a_newer_export_adds_only_the_late_responses() {
    let mut project = read("survey.csv", QUALTRICS).unwrap().project;
    project.withdraw_respondent(project.texts().id_at(0).unwrap());
    let newer = format!("{QUALTRICS}2026-03-06,192.0.2.4,R_4,,Late but welcome.,geen\n");
    assert_eq!(
        add(&mut project, &newer).1,
        [
            "2 answers taken, 6 left out",
            "NoText: Line 8",
            "AlreadyThere: Line 6, 8",
            "Withdrawn: Line 5"
        ]
    );
    assert_eq!(contents(&project)[3..], ["Late but welcome.", "geen"]);
    assert_eq!(
        add(&mut project, &newer).1[0],
        "0 answers taken, 8 left out"
    );
}

const MORE: &str = "id,annotator,text,arguments,values\n\
    007,coder-a,\"Eén coöperatie, zodat de winst in het dorp blijft.\",de winst,Face\n\
    009,coder-c,Sun,,Brand new";

#[test]
fn an_import_can_be_undone_and_done_again() {
    let mut project = read("clean.csv", CLEAN).unwrap().project;
    let state = |project: &Project| {
        let sizes = [
            project.texts().len(),
            project.annotators().len(),
            project.codebook().len(),
        ];
        (answers(project), sizes, project.conflicts().len())
    };
    let before = state(&project);
    let (addition, _, notes) = add(&mut project, MORE);
    assert!(notes.contains(&Note::Conflicts(1)));
    let after = state(&project);
    assert_eq!((after.1[0], after.1[1], after.2), (3, 3, 1));

    let mut other_tab = project.clone();
    other_tab.merge(addition.undo(&mut project, &mut stamps()).unwrap());
    assert_eq!(
        (state(&project), state(&other_tab)),
        (before.clone(), before)
    );
    add(&mut project, MORE);
    assert_eq!(state(&project), after);
    assert_eq!(project.check(), Ok(()));
}

#[test]
fn undoing_never_takes_later_work_along() {
    let mut project = read("clean.csv", CLEAN).unwrap().project;
    let (addition, ..) = add(&mut project, MORE);
    let new_label = project.codebook().find(Layer::Values, "Brand new").unwrap();
    let mut on_new_text = first_cell(&project, "coder-b", Layer::Topics);
    on_new_text.text = project.texts().id_at(2).unwrap();
    for (key, answer, is_built_upon) in [
        (on_new_text, Answer::NoneApplies, true),
        (
            first_cell(&project, "coder-c", Layer::Topics),
            Answer::NoneApplies,
            true,
        ),
        (
            first_cell(&project, "coder-a", Layer::Arguments),
            Answer::NoneApplies,
            true,
        ),
        (
            first_cell(&project, "coder-b", Layer::Values),
            Answer::Labels(vec![new_label]),
            true,
        ),
        (
            first_cell(&project, "coder-b", Layer::Values),
            Answer::NoneApplies,
            false,
        ),
    ] {
        let (mut project, stamps) = (project.clone(), &mut stamps());
        project.annotate(key, answer, stamps).unwrap();
        let refusal = addition.undo(&mut project, stamps).err();
        assert_eq!(refusal, is_built_upon.then_some(EditError::BuiltUpon));
    }
}
