//! A text's own answer never reaches its prediction.

use proptest::{prelude::*, sample::subsequence, test_runner::RngSeed};
use seat_core::{CellKey, Layer, TextId, reading::Reader};
use seat_learn::{Guess, Method, Query};

use crate::World;

const VALUES: [&str; 4] = ["Tradition", "Humility", "Be daring", "Face"];

/// By each of the three ways to get one.
fn guesses(world: &mut World, query: Query, text: TextId) -> [Guess; 3] {
    let of_many = world
        .lens
        .guesses(&query, &world.texts)
        .expect("all is read")
        .finish();
    let scored = world
        .lens
        .evaluation(&query)
        .expect("all is read")
        .finish()
        .guesses;
    let find = |all: Vec<(TextId, Guess)>| {
        all.into_iter()
            .find(|one| one.0 == text)
            .expect("a guess")
            .1
    };
    [
        world.predict(query, text).guess,
        find(of_many.texts),
        find(scored.texts),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 9, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn changing_a_texts_values_or_its_twins_moves_only_other_predictions(
        // The larger is left out in folds.
        size in prop::sample::select(vec![2, 12, 210]),
        own in subsequence(&VALUES[..], 0..=4),
        twins in subsequence(&VALUES[..], 0..=4),
    ) {
        let mut world = World::new(size);
        let (text, bystander, person) = (world.texts[0], world.texts[1], world.person);
        let twin = world.add_text("MARSH  marsh filler0 ");
        world.label(twin, person, Layer::Values, &["Achievement"]);
        world.label(text, person, Layer::Sentiment, &["Neutral"]);
        world.label(text, world.other, Layer::Values, &["Face"]);
        world.read(&Reader::ALL);
        let queries = Method::ALL.map(|method| Query { method, ..world.query() });
        let before = queries.map(|query| (guesses(&mut world, query, text), world.predict(query, bystander)));

        world.label(text, person, Layer::Values, &own);
        world.label(twin, person, Layer::Values, &twins);
        for (query, (held_out, other)) in queries.into_iter().zip(before) {
            prop_assert_eq!(guesses(&mut world, query, text), held_out);
            prop_assert_ne!(world.predict(query, bystander), other);
        }
    }
}

#[test]
fn giving_an_answer_does_not_change_the_guess_that_is_then_revealed() {
    let mut world = World::new(9);
    let text = world.add_text("marsh at dawn");
    world.label(text, world.person, Layer::Emotions, &["joy"]);
    world.read(&Reader::ALL);
    let before = world.predict(world.query(), text);
    world.label(text, world.person, Layer::Values, &["Tradition"]);
    assert_eq!(world.predict(world.query(), text), before);
}

#[test]
fn other_peoples_labels_reach_lens_team_alone() {
    let mut world = World::new(9);
    let (text, alone) = (world.texts[0], world.query());
    let team = Query {
        method: Method::LensTeam,
        ..alone
    };
    world.label(world.texts[1], world.other, Layer::Values, &["Face"]);
    let before = [alone, team].map(|query| world.predict(query, text));
    world.label(text, world.other, Layer::Values, &["Tradition"]);
    let after = [alone, team].map(|query| world.predict(query, text));

    assert_eq!(after[0], before[0]);
    let chance = |prediction| world.chance(prediction, Layer::Values, "Tradition");
    assert!(chance(&after[1]) > 1.5 * chance(&before[1]));
}

#[test]
fn assisted_answers_teach_but_stay_out_of_scores() {
    let mut world = World::new(12);
    let key = CellKey {
        text: world.texts[0],
        annotator: world.person,
        layer: Layer::Values,
    };
    let query = world.query();
    let mut score_with = |value| {
        world.annotate(key, &[value], true);
        let evaluation = world.lens.evaluation(&query).unwrap().finish();
        (evaluation, world.predict(query, world.texts[3]))
    };
    let (first, second) = (score_with("Tradition"), score_with("Face"));
    assert_eq!((first.0.report.texts, first.0.assisted_left_out), (11, 1));
    assert_eq!(first.0, second.0);
    assert_ne!(first.1, second.1);
    assert_eq!(world.lens.profile(&query).texts, 11);

    let counted = world
        .lens
        .evaluation(&Query {
            scores_assisted: true,
            ..query
        })
        .unwrap()
        .finish();
    assert_eq!((counted.report.texts, counted.assisted_left_out), (12, 0));
}
