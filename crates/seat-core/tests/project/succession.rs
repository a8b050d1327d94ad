//! Labels that several copies merge, each in its own way.

use proptest::prelude::*;
use seat_core::{
    Answer, Label, Layer, Project,
    pooling::{Decisions, pool},
};

use crate::{Replica, seeded};

const NAMES: [&str; 4] = ["Face", "Hedonism", "Tradition", "Humility"];

fn pooled(here: &Project, copies: &[&Project]) -> Project {
    let copies = copies.iter().map(|&copy| copy.clone()).collect();
    let pooling = pool(here, copies, &Decisions::new()).expect("sound copies");
    let mut project = here.clone();
    project.merge(pooling.change);
    project
}

#[test]
fn of_two_labels_merged_into_each_other_one_stays_and_can_be_edited() {
    let (mut ours, mut theirs) = (Replica::new(1), Replica::new(2));
    let [face, hedonism, tradition, _] = NAMES.map(|name| ours.label(Layer::Values, name));
    ours.answer(Layer::Values, Answer::Labels(vec![face, hedonism]));
    ours.project.remove_label(face, Some(hedonism)).unwrap();
    theirs.project.remove_label(hedonism, Some(face)).unwrap();
    assert!(!ours.json().contains("\"Face\""));

    let (key, left) = (ours.key(Layer::Values), face.min(hedonism));
    let mut project = pooled(&ours.project, &[&theirs.project]);
    assert_eq!(project.labels(key), Some(vec![left]));
    assert_eq!(project.codebook().categories(Layer::Values).count(), 19);

    let rename = |label: &mut Label| label.name = "Both".into();
    (project.revise_label(left, rename, &mut ours.stamps)).unwrap();
    assert_eq!(project.codebook().find(Layer::Values, "Both"), Some(left));
    project.remove_label(left, Some(tradition)).unwrap();
    let project = pooled(&project, &[&ours.project, &theirs.project]);
    assert_eq!(project.labels(key), Some(vec![tradition]));
    assert_eq!(project.codebook().categories(Layer::Values).count(), 18);
}

#[test]
fn a_merge_undoes_no_rename_of_its_heir_and_no_rename_undoes_a_merge() {
    let (mut ours, mut earlier) = (Replica::new(2), Replica::new(1));
    let [face, hedonism, ..] = NAMES.map(|name| ours.label(Layer::Values, name));
    for (id, name) in [(face, "Image"), (hedonism, "Fun")] {
        let rename = |label: &mut Label| label.name = name.into();
        (earlier
            .project
            .revise_label(id, rename, &mut earlier.stamps))
        .unwrap();
    }
    ours.project.remove_label(face, Some(hedonism)).unwrap();
    ours.project.merge(earlier.records());
    let found = ["Image", "Fun"].map(|name| ours.project.codebook().find(Layer::Values, name));
    assert_eq!(found, [None, Some(hedonism)]);
}

#[test]
fn two_copies_that_each_join_the_others_namesake_keep_one() {
    let (mut ours, mut theirs) = (Replica::new(1), Replica::new(2));
    for (replica, name) in [(&mut ours, "Cost"), (&mut theirs, "Price")] {
        let Replica {
            project, stamps, ..
        } = replica;
        let (id, _) = (project.add_label(Label::new(Layer::Topics, name), stamps)).unwrap();
        (project.revise_label(id, |label| label.name = "Money".into(), stamps)).unwrap();
    }
    let here = pooled(&ours.project, &[&theirs.project]);
    let there = pooled(&theirs.project, &[&ours.project]);
    let both = pooled(&here, &[&there]);
    assert_eq!(both.codebook().in_layer(Layer::Topics).count(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 256, ..seeded() })]

    #[test]
    fn no_merges_of_labels_lose_an_answer_in_any_order(
        actions in prop::collection::vec((0..3usize, 0..8u8, 0..4usize, 0..4usize), 0..20),
    ) {
        let mut replicas = [1, 2, 3].map(Replica::new);
        let ids = NAMES.map(|name| replicas[0].label(Layer::Values, name));
        for (step, (who, action, one, other)) in actions.into_iter().enumerate() {
            let theirs = replicas[other % 3].records();
            let Replica { project, stamps, .. } = &mut replicas[who];
            let rename = |label: &mut Label| label.name = format!("Name {step}");
            match action {
                0 => project.merge(theirs),
                1 => drop(project.revise_label(ids[one], rename, stamps)),
                _ => drop(project.remove_label(ids[one], Some(ids[other]))),
            }
        }
        let [a, b, c] = replicas.each_ref().map(|replica| &replica.project);
        let all = pooled(a, &[b, c]);
        prop_assert!(all == pooled(&pooled(c, &[a]), &[b, a]));
        prop_assert!(all == pooled(b, &[&pooled(c, &[b]), &pooled(a, &[c])]));
        prop_assert_eq!(all.check(), Ok(()));
        for id in ids {
            let mut coder = Replica::new(4);
            coder.answer(Layer::Values, Answer::Labels(vec![id]));
            let labels = pooled(&all, &[&coder.project]).labels(coder.key(Layer::Values));
            let held = labels.and_then(|labels| labels.first().copied());
            prop_assert!(held.is_some_and(|held| all.codebook().index_of(held).is_some()));
        }
    }
}
