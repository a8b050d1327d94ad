use seat_core::{
    Answer, Codebook, EditError, Label, LabelId, Layer, Level, Records, Stamps, Timestamp,
    method::{Setting, Task},
};

use crate::Replica;

fn paper() -> Codebook {
    Codebook::paper(&mut Stamps::new(1, Timestamp(0)))
}

fn found(layer: Layer, query: &str) -> Vec<String> {
    let codebook = paper();
    let ids = codebook.search(layer, query);
    ids.into_iter()
        .filter_map(|id| Some(codebook.get(id)?.name.clone()))
        .collect()
}

#[test]
fn has_the_papers_labels_each_with_a_definition() {
    let codebook = paper();
    assert_eq!(
        Layer::ALL.map(|layer| codebook.in_layer(layer).count()),
        [5, 27, 0, 0, 74]
    );
    assert_eq!(
        Layer::ALL.map(|layer| codebook.categories(layer).count()),
        [5, 27, 0, 0, 20]
    );
    assert!(
        codebook
            .iter()
            .all(|(_, label)| label.definition.ends_with('.'))
    );
}

#[test]
fn label_ids_are_the_same_in_every_project_and_version() {
    assert_eq!(
        paper().find(Layer::Values, " be  LOGICAL"),
        Some(LabelId(0xde56_46f9_b80e_8baf))
    );
}

#[test]
fn search_puts_names_before_definitions_and_whole_words_before_parts() {
    assert_eq!(
        found(Layer::Emotions, "Approval"),
        ["approval", "disapproval"]
    );
    assert_eq!(found(Layer::Emotions, "anger"), ["anger", "annoyance"]);
    assert_eq!(
        found(Layer::Values, "env prot"),
        ["Be protecting the environment"]
    );
    assert_eq!(
        found(Layer::Values, "pollution"),
        ["Be protecting the environment"]
    );
    assert_eq!(found(Layer::Values, "").len(), 74);
    assert!(found(Layer::Values, "zzz").is_empty());
}

impl Replica {
    fn revise(
        &mut self,
        name: &str,
        revise: impl FnOnce(&mut Label),
    ) -> Result<Records, EditError> {
        let id = self.label(Layer::Values, name);
        self.project.revise_label(id, revise, &mut self.stamps)
    }

    fn switch(&mut self, layer: Layer, is_on: bool) -> Result<Records, EditError> {
        self.project.switch_layer(layer, is_on, &mut self.stamps)
    }

    fn task(&self) -> Task {
        Task::for_annotator(&self.project, self.annotator, Setting::ZERO_SHOT)
    }
}

#[test]
fn a_layer_that_is_off_is_not_missed_or_prompted_with_and_keeps_its_answers() {
    let mut replica = Replica::new(1);
    replica.answer(Layer::Emotions, Answer::NoneApplies);
    replica.answer(Layer::Topics, Answer::Skipped);
    assert_eq!(replica.project.progress(replica.annotator).finished, 0);
    for layer in [
        Layer::Sentiment,
        Layer::Emotions,
        Layer::Arguments,
        Layer::Values,
    ] {
        replica.switch(layer, false).unwrap();
    }
    assert_eq!(
        replica.switch(Layer::Topics, false),
        Err(EditError::LastLayer)
    );
    assert_eq!(replica.project.progress(replica.annotator).finished, 1);
    assert_eq!(replica.task().texts[0].emotions, None);

    replica.switch(Layer::Emotions, true).unwrap();
    assert_eq!(replica.task().texts[0].emotions, Some(Vec::new()));
}

#[test]
fn two_copies_cannot_leave_a_project_without_layers() {
    let (mut ours, mut theirs) = (Replica::new(1), Replica::new(2));
    for &layer in &Layer::ALL[..4] {
        ours.switch(layer, false).unwrap();
    }
    ours.project
        .merge(theirs.switch(Layer::Values, false).unwrap());
    assert!(ours.project.layers().eq([Layer::Values]));
    ours.switch(Layer::Topics, true).unwrap();
    assert!(ours.project.layers().eq([Layer::Topics, Layer::Values]));
}

#[test]
fn answers_given_with_an_older_codebook_follow_renames_merges_and_retirements() {
    let (mut ours, mut old) = (Replica::new(1), Replica::new(2));
    let given = old.values(&["Face", "Be just", "Have equality", "Have pleasure"]);
    old.answer(Layer::Values, given);
    let [just, equality] = ["Be just", "Have equality"].map(|name| ours.label(Layer::Values, name));
    ours.project.remove_label(equality, Some(just)).unwrap();
    ours.revise("Face", |label| label.name = "Image".into())
        .unwrap();
    ours.revise("Hedonism", |label| label.retired = true)
        .unwrap();

    ours.project.merge(old.records());
    let expected = ours.values(&["Image", "Be just", "Have pleasure"]);
    assert_eq!(ours.project.answer(ours.key(Layer::Values)), Some(expected));
    assert_eq!(ours.project.label_uses()[&just], 1);
    let task = ours.task();
    assert_eq!(task.labels.len(), 19);
    let prompted = ["Image", "Universalism: concern"].map(String::from);
    assert_eq!(task.texts[0].values, Some(prompted.into()));
}

#[test]
fn a_category_whose_members_are_all_retired_is_offered_at_the_fine_level() {
    let mut replica = Replica::new(1);
    replica
        .revise("Have pleasure", |label| label.retired = true)
        .unwrap();
    let offered = replica
        .project
        .codebook()
        .offered(Layer::Values, Level::Fine);
    let has = |name| offered.iter().any(|(_, label)| label.name == name);
    assert!(has("Hedonism") && !has("Have pleasure"));
}

#[test]
fn labels_put_under_each_other_in_two_copies_still_pool() {
    let (mut ours, mut theirs) = (Replica::new(1), Replica::new(2));
    let [face, hedonism] = ["Face", "Hedonism"].map(|name| ours.label(Layer::Values, name));
    ours.revise("Face", |label| label.parent = Some(hedonism))
        .unwrap();
    let under_face = |label: &mut Label| label.parent = Some(face);
    assert_eq!(
        ours.revise("Hedonism", under_face),
        Err(EditError::UnderItself)
    );

    ours.project
        .merge(theirs.revise("Hedonism", under_face).unwrap());
    assert_eq!(ours.project.check(), Ok(()));
    let codebook = ours.project.codebook();
    assert_eq!(
        [face, hedonism].map(|id| codebook.category_of(id)),
        [face.min(hedonism); 2]
    );
    assert_eq!(codebook.categories(Layer::Values).count(), 19);
}
