use threecrown::Outcome::{Draw, Won};
use threecrown::Side::{Blue, Red};

use crate::scene::{BLUE_KING, BLUE_LEFT, BLUE_RIGHT, RED_KING, RED_LEFT, RED_RIGHT, Scene};

#[test]
fn each_princess_tower_is_a_crown() {
    let mut scene = Scene::sandbox();
    scene.fell(&[RED_LEFT]);
    assert_eq!(scene.crowns(), [1, 0]);
    scene.fell(&[RED_RIGHT, BLUE_RIGHT]);
    assert_eq!((scene.crowns(), scene.battle.outcome()), ([2, 1], None));
}

#[test]
fn the_king_is_three_crowns_and_ends_the_match_at_once() {
    let mut scene = Scene::sandbox();
    scene.fell(&[BLUE_KING]);
    assert_eq!((scene.crowns(), scene.battle.outcome()), ([0, 3], Some(Won(Red))));
}

#[test]
fn both_kings_in_one_tick_is_a_draw() {
    let mut scene = Scene::sandbox();
    scene.fell(&[BLUE_KING, RED_KING]);
    assert_eq!((scene.crowns(), scene.battle.outcome()), ([3, 3], Some(Draw)));
}

#[test]
fn stepping_a_finished_match_changes_nothing() {
    let mut scene = Scene::sandbox();
    scene.fell(&[RED_KING]);
    let (last_frame, events) = (scene.battle, scene.events().len());
    scene.step();
    assert_eq!((scene.battle, scene.events().len()), (last_frame, events));
}

#[test]
fn a_lead_wins_when_three_minutes_are_up() {
    let mut scene = Scene::sandbox();
    scene.fell(&[RED_LEFT]);
    scene.run_to(3599);
    assert_eq!(scene.battle.outcome(), None);
    scene.step();
    assert_eq!(scene.battle.outcome(), Some(Won(Blue)));
}

#[test]
fn the_first_lead_in_overtime_wins() {
    let mut scene = Scene::sandbox();
    scene.run_to(3600);
    scene.fell(&[BLUE_LEFT]);
    assert_eq!((scene.crowns(), scene.battle.outcome()), ([0, 1], Some(Won(Red))));
}

#[test]
fn overtime_goes_on_when_each_side_takes_a_tower_in_the_same_tick() {
    let mut scene = Scene::sandbox();
    scene.run_to(3600);
    scene.fell(&[BLUE_LEFT, RED_LEFT]);
    assert_eq!((scene.crowns(), scene.battle.outcome()), ([1, 1], None));
}
