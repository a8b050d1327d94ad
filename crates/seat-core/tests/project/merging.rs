use proptest::prelude::*;
use seat_core::{
    Annotator, Answer, Assignment, CellKey, EmbedderChoice, Label, Layer, Merge, Project, Records,
    Remark, Status, Text,
};

use crate::{Replica, seeded};

#[test]
fn a_stale_copy_loses_even_with_a_later_clock() {
    let (mut slow_clock, mut fast_clock) = (Replica::new(1), Replica::new(1000));
    fast_clock.answer(Layer::Values, Answer::Skipped);
    slow_clock.project.merge(fast_clock.records());
    slow_clock.answer(Layer::Values, Answer::NoneApplies);

    slow_clock.project.merge(fast_clock.records());
    assert_eq!(
        slow_clock.project.answer(slow_clock.key(Layer::Values)),
        Some(Answer::NoneApplies)
    );
}

#[test]
fn concurrent_answers_are_both_kept_until_someone_chooses() {
    let (mut ours, mut theirs) = (Replica::new(1), Replica::new(2));
    let key = ours.key(Layer::Values);
    ours.answer(Layer::Values, ours.values(&["Be just"]));
    ours.project
        .merge(theirs.answer(Layer::Values, Answer::NoneApplies));
    assert_eq!(ours.project.dated_answers(key).len(), 2);
    assert_eq!(
        (ours.project.conflicts(), ours.project.labels(key)),
        (vec![key], None)
    );

    theirs
        .project
        .merge(ours.answer(Layer::Values, ours.values(&["Be just"])));
    assert_eq!(theirs.project.answer(key), Some(ours.values(&["Be just"])));
}

#[test]
fn the_same_answer_given_twice_is_no_conflict() {
    let (mut ours, mut theirs) = (Replica::new(1), Replica::new(2));
    ours.answer(Layer::Values, ours.values(&["Be just", "Face"]));
    ours.project
        .merge(theirs.answer(Layer::Values, theirs.values(&["Face", "Be just"])));
    assert_eq!(
        ours.project.status(ours.key(Layer::Values)),
        Status::Labelled
    );
}

#[test]
fn an_old_copy_brings_back_nothing_that_was_removed() {
    let (mut ours, mut old) = (Replica::new(1), Replica::new(2));
    old.answer(Layer::Values, Answer::NoneApplies);
    ours.project.remove_text(ours.texts[0]);
    ours.project.merge(old.records());
    assert_eq!(
        (
            ours.project.texts().len(),
            ours.project.records().cells().count()
        ),
        (1, 0)
    );
    assert!(old.json().contains("is free") && !ours.json().contains("is free"));

    old.project
        .merge(ours.project.remove_annotator(ours.annotator));
    assert!(!old.json().contains("Coder") && !old.json().contains("none_applies"));
}

#[test]
fn one_name_added_in_two_copies_is_one_annotator_and_one_topic() {
    let (mut ours, mut theirs) = (Replica::new(1), Replica::new(2));
    for (replica, name) in [(&mut ours, "Second coder"), (&mut theirs, "second CODER")] {
        replica
            .project
            .add_annotator(Annotator::new(name), &mut replica.stamps)
            .unwrap();
        replica
            .project
            .add_label(Label::new(Layer::Topics, name), &mut replica.stamps)
            .unwrap();
    }
    ours.project.merge(theirs.records());
    assert_eq!(ours.project.annotators().len(), 2);
    assert_eq!(ours.project.codebook().in_layer(Layer::Topics).count(), 1);
}

#[test]
fn a_rename_outlasts_an_old_copy() {
    let (mut ours, old) = (Replica::new(1), Replica::new(2));
    ours.project.rename("Sun", &mut ours.stamps).unwrap();
    ours.project.merge(old.records());
    assert_eq!(ours.project.name(), "Sun");
}

/// Three replicas, after a series of edits and of merges between them.
fn replicas() -> impl Strategy<Value = [Records; 3]> {
    prop::collection::vec((0..3usize, 0..25u8, 0..60usize), 0..40).prop_map(|actions| {
        let mut replicas = [1, 2, 3].map(Replica::new);
        for (who, action, choice) in actions {
            let other = replicas[choice % 3].records();
            act(&mut replicas[who], action, choice, other);
        }
        replicas.map(|replica| replica.records())
    })
}

/// An edit that is refused, or that finds nothing left to act on, does nothing.
fn act(replica: &mut Replica, action: u8, choice: usize, other: Records) -> Option<()> {
    let Replica {
        project, stamps, ..
    } = replica;
    let name = format!("Name {}", choice % 4);
    let text = project.texts().id_at(choice % 2);
    let annotator = project.annotators().id_at(0);
    let topics: Vec<_> = project
        .codebook()
        .in_layer(Layer::Topics)
        .map(|(id, _)| id)
        .collect();
    match action {
        0 => drop(project.rename(&name, stamps)),
        1 => drop(project.add_texts(vec![Text::new(name)], stamps)),
        2 => drop(project.remove_text(text?)),
        3 => drop(project.add_annotator(Annotator::new(&name), stamps)),
        4 => drop(project.revise_annotator(annotator?, Annotator::new(&name), stamps)),
        5 => drop(project.remove_annotator(project.annotators().id_at(choice % 4)?)),
        6 | 7 => drop(project.add_label(Label::new(Layer::Topics, &name), stamps)),
        8 => drop(project.remove_label(*topics.first()?, topics.get(choice % 3).copied())),
        9..=11 => project.merge(other),
        12 => drop(project.withdraw_respondent(text?)),
        13 => {
            let (note, unsure) = (name, choice < 30);
            drop(project.set_remark(text?, annotator?, Remark { note, unsure }, stamps));
        }
        14 => {
            let assignment = [Assignment::Round(1), Assignment::TakenBack][choice / 30];
            let change = project.assigning([(text?, annotator?)], assignment, stamps);
            project.merge(change.ok()?);
        }
        15 | 16 => {
            let key = CellKey::agreed(text?, Layer::Topics);
            drop(project.annotate(key, Answer::Labels(topics), stamps));
        }
        17 => drop(project.switch_layer(Layer::ALL[choice % 5], choice < 15, stamps)),
        18..=20 => {
            let revise = |label: &mut Label| {
                label.parent = topics.get(choice % 3).copied();
                label.retired = choice < 12;
            };
            drop(project.revise_label(*topics.get(choice % 2)?, revise, stamps));
        }
        _ => {
            let key = CellKey {
                text: text?,
                annotator: annotator?,
                layer: Layer::Topics,
            };
            let answer = [Answer::Skipped, Answer::NoneApplies, Answer::Labels(topics)];
            drop(project.annotate(key, answer[choice % 3].clone(), stamps));
        }
    }
    Some(())
}

fn merged(first: &Records, second: &Records) -> Records {
    let mut result = first.clone();
    result.merge(second.clone());
    result
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn merging_is_commutative_associative_and_idempotent([a, b, c] in replicas()) {
        let both = merged(&a, &b);
        prop_assert!(both == merged(&b, &a));
        prop_assert!(merged(&both, &c) == merged(&a, &merged(&b, &c)));
        prop_assert!(merged(&both, &b) == both);
    }

    #[test]
    fn a_merged_project_is_sound_and_survives_being_stored_in_chunks([a, b, _] in replicas()) {
        let mut replica = Replica::new(4);
        replica.project.merge(merged(&a, &b));
        prop_assert_eq!(replica.project.check(), Ok(()));

        let (shared, chunks) = replica.records().split(|text| text.0 % 3);
        let mut restored = Records::default();
        for piece in chunks.into_values().chain([shared]) {
            restored.merge(serde_json::from_str(&serde_json::to_string(&piece)?)?);
        }
        prop_assert!(restored == replica.records());
    }

    #[test]
    fn a_project_copied_in_parts_while_it_is_edited_arrives_whole(
        [a, b, _] in replicas(),
        size in 1..4usize,
    ) {
        let (mut copy, ranges) = a.outline(size);
        let edited = merged(&a, &b);
        for (place, ids) in ranges.iter().enumerate() {
            copy.merge([&a, &edited][place.min(1)].within(ids));
        }
        prop_assert!(merged(&copy, &b) == edited);
    }

    #[test]
    fn progress_and_conflicts_follow_the_answers_through_any_merges(copies in replicas()) {
        let mut project = Replica::new(4).project;
        for piece in copies.into_iter().flat_map(|copy| {
            let (shared, chunks) = copy.split(|text| text.0 % 3);
            [shared].into_iter().chain(chunks.into_values())
        }) {
            project.merge(piece);
            let mut conflicts = Vec::new();
            for (key, _) in project.records().cells() {
                let status = match project.answer(key) {
                    None => Status::Conflict,
                    Some(Answer::NotSeen) => Status::NotSeen,
                    Some(Answer::Skipped) => Status::Skipped,
                    Some(_) => Status::Labelled,
                };
                prop_assert_eq!(project.status(key), status);
                let counts = status == Status::Conflict && project.uses_layer(key.layer);
                conflicts.extend(counts.then_some(key));
            }
            let mut counted = project.conflicts();
            counted.sort();
            prop_assert_eq!(counted, conflicts);
            let afresh = Project::from_records(project.id(), project.records().clone());
            for person in project.annotators().ids() {
                prop_assert_eq!(project.progress(person), afresh.progress(person));
            }
        }
    }
}

#[test]
fn the_choice_of_embedder_outlasts_a_stale_copy_and_a_later_rename() {
    let (mut ours, mut theirs) = (Replica::new(1), Replica::new(2));
    assert!(!ours.json().contains("embedder") && ours.project.embedder().is_english());
    (ours.project).choose_embedder(EmbedderChoice::Multilingual, &mut ours.stamps);
    theirs.project.rename("Sun", &mut theirs.stamps).unwrap();

    ours.project.merge(theirs.records());
    theirs
        .project
        .merge(serde_json::from_str(&ours.json()).unwrap());
    for Replica { project, .. } in [ours, theirs] {
        assert_eq!(
            (project.name(), project.embedder()),
            ("Sun", EmbedderChoice::Multilingual)
        );
    }
}
