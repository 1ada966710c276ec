use threecrown::Point;
use threecrown::Side::{Blue, Red};

use crate::scene::{C, RED_LEFT, Scene, at};

#[test]
fn a_knight_hits_a_tower_nine_ticks_after_he_arrives_and_then_every_twenty_four() {
    let mut scene = Scene::sandbox();
    let knight = scene.play(Blue, "Knight", at(3500, 14500));

    assert_eq!(scene.run_until(|s| s.unit(knight).is_attacking()), C + 160);
    scene.run_through(C + 217);
    assert_eq!(scene.wounds(RED_LEFT), [(C + 169, 202), (C + 193, 202), (C + 217, 202)]);
    assert_eq!(scene.hp(RED_LEFT), 2446);
}

#[test]
fn a_loaded_unit_makes_its_first_attack_early() {
    for (card, first, period) in [("Knight", 9, 24), ("Musketeer", 13, 20), ("Valkyrie", 1, 30), ("Bomber", 3, 36)] {
        let mut scene = Scene::sandbox();
        let attacker = scene.place(Blue, card, at(3500, 23200));
        scene.run_through(C + first + period);

        assert_eq!(scene.attacks(attacker), [C + first, C + first + period], "{card}");
        assert_eq!(scene.attacks(RED_LEFT)[..2], [C + 15, C + 31]);
    }
}

#[test]
fn a_unit_that_steps_into_range_starts_its_attack_on_the_next_tick() {
    let mut scene = Scene::sandbox();
    let knight = scene.play(Blue, "Knight", at(3500, 8500));
    scene.run_through(359);
    assert_eq!(scene.position(knight), at(3269, 22854));
    assert!(!scene.unit(knight).is_attacking());

    assert_eq!(scene.stride(knight), Point::ZERO);
    assert!(scene.unit(knight).is_attacking());
}

#[test]
fn a_swing_at_a_target_that_got_away_is_finished_and_hits_nothing() {
    let mut scene = Scene::sandbox();
    let pekka = scene.play(Blue, "P.E.K.K.A", at(5500, 13500));
    let hog = scene.play(Red, "Hog Rider", at(3500, 17500));
    scene.run_through(C + 80);

    let heavy_blows: Vec<_> = scene.wounds(hog).into_iter().filter(|&(_, amount)| amount > 109).collect();
    assert_eq!(heavy_blows, [(C + 44, 842)]);
    assert!(scene.unit(pekka).is_attacking());
    assert_ne!(scene.stride(pekka), Point::ZERO);
}

#[test]
fn two_knights_who_strike_in_the_same_tick_kill_each_other() {
    let mut scene = Scene::sandbox();
    let blue = scene.place_with_hp(Blue, "Knight", at(3500, 15000), 100);
    let red = scene.place_with_hp(Red, "Knight", at(3500, 17000), 100);
    scene.run_through(C + 9);

    assert_eq!([scene.death(blue), scene.death(red)], [Some(C + 9); 2]);
}

#[test]
fn neither_side_has_the_first_strike_in_a_duel_on_the_bridge() {
    let mut scene = Scene::sandbox();
    let knights = [scene.play(Blue, "Knight", at(3500, 14500)), scene.play(Red, "Knight", at(3500, 17500))];

    scene.run_through(C + 204);
    assert_eq!(knights.map(|knight| (scene.attacks(knight)[0], scene.hp(knight))), [(C + 36, 150); 2]);
    scene.run_through(C + 228);
    assert_eq!(knights.map(|knight| scene.death(knight)), [Some(C + 228); 2]);
}

#[test]
fn a_troop_that_closes_in_does_so_from_its_deploy() {
    // The Mighty Miner's range is 1600. Standing he would reach 500 further, by his own radius.
    let mut scene = Scene::sandbox();
    let miner = scene.play(Blue, "Mighty Miner", at(9500, 12500));
    scene.step();
    let (start, cannon) = (scene.position(miner), scene.position(miner) + at(0, 2500));
    scene.place(Red, "Cannon", cannon);
    scene.run_until(|s| !s.attacks(miner).is_empty());

    assert_ne!(scene.position(miner), start);
    assert!(scene.position(miner).within(cannon, threecrown::Mt(1600 + 600)));
}
