use threecrown::Side::{Blue, Red};

use crate::scene::{C, RED_LEFT, Scene, at};

#[test]
fn a_royal_ghost_cannot_be_targeted_until_the_tick_after_his_first_hit() {
    let mut scene = Scene::sandbox();
    let ghost = scene.play(Blue, "Royal Ghost", at(3500, 14500));
    let seen = scene.run_until(|s| s.targets(RED_LEFT, ghost));
    assert_eq!(scene.attacks(ghost), [seen - 1]);
}

#[test]
fn a_royal_ghost_fades_two_seconds_after_his_attack_ends() {
    let mut scene = Scene::sandbox();
    let ghost = scene.play(Blue, "Royal Ghost", at(9500, 12500));
    let victim = scene.place_with_hp(Red, "Elixir Collector", at(9500, 14500), 200);
    scene.run_until(|s| !s.is_alive(victim));
    assert!(scene.unit(ghost).is_exposed() && scene.unit(ghost).is_attacking());

    let end = scene.run_until(|s| !s.unit(ghost).is_attacking());
    // What holds after a tick is what the next one's targeting sees.
    assert_eq!(scene.run_until(|s| !s.unit(ghost).is_exposed()) + 1, end + 41);
}

#[test]
fn a_spell_hits_an_invisible_unit_and_does_not_reveal_it() {
    let mut scene = Scene::sandbox();
    let ghost = scene.play(Blue, "Royal Ghost", at(3500, 14500));
    scene.run_to(C + 25);
    scene.zap(ghost);
    scene.run_to(C + 40);
    assert_eq!((scene.wounds(ghost), scene.unit(ghost).is_exposed()), (vec![(C + 25, 192)], false));
}

#[test]
fn a_suspicious_bush_reaches_the_tower_unseen() {
    let mut scene = Scene::sandbox();
    let bush = scene.play(Blue, "Suspicious Bush", at(3500, 14500));
    let death = scene.run_until(|s| !s.is_alive(bush));
    assert_eq!((scene.attacks(bush), scene.attacks(RED_LEFT), scene.hp(RED_LEFT)), (vec![death], vec![], 3052));
}
