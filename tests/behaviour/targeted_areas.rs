use threecrown::Side::{Blue, Red};

use crate::scene::{C, RED_LEFT, Scene, at};
use crate::story::each;

#[test]
fn lightning_strikes_the_three_with_most_hit_points_in_turn() {
    let mut scene = Scene::sandbox();
    let troops = [("Knight", 7500), ("P.E.K.K.A", 9500), ("Giant", 11500)];
    let [knight, pekka, giant] = troops.map(|(card, x)| scene.play(Red, card, at(x, 21500)));
    let golem = scene.play(Red, "Golem", at(9500, 19500));
    scene.play(Blue, "Lightning", at(9500, 20500));
    scene.run_through(C + 33);

    let bolt = |tick| vec![(C + tick, 1057)];
    assert_eq!([golem, giant, pekka, knight].map(|who| scene.wounds(who)), [bolt(11), bolt(21), bolt(31), vec![]]);
    assert!(scene.unit(pekka).is_stunned());
}

#[test]
fn vines_catch_the_sturdiest_first_and_hold_for_two_seconds() {
    let mut scene = Scene::sandbox();
    let knight = scene.play(Red, "Knight", at(3500, 23500));
    scene.play(Blue, "Vines", at(3500, 24500));
    scene.run_through(C + 64);

    assert_eq!(scene.wounds(RED_LEFT), each(35, C, [38, 58]));
    assert_eq!(scene.wounds(knight), each(153, C, [43, 63]));
    scene.assert_pace(knight, C + 24..=C + 63, 0);
    scene.assert_pace(knight, C + 64..=C + 64, 60);
}

#[test]
fn a_flier_in_vines_can_be_hit_from_the_ground() {
    for (has_vines, is_hit) in [(true, true), (false, false)] {
        let mut scene = Scene::sandbox();
        let hound = scene.play(Red, "Lava Hound", at(3500, 17500));
        scene.place(Blue, "Cannon", at(3500, 13500));
        if has_vines {
            scene.play(Blue, "Vines", at(3500, 17500));
        }
        scene.run_to(C + 60);
        assert_eq!(!scene.wounds_from(hound, "Cannon").is_empty(), is_hit);
    }
}

#[test]
fn the_void_deals_less_the_more_it_holds() {
    for (count, damage) in [(1, 696), (2, 307), (4, 307), (5, 153)] {
        let mut scene = Scene::sandbox();
        let victims: Vec<_> = (0..count).map(|k| scene.place(Red, "X-Bow", at(8500 + 500 * k, 21500))).collect();
        scene.play(Blue, "Void", at(9500, 21500));
        scene.run_through(C + 52);
        for victim in victims {
            assert_eq!(scene.wounds(victim), each(damage, C, [32, 52]), "{count} victims");
        }
    }
}

#[test]
fn a_flier_that_vines_hold_down_is_pushed_by_troops_on_the_ground() {
    let mut scene = Scene::sandbox();
    let dragon = scene.place(Red, "Baby Dragon", at(9500, 20_500));
    scene.play(Blue, "Freeze", at(9500, 20_500));
    scene.play(Blue, "Vines", at(9500, 20_500));
    scene.run_to(C + 25);
    scene.place(Red, "Golem", scene.position(dragon) + at(500, 0));
    assert!(scene.stride(dragon).x < 0);
}

#[test]
fn lightning_reaches_a_building_by_its_square_and_a_troop_by_its_circle() {
    let mut scene = Scene::sandbox_at("15.535");
    // As recorded: the Cannon's centre is 4243 away, and its edge 143 beyond the spell's.
    let cannon = scene.place(Red, "Cannon", at(12_500, 22_500));
    let golem = scene.play(Red, "Golem", at(5500, 21_500));
    scene.play(Blue, "Lightning", at(9500, 19_500));
    scene.run_through(C + 19);
    assert!(!scene.is_alive(cannon) && scene.wounds(golem).is_empty());
}
