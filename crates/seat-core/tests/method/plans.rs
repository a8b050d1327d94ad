use std::collections::HashSet;

use seat_core::study::{Design, DesignError, ModelRecord, Plan, Record};
use seat_core::{Annotator, Answer, CellKey, Layer, Level, Project, Stamps, Text, Timestamp};

/// Two people gave seven texts a fine value, except that the second left out the first text.
fn project(seed: u64) -> Project {
    let stamps = &mut Stamps::new(seed, Timestamp(0));
    let mut project = Project::new("Wind", stamps).expect("a name");
    let texts = (0..7).map(|number| Text::new(format!("Answer {number}.")));
    project
        .add_texts(texts.collect(), stamps)
        .expect("few texts");
    for (person, name) in ["First", "Second"].into_iter().enumerate() {
        (project.add_annotator(Annotator::new(name), stamps)).expect("a name");
        for row in person..7 {
            label(&mut project, [person, row], "Be curious", stamps);
        }
    }
    project
}

fn label(project: &mut Project, [person, row]: [usize; 2], value: &str, stamps: &mut Stamps) {
    let key = CellKey {
        text: project.texts().id_at(row).expect("a row"),
        annotator: project.annotators().id_at(person).expect("a person"),
        layer: Layer::Values,
    };
    let answer = Answer::Labels(Vec::from_iter(
        project.codebook().find(Layer::Values, value),
    ));
    (project.annotate(key, answer, stamps)).expect("a value");
}

fn design(project: &Project) -> Design {
    Design::published(project.annotators().ids().collect())
}

#[test]
fn shards_divide_the_trials_evenly_and_keep_a_prompt_together() {
    let project = project(1);
    let plan = Plan::new(&project, design(&project)).unwrap();
    assert_eq!(plan.trials().len(), 13 * 21);
    for count in [1, 3, 7, 21, 200] {
        let shard = |number| plan.shard(format!("{number}/{count}").parse().unwrap());
        let shards = Vec::from_iter((1..=count).map(shard));
        assert_eq!(shards.concat().len(), 13 * 21);
        assert_eq!(
            HashSet::<_>::from_iter(shards.concat()),
            HashSet::from_iter(plan.trials())
        );
        let groups = shards.iter().map(|shard| {
            HashSet::<_>::from_iter(shard.iter().map(|key| (key.text, key.setting))).len()
        });
        assert_eq!(groups.clone().sum::<usize>(), 7 * 21);
        assert_eq!(groups.max(), Some((7 * 21_usize).div_ceil(count)));
    }
    assert_eq!(plan.workload(&plan.trials()).prompts, 13 * 20 + 7);
}

#[test]
fn a_record_is_stale_once_its_peoples_labels_change() {
    let mut project = project(1);
    let mut design = design(&project);
    design.annotators.truncate(1);
    let model = ModelRecord {
        name: "model".into(),
        sha256: "a".into(),
        quantization: "Q8_0".into(),
        embedder: Default::default(),
        embedder_sha256: "b".into(),
    };
    let record = Record::new(&Plan::new(&project, design).unwrap(), model);
    assert!(!record.is_stale(&self::project(2)), "ids play no part");

    let stamps = &mut Stamps::new(3, Timestamp(1));
    label(&mut project, [1, 3], "Tradition", stamps);
    project
        .add_texts(vec![Text::new("Unread.")], stamps)
        .unwrap();
    assert!(!record.is_stale(&project));
    label(&mut project, [0, 3], "Tradition", stamps);
    assert!(record.is_stale(&project));
}

#[test]
fn a_bare_category_is_not_predicted_at_the_fine_level() {
    let mut project = project(1);
    label(
        &mut project,
        [0, 0],
        "Tradition",
        &mut Stamps::new(3, Timestamp(1)),
    );
    let fine = Design {
        level: Level::Fine,
        text_limit: Some(2),
        ..design(&project)
    };
    let plan = Plan::new(&project, fine.clone()).unwrap();
    assert_eq!((plan.labels().len(), plan.trials().len()), (54, 2 * 2 * 21));
    let task = plan.task(plan.trials()[0]).unwrap();
    let target = &task.texts[task.targets[0]];
    assert_eq!(
        (&*target.text, &target.values),
        ("Answer 1.", &crate::names(&["Be curious"]))
    );

    let nobody = fine.with_annotators(vec![7.into()]);
    assert_eq!(
        Plan::new(&project, nobody).err(),
        Some(DesignError::AnnotatorGone)
    );
}
