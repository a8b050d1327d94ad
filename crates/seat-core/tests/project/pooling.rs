use proptest::prelude::*;
use seat_core::{
    Annotator, AnnotatorId, Answer, CellKey, Label, Layer, Project, Remark, Stamps, Timestamp,
    pooling::{Counts, Decisions, Pooling, pool},
};

use crate::{
    rounds::{hand_out, round, survey},
    seeded,
};

/// The researcher's project, with six texts that both coders were given.
fn handed_out() -> (Project, Stamps) {
    let (mut project, mut stamps) = survey(1, 6, 2);
    let pilot = round(&project, 6, 100, 2);
    hand_out(&mut project, &pilot, &mut stamps);
    (project, stamps)
}

/// A copy on someone's own machine.
#[derive(Debug)]
struct Coder {
    copy: Project,
    id: AnnotatorId,
    stamps: Stamps,
}

impl Coder {
    fn given(project: &Project, index: usize, seed: u64) -> Self {
        let id = project.annotators().id_at(index).expect("a coder");
        let (copy, stamps) = (
            project.share_of(id, &[]),
            Stamps::new(seed, Timestamp(seed)),
        );
        Self { copy, id, stamps }
    }

    fn joining(project: &Project, name: &str, seed: u64) -> Self {
        let (mut copy, mut stamps) = (project.clone(), Stamps::new(seed, Timestamp(seed)));
        let (id, _) = (copy.add_annotator(Annotator::new(name), &mut stamps)).expect("a new name");
        Self { copy, id, stamps }
    }

    /// Returns the file as it then is.
    fn answer(&mut self, text: usize, answer: Answer) -> Project {
        let key = topics(&self.copy, text, self.id);
        (self.copy.annotate(key, answer, &mut self.stamps)).expect("a fitting answer");
        self.copy.clone()
    }

    fn topic(&mut self, name: &str) -> Answer {
        let known = self.copy.codebook().find(Layer::Topics, name);
        Answer::Labels(vec![known.unwrap_or_else(|| {
            let label = Label::new(Layer::Topics, name);
            (self.copy.add_label(label, &mut self.stamps))
                .expect("new")
                .0
        })])
    }
}

fn topics(project: &Project, text: usize, annotator: AnnotatorId) -> CellKey {
    CellKey {
        text: project.texts().id_at(text).expect("a text"),
        annotator,
        layer: Layer::Topics,
    }
}

/// Applies the pooling as the page does, in pieces.
fn take_in(project: &mut Project, files: &[Project], decisions: &Decisions) -> Pooling {
    let pooling = pool(project, files.to_vec(), decisions).expect("sound files");
    for piece in pooling.change.clone().into_pieces() {
        project.merge(piece);
        assert_eq!(project.check(), Ok(()));
    }
    pooling
}

fn plainly(project: &mut Project, files: &[Project]) -> Pooling {
    take_in(project, files, &Decisions::new())
}

fn names(project: &Project) -> Vec<&str> {
    Vec::from_iter(project.annotators().iter().map(|(_, one)| &*one.name))
}

#[test]
fn the_account_tells_new_from_changed_known_outdated_and_conflicting() {
    let (mut project, _) = handed_out();
    let (mut coder, mut laptop) = (Coder::given(&project, 0, 2), Coder::given(&project, 0, 3));
    coder.answer(0, Answer::Skipped);
    let older = coder.answer(1, Answer::Skipped);
    plainly(
        &mut project,
        &[older.clone(), laptop.answer(2, Answer::Skipped)],
    );

    coder.answer(1, Answer::NoneApplies);
    coder.answer(2, Answer::NoneApplies);
    let newer = coder.answer(3, Answer::NoneApplies);
    let pooling = plainly(&mut project, &[older, newer.clone(), newer]);
    let counts = |index: usize| {
        let Counts {
            new,
            changed,
            conflicts,
            known,
            outdated,
            ..
        } = pooling.copies[index].people[0].1;
        [new, changed, conflicts, known, outdated]
    };
    assert_eq!(
        [0, 1, 2].map(counts),
        [[0, 0, 0, 1, 1], [1, 1, 1, 1, 0], [0, 0, 0, 4, 0]]
    );
    assert_eq!(pooling.changes.conflicts, 1);
    assert_eq!(project.conflicts(), [topics(&project, 2, coder.id)]);
}

#[test]
fn an_older_codebook_gives_way_to_the_revised_one() {
    let (mut project, mut stamps) = handed_out();
    let [price, cost, noise] = ["Price", "Cost", "Noise"].map(|name| {
        (project.add_label(Label::new(Layer::Topics, name), &mut stamps))
            .unwrap()
            .0
    });
    let mut coder = Coder::given(&project, 0, 2);
    project.remove_label(price, Some(cost)).unwrap();
    project.remove_label(noise, None).unwrap();
    (project.revise_label(cost, |label| label.name = "Money".into(), &mut stamps)).unwrap();
    for (text, name) in ["Price", "money", "Noise"].into_iter().enumerate() {
        let topic = coder.topic(name);
        coder.answer(text, topic);
    }

    let account = plainly(&mut project, &[coder.copy]).copies.remove(0);
    assert!(account.has_older_codebook && account.with_removed_labels == 1);
    let labels = [0, 1, 2].map(|text| project.labels(topics(&project, text, coder.id)));
    assert_eq!(labels, [Some(vec![cost]), Some(vec![cost]), None]);
    assert_eq!(project.codebook().in_layer(Layer::Topics).count(), 1);
}

#[test]
fn names_that_differ_in_case_are_asked_about_once() {
    for (is_same, expected) in [(true, &["anna"][..]), (false, &["Anna", "anna (2)"])] {
        let (mut project, _) = handed_out();
        let mut first = Coder::joining(&project, "Anna", 2);
        let mut second = Coder::joining(&project, "anna", 3);
        assert!(
            plainly(&mut project, &[first.answer(0, Answer::Skipped)])
                .namesakes
                .is_empty()
        );

        let file = [second.answer(0, Answer::NoneApplies)];
        let asked = plainly(&mut project.clone(), &file).namesakes.remove(0);
        assert_eq!(
            (&*asked.ours, &*asked.theirs, asked.is_same),
            ("Anna", "anna", None)
        );
        take_in(&mut project, &file, &[(asked.key, is_same)].into());
        assert_eq!(names(&project)[2..], *expected);
        assert_eq!(project.conflicts().len(), usize::from(is_same));

        let later = [second.answer(1, Answer::Skipped), first.copy];
        assert!(plainly(&mut project, &later).namesakes.is_empty());
        let second = project
            .find_annotator(expected[expected.len() - 1])
            .unwrap();
        assert_eq!(
            project.answer(topics(&project, 1, second)),
            Some(Answer::Skipped)
        );
    }
}

#[test]
fn a_name_given_by_renaming_does_not_silently_become_two_coders() {
    let (mut project, mut stamps) = handed_out();
    let mut coder = Coder::joining(&project, "bo", 2);
    let ours = project.annotators().id_at(0).unwrap();
    (project.revise_annotator(ours, Annotator::new("Bo"), &mut stamps)).unwrap();
    let pooling = plainly(&mut project, &[coder.answer(0, Answer::Skipped)]);
    assert_eq!(
        (pooling.namesakes.len(), names(&project)),
        (1, vec!["Bo", "Coder 1"])
    );

    // Their own copy learns of it from the researcher's, and keeps what it has not yet sent.
    coder.answer(1, Answer::NoneApplies);
    let theirs = coder.copy.clone();
    plainly(&mut coder.copy, std::slice::from_ref(&project));
    assert!(plainly(&mut project, &[theirs]).namesakes.is_empty());
    assert!(project == coder.copy);
    assert_eq!(
        project.answer(topics(&project, 1, ours)),
        Some(Answer::NoneApplies)
    );
}

#[test]
fn what_a_coder_adds_later_under_a_name_in_use_keeps_the_researchers_wording() {
    let (mut project, mut stamps) = handed_out();
    let mut coder = Coder::given(&project, 0, 9);
    let cost = Label {
        definition: "What people pay.".into(),
        ..Label::new(Layer::Topics, "Cost")
    };
    let (id, _) = project.add_label(cost.clone(), &mut stamps).unwrap();
    let namesake = Annotator::new("coder 1");
    (coder.copy.add_annotator(namesake, &mut coder.stamps)).unwrap();
    let answer = coder.topic("cost");
    plainly(&mut project, &[coder.answer(0, answer)]);
    assert_eq!(project.codebook().get(id), Some(&cost));
    assert_eq!(project.label_uses()[&id], 1);
    assert_eq!(names(&project), ["Coder 0", "Coder 1"]);
}

#[test]
fn work_on_a_withdrawn_respondent_is_left_out_and_counted() {
    let (mut project, _) = handed_out();
    let mut coder = Coder::given(&project, 0, 2);
    let file = coder.answer(0, Answer::Skipped);
    project.withdraw_respondent(project.texts().id_at(0).unwrap());
    let pooling = plainly(&mut project, &[file]);
    assert!(pooling.change.is_empty() && pooling.copies[0].left_out == 1);

    let pooling = plainly(&mut coder.copy, &[project.share_of(coder.id, &[])]);
    assert_eq!(
        (
            pooling.changes.texts.removed.len(),
            coder.copy.texts().len()
        ),
        (1, 5)
    );
}

/// The researcher's project, and files saved along the way by two coders on three machines.
fn pile() -> impl Strategy<Value = (Project, Vec<Project>)> {
    prop::collection::vec((0..3usize, 0..6usize, 0..8u8), 1..14).prop_map(|actions| {
        let (mut project, mut stamps) = handed_out();
        let mut coders =
            [(0, 2), (1, 3), (0, 4)].map(|(who, seed)| Coder::given(&project, who, seed));
        let mut files = Vec::new();
        for (who, text, action) in actions {
            let coder = &mut coders[who];
            let id = coder.copy.texts().id_at(text).expect("six texts");
            let name = format!("Topic {}", text % 2);
            match action {
                0 => drop(project.withdraw_respondent(id)),
                1 => drop(project.add_label(Label::new(Layer::Topics, &name), &mut stamps)),
                2 => {
                    let (note, unsure) = (name, true);
                    let remark = Remark { note, unsure };
                    drop(
                        coder
                            .copy
                            .set_remark(id, coder.id, remark, &mut coder.stamps),
                    );
                }
                3 => drop(coder.answer(text, Answer::NoneApplies)),
                _ => {
                    let topic = coder.topic(&name);
                    coder.answer(text % 3, topic);
                }
            }
            files.push(coder.copy.clone());
        }
        (project, files)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, ..seeded() })]

    #[test]
    fn any_order_batching_and_repetition_gives_the_plain_merge(
        (project, files) in pile(),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 0..8),
        batch in 1..6usize,
    ) {
        let mut merged = project.clone();
        files.iter().for_each(|file| merged.merge(file.records().clone()));

        let mut mixed = Vec::from_iter(picks.iter().map(|pick| pick.get(&files).clone()));
        mixed.extend(files.iter().rev().cloned());
        let mut pooled = project;
        for files in mixed.chunks(batch) {
            prop_assert!(plainly(&mut pooled, files).namesakes.is_empty());
        }
        prop_assert!(pooled == merged);
        prop_assert!(plainly(&mut pooled, &files).change.is_empty());
    }

    #[test]
    fn namesakes_are_sorted_out_alike_in_any_order(
        order in Just(vec![0, 1, 2, 3, 0, 3]).prop_shuffle(),
        is_same in any::<bool>(),
    ) {
        let (project, _) = handed_out();
        let mut files = Vec::new();
        for (name, seed) in [("Anna", 2), ("anna", 3)] {
            let mut coder = Coder::joining(&project, name, seed);
            files.extend([0, 1].map(|text| coder.answer(text, Answer::Skipped)));
        }
        let asked = plainly(&mut project.clone(), &files).namesakes;
        let decisions = asked.iter().map(|namesake| (namesake.key, is_same)).collect();
        let (mut expected, mut pooled) = (project.clone(), project);
        take_in(&mut expected, &files, &decisions);
        let shuffled = Vec::from_iter(order.into_iter().map(|index| files[index].clone()));
        take_in(&mut pooled, &shuffled, &decisions);
        prop_assert!(pooled == expected);
        prop_assert_eq!(names(&pooled).len(), if is_same { 3 } else { 4 });
        prop_assert!(plainly(&mut pooled, &files).change.is_empty());
    }
}
