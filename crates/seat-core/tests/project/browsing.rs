use proptest::prelude::*;
use seat_core::{
    Annotator, Answer, CellKey, Layer, Project, Remark, Text, TextId,
    browsing::{Column, Flag, MOST_GROUPS, Sight, Stage, TextFilter},
};

use crate::{Replica, seeded};

fn add(replica: &mut Replica, texts: impl IntoIterator<Item = Text>) -> Vec<TextId> {
    let texts = Vec::from_iter(texts);
    let added = replica.project.add_texts(texts, &mut replica.stamps);
    added.expect("short texts").0
}

fn places(project: &Project, texts: Vec<TextId>) -> Vec<usize> {
    Vec::from_iter(
        texts
            .into_iter()
            .filter_map(|text| project.texts().index_of(text)),
    )
}

fn answer_of(id: &str, respondent: Option<&str>, question: &str) -> Text {
    Text {
        source_id: Some(id.into()),
        respondent: respondent.map(Into::into),
        question: Some(question.into()),
        ..Text::new("Één CAFE\u{301} in ’t Straße, ΟΔΟΣ")
    }
}

#[test]
fn search_ignores_case_accents_and_order_and_follows_edits() {
    let mut replica = Replica::new(1);
    let found = |project: &Project, query| places(project, project.search(query, |_| true));
    assert_eq!(found(&replica.project, "café"), [0; 0]);
    let added = add(&mut replica, [answer_of("007", Some("R_xY"), "Why")]);
    for query in ["cafe een", "CAFÉ", "'t strasse", "οδός", "r_xy", "007"] {
        assert_eq!(found(&replica.project, query), [2], "{query}");
    }
    assert_eq!(found(&replica.project, " "), [0, 1, 2]);
    assert_eq!(found(&replica.project, "cafe wind"), [0; 0]);
    replica.project.withdraw_respondent(added[0]);
    assert_eq!(replica.project.search("cafe", |_| true), []);
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn a_text_is_found_by_any_part_of_it(before in "\\PC{0,9}", part in "\\PC{1,9}") {
        let mut replica = Replica::new(1);
        let added = add(&mut replica, [Text::new(format!("x{before}{part}"))]);
        prop_assert!(replica.project.search(&part, |_| false).contains(&added[0]));
    }
}

#[test]
fn filters_and_search_give_nothing_away_to_someone_who_codes_blind() {
    let mut replica = Replica::new(1);
    replica.answer(Layer::Values, replica.values(&["Be just"]));
    let concern = replica.label(Layer::Values, "Universalism: concern");
    let key = replica.key(Layer::Values);
    let Replica {
        project,
        stamps,
        annotator,
        ..
    } = &mut replica;
    let remark = Remark {
        note: "Ironisch?".into(),
        unsure: true,
    };
    project
        .set_remark(key.text, *annotator, remark, stamps)
        .unwrap();
    let (other, _) = project
        .add_annotator(Annotator::new("Other"), stamps)
        .unwrap();

    let by_flag = |flag| TextFilter {
        flag: Some(flag),
        ..TextFilter::default()
    };
    let by_label = TextFilter {
        label: Some(concern),
        ..TextFilter::default()
    };
    for (sight, found) in [
        (Sight::Everyone, vec![key.text]),
        (Sight::Own(Some(*annotator)), vec![key.text]),
        (Sight::Own(Some(other)), vec![]),
        (Sight::Own(None), vec![]),
    ] {
        for filter in [by_label.clone(), by_flag(Flag::Unsure), by_flag(Flag::Note)] {
            assert_eq!(filter.apply(project, sight), found);
        }
        assert_eq!(
            project.search("ironisch wind", |one| sight.includes(one)),
            found
        );
        let unsettled = by_flag(Flag::Unsettled).apply(project, sight);
        assert_eq!(unsettled.is_empty(), sight != Sight::Everyone);
    }
}

#[test]
fn stages_and_conflicts_are_told_apart() {
    let (mut replica, mut copy) = (Replica::new(1), Replica::new(2));
    replica.answer(Layer::Values, Answer::NoneApplies);
    replica
        .project
        .merge(copy.answer(Layer::Values, copy.values(&["Face"])));
    let added = add(&mut replica, [Text::new("Skipped"), Text::new("Done")]);
    let Replica {
        project,
        stamps,
        annotator,
        ..
    } = &mut replica;
    for layer in Layer::ALL {
        let key = |text| CellKey {
            text,
            annotator: *annotator,
            layer,
        };
        project
            .annotate(key(added[0]), Answer::Skipped, stamps)
            .unwrap();
        let answer = if layer == Layer::Values {
            Answer::NoneApplies
        } else {
            Answer::Skipped
        };
        project.annotate(key(added[1]), answer, stamps).unwrap();
    }
    let found = |filter: TextFilter| places(project, filter.apply(project, Sight::Everyone));
    for coder in [None, Some(*annotator)] {
        let stages = [Stage::Begun, Stage::NotSeen, Stage::Skipped, Stage::Done].map(Some);
        let each = stages.map(|stage| {
            found(TextFilter {
                coder,
                stage,
                ..TextFilter::default()
            })
        });
        assert_eq!(each, [[0], [1], [2], [3]]);
    }
    assert_eq!(
        found(TextFilter {
            flag: Some(Flag::Conflict),
            ..TextFilter::default()
        }),
        [0]
    );
}

#[test]
fn columns_list_their_values_in_order_unless_there_are_too_many() {
    let mut replica = Replica::new(1);
    let text = |number: usize| Text {
        metadata: [
            ("time", number.to_string()),
            ("age", ["10", "Old", "9", "old"][number % 4].into()),
        ]
        .map(|(name, value)| (name.to_owned(), value))
        .into(),
        ..Text::new("Sun")
    };
    add(&mut replica, (0..MOST_GROUPS).map(text));
    let age = Column::Metadata("age".into());
    let values = ["9", "10", "Old", ""].map(String::from).into();
    assert_eq!(Column::all(&replica.project), [(age.clone(), values)]);
    let old = TextFilter {
        metadata: Some((age, "Old".into())),
        ..TextFilter::default()
    };
    assert_eq!(
        old.apply(&replica.project, Sight::Own(None)).len(),
        MOST_GROUPS / 2
    );
}

#[test]
fn an_id_finds_each_respondent_who_has_it_with_all_their_texts() {
    let mut replica = Replica::new(1);
    let texts = [
        ("a", Some("7"), "Why"),
        ("b", Some("7"), "How"),
        ("7", None, "Why"),
        ("7", None, "How"),
    ];
    let added = add(
        &mut replica,
        texts.map(|(id, who, question)| answer_of(id, who, question)),
    );
    let project = &replica.project;
    assert_eq!(project.find_respondents(" 7 "), [added[0], added[2]]);
    assert_eq!(project.find_respondents("b"), [added[1]]);
    assert_eq!(
        [project.find_respondents("07"), project.find_respondents("")],
        [[], []]
    );
}
