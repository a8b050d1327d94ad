//! Each kind of answer.

use seat_core::{Layer, Level, reading::Reader};
use seat_learn::{Ablated, Calibration, Error, Query, Target, WhatIf};

use crate::World;

#[test]
fn the_reasons_add_up_and_quote_similar_texts() {
    let mut world = World::new(30);
    let prediction = world.predict(world.query(), world.texts[0]);
    let humility = world.id(Layer::Values, "Humility");
    assert_eq!(prediction.guess.chosen, [humility]);
    assert_eq!(prediction.guess.learned_from, 29);
    for (reasons, probability) in prediction
        .reasons
        .iter()
        .zip(&prediction.guess.probabilities)
    {
        let sum = reasons.habit + reasons.text + reasons.marks + reasons.team + reasons.earlier;
        assert!((1.0 / (1.0 + (-sum).exp()) - probability).abs() < 1e-5);
    }
    let reasons = prediction
        .reasons
        .iter()
        .find(|reasons| reasons.label == humility)
        .unwrap();
    assert_eq!(reasons.strongest.len(), 3);
    for influence in &reasons.strongest {
        let place = world
            .texts
            .iter()
            .position(|&text| text == influence.text)
            .unwrap();
        assert!(place > 0 && place % 3 == 0 && influence.has_label && influence.log_odds > 0.0);
    }
}

#[test]
fn a_supposed_mark_gives_what_marking_would_teach() {
    let mut world = World::new(40);
    for (number, text) in world.texts.clone().into_iter().enumerate() {
        let (emotion, value) = [("fear", "Tradition"), ("joy", "Face")][number % 2];
        world.label(text, world.person, Layer::Emotions, &[emotion]);
        world.label(text, world.person, Layer::Values, &[value]);
    }
    let mut chance_with = |emotion| {
        let what_if = WhatIf::from([(Layer::Emotions, vec![world.id(Layer::Emotions, emotion)])]);
        let prediction =
            world
                .lens
                .prediction(&world.query(), &Target::Text(world.texts[0]), &what_if);
        world.chance(&prediction.unwrap(), Layer::Values, "Tradition")
    };
    assert!(chance_with("fear") > chance_with("joy") + 0.15);

    let ablation = world.lens.ablation(&world.query()).unwrap().finish();
    let names: Vec<&str> = ablation.iter().map(|one| &*one.name).collect();
    assert_eq!(
        names,
        [
            "Everything",
            "Without Llama",
            "Without MiniLM",
            "Without emotions",
            "Without any marks"
        ]
    );
    assert!(ablation[0].brier < ablation[3].brier);
    // Someone who marked no emotions scores the same without them.
    let mean = Ablated::mean(&[&ablation, &ablation[..1]]);
    assert_eq!(mean[3].brier, (ablation[3].brier + ablation[0].brier) / 2.0);
}

#[test]
fn a_layer_that_takes_one_label_gets_one() {
    let mut world = World::new(3);
    let query = Query {
        layer: Layer::Sentiment,
        ..world.query()
    };
    let guess = world.predict(query, world.texts[0]).guess;
    assert_eq!((guess.chosen.len(), guess.learned_from), (1, 0));
    assert!((guess.probabilities.iter().sum::<f32>() - 1.0).abs() < 1e-5);

    let topics = Query {
        layer: Layer::Topics,
        ..query
    };
    assert_eq!(world.lens.evaluation(&topics).err(), Some(Error::NoLabels));
    assert_eq!(
        world.lens.evaluation(&query).err(),
        Some(Error::NothingToScore)
    );
}

#[test]
fn a_category_teaches_its_fine_values_but_is_not_scored_as_one() {
    let mut world = World::new(30);
    let fine = Query {
        level: Level::Fine,
        ..world.query()
    };
    let prediction = world.predict(fine, world.texts[0]);
    assert_eq!(prediction.reasons.len(), 54);
    let members =
        ["Be humble", "Have life accepted as is"].map(|name| world.id(Layer::Values, name));
    assert!(members.contains(&prediction.guess.chosen[0]));

    assert_eq!(world.lens.profile(&fine).texts, 10);
    // Hedonism has one member, so its ten texts are clear.
    world.label(
        world.texts[0],
        world.person,
        Layer::Values,
        &["Humility", "Be humble"],
    );
    assert_eq!(
        world.lens.evaluation(&fine).unwrap().finish().report.texts,
        11
    );
}

#[test]
fn calibration_counts_every_decision() {
    let mut world = World::new(12);
    let evaluation = world.lens.evaluation(&world.query()).unwrap().finish();
    let mut squares = 0.0;
    for (number, (_, guess)) in evaluation.guesses.texts.iter().enumerate() {
        let truth = world.id(Layer::Values, crate::THEMES[number % 3].1);
        for (&label, probability) in evaluation.guesses.labels.iter().zip(&guess.probabilities) {
            squares += f64::from(probability - f32::from(label == truth)).powi(2);
        }
    }
    let calibration = &evaluation.calibration;
    assert!((calibration.brier - squares / 240.0).abs() < 1e-7);
    let pooled = Calibration::pooled(&[calibration, &evaluation.base_rate_calibration]);
    let given: f64 = pooled
        .bins
        .iter()
        .map(|bin| bin.observed * bin.count as f64)
        .sum();
    assert_eq!(
        (
            pooled.bins.iter().map(|bin| bin.count).sum::<usize>(),
            given.round()
        ),
        (480, 24.0)
    );
}

#[test]
fn the_curve_rises_above_the_base_rate() {
    let mut world = World::new(45);
    let curve = world.lens.curve(&world.query(), None).unwrap().finish();
    assert_eq!(
        curve.iter().map(|point| point.labelled).collect::<Vec<_>>(),
        [0, 2, 5, 10, 20, 36]
    );
    assert!(
        curve[0].method < 0.4 && curve[5].method > 0.9 && curve[5].base_rate < 0.6,
        "{curve:?}"
    );
}

#[test]
fn a_profile_sets_a_person_beside_others_on_the_same_texts() {
    let mut world = World::new(6);
    let elsewhere = world.add_text("Only the other one read this.");
    for (text, value) in [
        (world.texts[0], "Face"),
        (world.texts[1], "Tradition"),
        (elsewhere, "Face"),
    ] {
        world.label(text, world.other, Layer::Values, &[value]);
    }
    let profile = world.lens.profile(&world.query());
    let face = profile
        .labels
        .iter()
        .find(|one| one.label == world.id(Layer::Values, "Face"))
        .unwrap();
    assert_eq!(
        (profile.texts, (face.share * 6.0).round(), face.others_share),
        (6, 2.0, Some(0.5))
    );
}

#[test]
fn the_most_informative_text_stands_for_many_unlike_those_labelled() {
    let mut world = World::new(12);
    let mut add = |word: &str, count| {
        Vec::from_iter((0..count).map(|n| world.add_text(&format!("{word} {word} more{n}"))))
    };
    let (_known, _odd, new, fewer) = (
        add("marsh", 8),
        add("zeppelin", 1),
        add("school", 8),
        add("harbour", 4),
    );
    world.read(&Reader::ALL);
    let order = world.lens.most_informative(&world.query(), 100).unwrap();
    assert_eq!(order.len(), 21);
    assert!(new.contains(&order[0]) && fewer.contains(&order[1]));
}
