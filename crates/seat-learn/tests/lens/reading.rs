//! Lens while the models are still reading.

use seat_core::{
    Layer,
    reading::{Passage, Reader, Reading, Vector},
};
use seat_learn::{Error, Focus, Inputs, Method, Query, Target, WhatIf};

use crate::{World, reading};

#[test]
fn minilm_is_enough_and_llama_joins_text_by_text() {
    let mut world = World::new(9);
    let (query, text) = (world.query(), world.texts[0]);
    let without_llama = Query {
        inputs: Inputs {
            llama: false,
            ..Inputs::ALL
        },
        ..query
    };
    let (with_both, with_minilm) = (
        world.predict(query, text),
        world.predict(without_llama, text),
    );
    assert!(with_both.guess.used_llama && !with_minilm.guess.used_llama);

    Reader::ALL
        .into_iter()
        .for_each(|reader| world.lens.forget_readings(reader));
    assert_eq!(world.lens.evaluation(&query).err(), Some(Error::Unread));
    assert!(
        world
            .lens
            .evaluation(&Query {
                method: Method::BaseRate,
                ..query
            })
            .is_ok()
    );
    world.read(&[Reader::MiniLm]);
    assert_eq!(world.predict(query, text), with_minilm);

    let focus = Focus {
        targets: vec![Target::Text(text)],
        ..Focus::everything(&world.project)
    };
    let unread = world.lens.unread(Reader::Llama, &focus);
    assert_eq!(unread[0].words(), "marsh marsh filler0");
    for passages in unread.chunks(7) {
        world.lens.add_readings(
            Reader::Llama,
            passages.iter().map(|one| reading(Reader::Llama, one)),
        );
        let guess = world.predict(query, text).guess;
        assert!(
            guess
                .probabilities
                .iter()
                .all(|chance| (0.0..1.0).contains(chance))
        );
    }
    assert_eq!(world.predict(query, text), with_both);
}

#[test]
fn a_typed_text_is_read_but_not_kept_and_neither_is_a_removed_one() {
    let mut world = World::new(3);
    let (query, typed) = (world.query(), Target::Typed("a parade".into()));
    assert_eq!(
        world.lens.prediction(&query, &typed, &WhatIf::new()),
        Err(Error::Unread)
    );
    let focus = Focus {
        targets: vec![typed.clone()],
        layers: vec![Layer::Values],
        ..Focus::default()
    };
    let unread = world.lens.unread(Reader::MiniLm, &focus);
    assert_eq!(unread, [Passage::Text("a parade".into())]);
    world
        .lens
        .add_readings(Reader::MiniLm, [reading(Reader::MiniLm, &unread[0])]);
    assert_eq!(
        world
            .lens
            .prediction(&query, &typed, &WhatIf::new())
            .unwrap()
            .guess
            .learned_from,
        3
    );

    let first = Passage::Text("marsh marsh filler0".into()).id();
    assert!(world.lens.passages_in_use(Reader::MiniLm).contains(&first));
    world.lens.merge(world.project.remove_text(world.texts[0]));
    let in_use = world.lens.passages_in_use(Reader::MiniLm);
    assert!(!in_use.contains(&first) && !in_use.contains(&unread[0].id()));
    assert_eq!(world.predict(query, world.texts[1]).guess.learned_from, 1);
}

#[test]
fn a_reading_of_another_length_is_passed_over() {
    let mut world = World::new(6);
    let passage = Passage::Text("marsh marsh filler0".into()).id();
    world.lens.add_readings(
        Reader::Llama,
        [Reading {
            passage,
            vector: Vector::new(&[1.0; 5]),
        }],
    );
    assert!(
        !world
            .predict(world.query(), world.texts[0])
            .guess
            .used_llama
    );
    assert!(
        world
            .predict(world.query(), world.texts[1])
            .guess
            .used_llama
    );
}

#[test]
fn a_reading_survives_json_and_a_damaged_one_is_refused() {
    let original = reading(Reader::Llama, &Passage::Text("marsh".into()));
    let json = serde_json::to_string(&original).unwrap();
    assert_eq!(serde_json::from_str::<Reading>(&json).unwrap(), original);
    // Half a number, infinity, and no base64.
    for damaged in ["\"AA==\"", "\"AHw=\"", "\"?\""] {
        assert!(
            serde_json::from_str::<Vector>(damaged).is_err(),
            "{damaged}"
        );
    }
}
