use threecrown::Point;
use threecrown::Side::{Blue, Red};

use crate::scene::{C, RED_LEFT, Scene, Who, at};

/// She deploys with a Cannon in range, which cannot reach her.
fn musketeer_with_a_target() -> (Scene, Who) {
    let mut scene = Scene::sandbox();
    scene.place(Red, "Cannon", at(9500, 18500));
    let musketeer = scene.play(Blue, "Musketeer", at(9500, 11500));
    (scene, musketeer)
}

#[test]
fn a_zapped_knight_steps_in_that_tick_and_then_stands_for_ten() {
    let mut scene = Scene::sandbox();
    let knight = scene.place(Blue, "Knight", at(3250, 9250));
    scene.zap(knight);

    let standing: Vec<_> = (C..C + 15).filter(|_| scene.stride(knight) == Point::ZERO).collect();
    assert_eq!(standing, (C + 1..=C + 10).collect::<Vec<_>>());
}

#[test]
fn a_stun_delays_a_shot_by_its_length_and_does_not_restart_it() {
    let (mut scene, musketeer) = musketeer_with_a_target();
    scene.run_to(C + 40);
    scene.zap(musketeer);

    assert_eq!(scene.run_until(|s| s.has_target(musketeer)), C + 51);
    scene.run_through(C + 63);
    assert_eq!(scene.attacks(musketeer), [C + 33, C + 63]);
}

#[test]
fn a_unit_stunned_in_the_tick_of_its_attack_still_makes_it() {
    let (mut scene, musketeer) = musketeer_with_a_target();
    scene.run_to(C + 33);
    scene.zap(musketeer);
    scene.step();
    assert_eq!(scene.attacks(musketeer), [C + 33]);
}

#[test]
fn a_stun_does_not_pause_a_deploy() {
    let (mut scene, musketeer) = musketeer_with_a_target();
    scene.run_to(C + 5);
    scene.zap(musketeer);
    assert_eq!(scene.run_until(|s| s.unit(musketeer).is_attacking()), C + 20);
}

#[test]
fn the_times_of_two_stuns_do_not_add_up() {
    let (mut scene, musketeer) = musketeer_with_a_target();
    for tick in [C + 40, C + 44] {
        scene.run_to(tick);
        scene.zap(musketeer);
    }
    assert_eq!(scene.run_until(|s| s.has_target(musketeer)), C + 44 + 11);
}

#[test]
fn a_stun_makes_a_tower_turn_to_the_nearer_enemy() {
    let mut scene = Scene::sandbox();
    let giant = scene.place(Blue, "Royal Giant", at(3500, 19000));
    scene.run_to(C + 5);
    let knight = scene.place(Blue, "Knight", at(3500, 23200));
    scene.run_to(C + 10);
    assert!(scene.targets(RED_LEFT, giant));

    scene.zap(RED_LEFT);
    assert_eq!(scene.run_until(|s| s.targets(RED_LEFT, knight)), C + 21);
}
