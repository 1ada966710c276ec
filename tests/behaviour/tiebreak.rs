use threecrown::Side::{Blue, Red};
use threecrown::{Outcome, Refusal};

use crate::scene::{BLUE_KING, BLUE_LEFT, BLUE_RIGHT, RED_LEFT, Scene, at};

#[test]
fn plays_stop_at_five_minutes_and_the_board_is_cleared_two_ticks_later() {
    let mut scene = Scene::sandbox();
    scene.run_to(5999);
    let knight = scene.play(Blue, "Knight", at(3500, 10500));
    scene.step();

    assert_eq!(scene.refusal(Red, "Knight", at(3500, 20500)), Some(Refusal::MatchOver));
    assert_eq!(scene.run_until(|s| s.population() == 0), 6002);
    assert_eq!(scene.death(knight), None);
}

#[test]
fn equal_towers_lose_fifty_once_and_draw_in_frame_6148() {
    let mut scene = Scene::sandbox();
    scene.run_to(6000);
    scene.run_until(|s| s.battle.outcome().is_some());

    assert_eq!((scene.frame(), scene.battle.outcome()), (6148, Some(Outcome::Draw)));
    assert_eq!([scene.wounds(BLUE_KING), scene.wounds(RED_LEFT)], [[(6067, 50)]; 2]);
}

#[test]
fn a_tower_of_1200_drains_ever_slower_and_is_gone_in_frame_6135() {
    let mut scene = Scene::sandbox();
    // One blow of 202, then 25 Zaps of 48 and 6 Arrows of 75.
    scene.place_with_hp(Blue, "Knight", at(3500, 23200), 1);
    scene.run_until(|s| s.population() == 0);
    for spell in ["Zap"; 25].into_iter().chain(["Arrows"; 6]) {
        scene.play(Blue, spell, scene.position(RED_LEFT));
    }
    scene.run_to(6066);
    assert_eq!(scene.watch(|s| s.hp(RED_LEFT)), [1200, 1150]);

    scene.run_until(|s| !s.is_alive(RED_LEFT));
    assert_eq!((scene.frame(), scene.crowns(), scene.battle.outcome()), (6135, [1, 0], Some(Outcome::Won(Blue))));
}

#[test]
fn the_side_with_the_single_weakest_tower_loses_whatever_the_totals() {
    let mut scene = Scene::sandbox();
    for tower in [BLUE_LEFT, BLUE_RIGHT, BLUE_KING, RED_LEFT, RED_LEFT] {
        scene.zap(tower);
    }
    scene.run_to(6000);
    scene.run_until(|s| s.battle.outcome().is_some());
    assert_eq!(scene.battle.outcome(), Some(Outcome::Won(Blue)));
}
