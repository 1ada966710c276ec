//! The hero Berserker's button. The ticks are those of recordings of the game.

use threecrown::Side::{Blue, Red};

use crate::scene::{C, RED_LEFT, Scene, at};
use crate::story::{amounts, gaps};

#[test]
fn she_stands_for_29_ticks_and_then_runs_half_as_fast_again() {
    for (game, last) in [("15.535", 81), ("16.635", 71)] {
        let mut scene = Scene::sandbox_at(game);
        let berserker = scene.place(Blue, "hero Berserker", at(3500, 9000));
        scene.press(Blue, "Berserker");
        assert_eq!(scene.watch(|s| s.position(berserker)), [at(3500, 9000); 29]);
        assert!((133..=135).contains(&scene.stride(berserker).length().0));
        scene.run_through(C + last + 1);
        scene.assert_pace(berserker, C + 30..=C + last, 135);
        scene.assert_pace(berserker, C + last + 1..=C + last + 1, 90);
    }
}

#[test]
fn she_deals_167_every_4_ticks_and_a_quarter_of_that_to_a_tower() {
    let mut scene = Scene::sandbox();
    let (berserker, dummy) = scene.face_dummy("hero Berserker", 1800);
    scene.press(Blue, "Berserker");
    scene.run_through(C + 42);
    assert_eq!(amounts(&scene.wounds(dummy)), [167; 4]);
    assert_eq!((scene.attacks(berserker)[0], gaps(&scene.attacks(berserker))), (C + 30, vec![4; 3]));

    let mut scene = Scene::sandbox();
    scene.place(Blue, "hero Berserker", at(3500, 23_500));
    scene.press(Blue, "Berserker");
    scene.run_through(C + 30);
    assert_eq!(scene.wounds(RED_LEFT), [(C + 30, 42)]);
}

#[test]
fn she_takes_her_next_target_in_the_tick_after_a_kill() {
    let mut scene = Scene::sandbox();
    let berserker = scene.place(Blue, "hero Berserker", at(9000, 12_000));
    let [first, second] = [13_200, 10_700].map(|y| scene.place(Red, "Guards", at(9000, y)));
    scene.press(Blue, "Berserker");
    scene.run_until(|s| !s.is_alive(first) || !s.is_alive(second));
    scene.step();
    assert!(scene.has_target(berserker));
}

#[test]
fn she_cannot_die() {
    let mut scene = Scene::sandbox();
    let berserker = scene.place_with_hp(Blue, "hero Berserker", at(3500, 9000), 100);
    scene.press(Blue, "Berserker");
    scene.run_to(C + 5);
    scene.zap(berserker);
    scene.step();
    assert_eq!(scene.hp(berserker), 1);
}
