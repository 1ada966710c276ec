use threecrown::Side::{Blue, Red};
use threecrown::{SetupError, limits};

use crate::scene::{RED_LEFT, Scene, at};

const TOWERS: usize = 6;
const ARMY: usize = 15;

/// One Skeleton Army more than the board has room for.
const ARMIES: usize = (limits::UNITS - TOWERS) / ARMY + 1;

fn overfull_board() -> Scene {
    let mut scene = Scene::sandbox();
    for (side, y) in [(Blue, 11500), (Red, 20500)].into_iter().cycle().take(ARMIES) {
        scene.play(side, "Skeleton Army", at(9500, y));
    }
    scene.step();
    scene
}

#[test]
fn units_that_do_not_fit_are_counted_and_not_created() {
    let scene = overfull_board();
    assert_eq!(scene.battle.units().count(), limits::UNITS);
    assert_eq!(scene.battle.overflows() as usize, TOWERS + ARMIES * ARMY - limits::UNITS);
}

#[test]
fn a_full_board_plays_on_and_has_room_again_after_a_death() {
    let mut scene = overfull_board();
    let knight = scene.placement(Blue, "Knight", at(3500, 10500));
    assert_eq!(scene.engine.place(&mut scene.battle, &knight), Err(SetupError::BoardFull));

    scene.run_until(|s| s.population() < 100);
    assert!(scene.engine.place(&mut scene.battle, &knight).is_ok());
}

#[test]
fn shots_that_do_not_fit_are_counted() {
    let mut scene = Scene::sandbox();
    for fireball in 0..limits::SHOTS + 3 {
        scene.play(Blue, "Fireball", at(500, 31500));
        if fireball % 16 == 0 {
            scene.step();
        }
    }
    scene.step();
    assert_eq!(scene.battle.overflows(), 3);
}

#[test]
fn an_area_that_does_not_fit_is_counted_and_hits_nobody() {
    let mut scene = Scene::sandbox();
    for _ in 0..limits::AREAS - 2 {
        scene.play(Blue, "Poison", at(9000, 16000));
        scene.step();
    }
    for _ in 0..3 {
        scene.zap(RED_LEFT);
    }
    scene.step();
    assert_eq!(scene.battle.overflows(), 1);
    assert_eq!(scene.wounds(RED_LEFT), [(scene.frame() - 1, 48); 2]);
}
