//! The nearest-neighbour vote.

use seat_core::{Layer, reading::Reader};
use seat_learn::{Error, Guessed};

use crate::{THEMES, World};

fn votes(world: &World) -> Result<Guessed, Error> {
    Ok(world.lens.neighbour_votes(&world.query())?.finish())
}

#[test]
fn the_nearest_texts_decide() {
    // More than one step's worth.
    let world = World::new(150);
    let themes = THEMES.iter().cycle();
    let expected = (world.texts.iter().zip(themes))
        .map(|(&text, (_, value))| (text, vec![world.id(Layer::Values, value)]));
    assert_eq!(votes(&world), Ok(expected.collect()));
}

#[test]
fn no_text_with_the_same_wording_votes() {
    let mut world = World::new(30);
    let before = votes(&world).unwrap().remove(0);
    for spaces in 1..=9 {
        let twin = world.add_text(&format!("MARSH{}marsh filler0", " ".repeat(spaces)));
        world.label(twin, world.person, Layer::Values, &["Achievement"]);
    }
    assert_eq!(votes(&world), Err(Error::Unread));
    world.read(&[Reader::MiniLm]);
    assert_eq!(votes(&world).unwrap()[0], before);
}
