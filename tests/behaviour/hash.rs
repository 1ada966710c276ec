use itertools::Itertools;
use threecrown::Side::{Blue, Red};
use threecrown::{Dice, Setup};

use crate::matches::{BEATDOWN, HOG_CYCLE};
use crate::scene::{Scene, at, dealt};

#[test]
fn the_hash_tells_apart_clock_generator_units_and_shots() {
    let changes: [fn(&mut Scene); 9] = [
        |_| (),
        Scene::step,
        |s| s.battle.set_dice(Dice::new(1)),
        |s| _ = s.place(Blue, "Cannon", at(9000, 16000)),
        |s| _ = s.place(Red, "Cannon", at(9000, 16000)),
        |s| _ = s.place(Blue, "Cannon", at(9001, 16000)),
        |s| _ = s.place_with_hp(Blue, "Cannon", at(9000, 16000), 800),
        |s| _ = s.play(Blue, "Fireball", at(3500, 20500)),
        |s| _ = s.play(Blue, "Fireball", at(14500, 20500)),
    ];
    let hash_after = |change: fn(&mut Scene)| {
        let mut scene = Scene::sandbox();
        change(&mut scene);
        scene.step();
        scene.battle.hash()
    };
    assert!(changes.into_iter().map(hash_after).all_unique());
}

#[test]
fn the_hash_tells_apart_decks_and_levels() {
    let setups = [dealt(HOG_CYCLE), dealt(BEATDOWN), dealt(HOG_CYCLE).level(12), Setup::sandbox()];
    assert!(setups.into_iter().map(|setup| Scene::new(setup).battle.hash()).all_unique());
}
