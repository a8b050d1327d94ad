use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use seat_core::{
    Annotator, AnnotatorId, Answer, Assignment, CellKey, Layer, Overview, Project, Remark, Round,
    Stamps, Text, TextId, Timestamp,
};

use crate::seeded;

/// A project with numbered texts and coders. The number seeds its ids.
pub fn survey(number: u64, texts: usize, coders: usize) -> (Project, Stamps) {
    let mut stamps = Stamps::new(number, Timestamp(1));
    let mut project = Project::new("Survey", &mut stamps).expect("a valid name");
    add_answers(&mut project, 0..texts, &mut stamps);
    for coder in 0..coders {
        let coder = Annotator::new(&format!("Coder {coder}"));
        (project.add_annotator(coder, &mut stamps)).expect("a new name");
    }
    (project, stamps)
}

fn add_answers(project: &mut Project, numbers: std::ops::Range<usize>, stamps: &mut Stamps) {
    let answer = |number| Text {
        respondent: Some(format!("Respondent {number}")),
        metadata: [("town", "Sneek"), ("income", "high")]
            .map(|(column, cell)| (column.to_owned(), cell.to_owned()))
            .into(),
        ..Text::new(format!("Answer {number}."))
    };
    (project.add_texts(numbers.map(answer).collect(), stamps)).expect("short texts");
}

pub fn round(project: &Project, size: usize, overlap: usize, readers: usize) -> Round {
    Round {
        coders: project.annotators().ids().collect(),
        repeats: None,
        size,
        overlap,
        readers,
        seed: 1,
    }
}

pub fn hand_out(project: &mut Project, round: &Round, stamps: &mut Stamps) {
    let change = round.handing_out(project, stamps);
    project.merge(change.expect("known coders"));
}

fn loads(project: &Project) -> Vec<usize> {
    let coders = project.annotators().ids();
    Vec::from_iter(coders.map(|coder| project.assigned_texts(coder).len()))
}

fn spread(counts: impl IntoIterator<Item = usize>) -> usize {
    let counts = BTreeSet::from_iter(counts);
    counts.last().unwrap_or(&0) - counts.first().unwrap_or(&0)
}

#[test]
fn a_pilot_then_the_rest_then_late_responses() {
    let (mut project, mut stamps) = survey(1, 3_000, 4);
    for design in [round(&project, 100, 100, 4), round(&project, 3_000, 20, 2)] {
        hand_out(&mut project, &design, &mut stamps);
    }
    assert_eq!(loads(&project), [100 + (2_900 + 580) / 4; 4]);

    let given = |project: &Project| -> Vec<Vec<_>> {
        let texts = project.texts().ids().take(3_000);
        Vec::from_iter(texts.map(|text| project.assignees(text).collect()))
    };
    let before = given(&project);
    for late in 3_000..3_004 {
        add_answers(&mut project, late..late + 1, &mut stamps);
        let design = round(&project, 10, 0, 2);
        hand_out(&mut project, &design, &mut stamps);
    }
    assert_eq!(loads(&project), [971; 4]);
    assert!(given(&project) == before);
    let overview = Overview::of(&project);
    assert_eq!((overview.rounds[&2], overview.unassigned), (2_900, 0));
}

#[test]
fn the_draw_follows_from_the_seed_and_not_from_ids() {
    let drawn = |ids, seed| {
        let (project, _) = survey(ids, 50, 3);
        let design = Round {
            seed,
            ..round(&project, 20, 30, 2)
        };
        let drawn = design.draw(&project).into_iter();
        Vec::from_iter(drawn.map(|(text, coders)| (project.texts().index_of(text), coders)))
    };
    assert_eq!(drawn(1, 7), drawn(2, 7));
    assert_ne!(drawn(1, 7), drawn(1, 8));
}

#[test]
fn a_newcomer_can_be_given_the_pilot() {
    let (mut project, mut stamps) = survey(1, 30, 2);
    let pilot = round(&project, 5, 100, 2);
    hand_out(&mut project, &pilot, &mut stamps);
    let (newcomer, _) = (project.add_annotator(Annotator::new("Late"), &mut stamps)).unwrap();
    let again = Round {
        repeats: Some(1),
        ..round(&project, 30, 100, 3)
    };
    hand_out(&mut project, &again, &mut stamps);
    assert_eq!(loads(&project), [5, 5, 5]);
    assert_eq!(
        project.assigned_texts(newcomer),
        project.assigned_texts(pilot.coders[0])
    );
}

#[test]
fn a_share_holds_nothing_of_anyone_else_and_returns_without_harm() {
    let (mut project, mut stamps) = survey(1, 4, 2);
    let texts: Vec<TextId> = project.texts().ids().collect();
    let [ours, other] = [0, 1].map(|index| project.annotators().id_at(index).unwrap());
    let pairs = [
        (texts[0], ours),
        (texts[0], other),
        (texts[1], other),
        (texts[2], ours),
    ];
    project.merge((project.assigning(pairs, Assignment::Round(1), &mut stamps)).unwrap());
    let back = project.assigning([(texts[2], ours)], Assignment::TakenBack, &mut stamps);
    project.merge(back.unwrap());
    for annotator in [other, AnnotatorId::AGREED] {
        let (text, layer) = (texts[0], Layer::Values);
        let key = CellKey {
            text,
            annotator,
            layer,
        };
        (project.annotate(key, Answer::NoneApplies, &mut stamps)).unwrap();
    }
    let (note, unsure) = ("Private".to_owned(), true);
    (project.set_remark(texts[0], other, Remark { note, unsure }, &mut stamps)).unwrap();
    project.withdraw_respondent(texts[3]);

    let share = project.share_of(ours, &["town".to_owned()]);
    assert_eq!((share.check(), share.recipient()), (Ok(()), Some(ours)));
    let json = serde_json::to_string(share.records()).unwrap();
    assert!(json.contains("Answer 0") && json.contains("Sneek"));
    let secrets = [
        "Answer 1",
        "Answer 2",
        "Coder 1",
        "none_applies",
        "Private",
        "Respondent",
    ];
    for secret in secrets
        .into_iter()
        .chain(["income", "withdrawn", &other.to_string()])
    {
        assert!(!json.contains(secret), "{secret}");
    }
    assert!(share.texts().is_removed(texts[3]));

    let mut theirs = share.clone();
    theirs.merge(project.records().clone());
    let mut returned = project.clone();
    returned.merge(share.into_records());
    assert!(returned == project && theirs == project && project.recipient().is_none());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_round_is_balanced(
        texts in 1..400usize, coders in 1..=8usize, overlap in 0..=100usize, readers in 2..8usize,
    ) {
        let (project, _) = survey(1, texts, coders);
        let drawn = round(&project, texts, overlap, readers).draw(&project);
        prop_assert_eq!(BTreeSet::from_iter(drawn.iter().map(|(text, _)| text)).len(), texts);
        let (mut loads, mut pairs) = (BTreeMap::new(), BTreeMap::new());
        for one in project.annotators().ids() {
            let theirs = || drawn.iter().filter(|(_, coders)| coders.contains(&one));
            loads.insert(one, theirs().count());
            for other in project.annotators().ids().filter(|&other| other > one) {
                pairs.insert((one, other), theirs().filter(|(_, all)| all.contains(&other)).count());
            }
        }
        let extra = (texts * overlap).div_ceil(100) * (readers.min(coders) - 1);
        prop_assert_eq!(loads.values().sum::<usize>(), texts + extra);
        let leeway = if coders <= 5 { 1 } else { 2 };
        prop_assert!(spread(loads.into_values()) <= leeway);
        prop_assert!(spread(pairs.values().copied()) <= 2 * leeway, "{pairs:?}");
    }
}
