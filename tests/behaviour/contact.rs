use threecrown::Side::{Blue, Red};

use crate::scene::{Scene, at};

#[test]
fn a_skeleton_is_pushed_off_a_knight_by_at_most_150_a_tick() {
    // These figures were taken when the Skeletons stood 700 apart.
    let mut scene = Scene::sandbox_at("release-0.1.0");
    scene.play(Blue, "Knight", at(9500, 8500));
    let skeleton = scene.play(Blue, "Skeletons", at(9500, 8500)).member(1);
    scene.step();
    assert_eq!(scene.position(skeleton), at(10199, 8097) + at(130, -75));
}

#[test]
fn a_deploying_goblin_is_pushed_out_of_a_tower() {
    let mut scene = Scene::sandbox();
    let goblin = scene.play(Blue, "Goblins", at(3500, 8500));
    scene.step();
    assert_eq!((scene.birthplaces()[0], scene.position(goblin)), (at(2738, 7739), at(2660, 7866)));
}

#[test]
fn of_two_troops_on_one_point_the_older_is_pushed_toward_its_own_end() {
    for (side, y, push) in [(Blue, 10500, at(0, -150)), (Red, 21500, at(0, 150))] {
        let mut scene = Scene::sandbox();
        let troops = ["Knight", "Valkyrie"].map(|card| scene.play(side, card, at(14500, y)));
        scene.step();
        let point = scene.birthplaces()[0];
        assert_eq!(troops.map(|troop| scene.position(troop)), [point + push, point - push]);
    }
}

#[test]
fn a_flyer_and_a_ground_troop_do_not_meet() {
    let mut scene = Scene::sandbox();
    let troops = ["Knight", "Baby Dragon"].map(|card| scene.play(Blue, card, at(14500, 10500)));
    scene.step();
    assert_eq!(troops.map(|troop| scene.position(troop)), [at(14500, 10500); 2]);
}
