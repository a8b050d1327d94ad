use seat_core::{
    Annotator, Answer, EditError, Flaw, History, Layer, Premise, Progress, Span, Status, Text,
};

use crate::Replica;

#[test]
fn not_seen_skipped_and_none_are_three_states() {
    let mut replica = Replica::new(1);
    replica.answer(Layer::Emotions, Answer::Skipped);
    replica.answer(Layer::Values, Answer::NoneApplies);
    let keys = [Layer::Topics, Layer::Emotions, Layer::Values].map(|layer| replica.key(layer));
    let project = &replica.project;
    assert_eq!(
        keys.map(|key| project.status(key)),
        [Status::NotSeen, Status::Skipped, Status::Labelled]
    );
    assert_eq!(
        keys.map(|key| project.labels(key)),
        [None, None, Some(Vec::new())]
    );
}

#[test]
fn values_at_either_level_roll_up_to_categories() {
    let mut replica = Replica::new(1);
    replica.answer(
        Layer::Values,
        replica.values(&["Be just", "Hedonism", "Have equality"]),
    );
    let categories = replica
        .project
        .categories(replica.key(Layer::Values))
        .map(Answer::Labels);
    assert_eq!(
        categories,
        Some(replica.values(&["Hedonism", "Universalism: concern"]))
    );
}

#[test]
fn a_sentiment_replaces_the_last_and_unticking_is_not_none() {
    let replica = Replica::new(1);
    let [neutral, glad] =
        ["Neutral", "Very positive"].map(|name| replica.label(Layer::Sentiment, name));
    let answer = Answer::Labels(vec![neutral]).with_label_toggled(glad, Layer::Sentiment);
    assert_eq!(answer, Answer::Labels(vec![glad]));
    assert_eq!(
        answer.with_label_toggled(glad, Layer::Sentiment),
        Answer::NotSeen
    );
}

#[test]
fn an_answer_that_does_not_fit_changes_nothing() {
    let mut replica = Replica::new(1);
    let (before, just) = (replica.records(), replica.label(Layer::Values, "Be just"));
    let span = Span { start: 3, end: 99 };
    for (layer, answer, flaw) in [
        (
            Layer::Emotions,
            Answer::Labels(vec![just]),
            Flaw::UnknownLabel(just, Layer::Emotions),
        ),
        (
            Layer::Arguments,
            Answer::Labels(vec![just]),
            Flaw::WrongKindForLayer,
        ),
        (
            Layer::Arguments,
            Answer::Premises(vec![Premise::Span(span)]),
            Flaw::SpanOutsideText(span),
        ),
        (Layer::Values, Answer::Labels(Vec::new()), Flaw::Empty),
    ] {
        let outcome = replica
            .project
            .annotate(replica.key(layer), answer, &mut replica.stamps);
        assert_eq!(outcome, Err(flaw.into()));
    }
    assert_eq!(replica.records(), before);
}

#[test]
fn a_name_in_other_case_is_not_a_second_annotator() {
    let Replica {
        mut project,
        mut stamps,
        annotator,
        ..
    } = Replica::new(1);
    let outcome = project.add_annotator(Annotator::new(" coder "), &mut stamps);
    assert_eq!(outcome, Err(EditError::NameTaken("Coder".into())));

    project
        .revise_annotator(annotator, Annotator::new("Lead"), &mut stamps)
        .unwrap();
    let (newcomer, _) = project
        .add_annotator(Annotator::new("Coder"), &mut stamps)
        .unwrap();
    assert_ne!(newcomer, annotator);
}

#[test]
fn an_accent_typed_in_either_way_is_the_same_name() {
    let Replica {
        mut project,
        mut stamps,
        ..
    } = Replica::new(1);
    let (id, _) = project
        .add_annotator(Annotator::new("Caf\u{e9} team"), &mut stamps)
        .unwrap();
    assert_eq!(project.find_annotator("CAFE\u{301}\u{a0}team"), Some(id));
}

#[test]
fn the_same_words_twice_are_two_texts_in_the_order_given() {
    let Replica {
        mut project,
        mut stamps,
        ..
    } = Replica::new(1);
    let (ids, _) = project
        .add_texts(vec![Text::new("geen"); 2], &mut stamps)
        .unwrap();
    assert_eq!(project.texts().ids().skip(2).collect::<Vec<_>>(), ids);
    assert_eq!(project.texts().index_of(ids[1]), Some(3));
}

#[test]
fn answers_follow_a_label_through_a_rename_a_merge_and_a_removal() {
    let mut replica = Replica::new(1);
    let [just, equality] =
        ["Be just", "Have equality"].map(|name| replica.label(Layer::Values, name));
    let key = replica.key(Layer::Values);
    replica.answer(Layer::Values, Answer::Labels(vec![just, equality]));

    replica
        .project
        .revise_label(
            just,
            |label| label.name = "Be fair".into(),
            &mut replica.stamps,
        )
        .unwrap();
    assert_eq!(replica.label(Layer::Values, "Be fair"), just);
    replica.project.remove_label(equality, Some(just)).unwrap();
    assert_eq!(replica.project.labels(key), Some(vec![just]));
    replica.project.remove_label(just, None).unwrap();
    assert_eq!(replica.project.status(key), Status::NotSeen);
}

#[test]
fn a_text_is_finished_when_every_layer_is_answered_or_skipped() {
    let mut replica = Replica::new(1);
    let (annotator, [first, second]) = (replica.annotator, [replica.texts[0], replica.texts[1]]);
    for layer in Layer::ALL {
        assert_eq!(
            replica.project.next_unfinished(annotator, Some(second)),
            Some(first)
        );
        replica.answer(layer, Answer::Skipped);
    }
    assert_eq!(
        replica.project.progress(annotator),
        Progress {
            finished: 1,
            total: 2
        }
    );
    assert_eq!(
        replica.project.next_unfinished(annotator, Some(second)),
        Some(second)
    );
}

#[test]
fn progress_and_conflicts_follow_each_later_change() {
    let (mut ours, mut theirs) = (Replica::new(1), Replica::new(2));
    let counts = |replica: &Replica| {
        let project = &replica.project;
        (
            project.progress(replica.annotator).finished,
            project.conflicts().len(),
        )
    };
    for layer in Layer::ALL {
        ours.answer(layer, Answer::NoneApplies);
    }
    assert_eq!(counts(&ours), (1, 0));
    ours.project
        .merge(theirs.answer(Layer::Topics, Answer::Skipped));
    assert_eq!(counts(&ours), (0, 1));
    ours.answer(Layer::Topics, Answer::Skipped);
    assert_eq!(counts(&ours), (1, 0));
    ours.project.remove_text(ours.texts[0]);
    assert_eq!(counts(&ours), (0, 0));
}

#[test]
fn undo_is_a_revision_that_reaches_other_copies() {
    let (mut ours, mut theirs) = (Replica::new(1), Replica::new(2));
    let (mut history, key) = (History::default(), ours.key(Layer::Values));
    let skipped = Answer::Skipped.into();
    let edit = history
        .annotate(&mut ours.project, &[key], &skipped, &mut ours.stamps)
        .unwrap();
    theirs.project.merge(edit);

    let (place, undone) = history.undo(&mut ours.project, &mut ours.stamps).unwrap();
    theirs.project.merge(undone);
    assert_eq!(
        (place, theirs.project.status(key)),
        (Some(key), Status::NotSeen)
    );
    assert!(!history.can_undo());
}

#[test]
fn undo_does_not_overwrite_a_later_answer_from_elsewhere() {
    let mut replica = Replica::new(1);
    let (mut history, key) = (History::default(), replica.key(Layer::Values));
    history
        .annotate(
            &mut replica.project,
            &[key],
            &Answer::Skipped.into(),
            &mut replica.stamps,
        )
        .unwrap();
    replica.answer(Layer::Values, Answer::NoneApplies);

    let outcome = history.undo(&mut replica.project, &mut replica.stamps);
    assert_eq!(outcome, Err(EditError::ChangedElsewhere));
    assert_eq!(replica.project.answer(key), Some(Answer::NoneApplies));
}
