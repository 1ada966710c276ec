use threecrown::Side::{self, Blue, Red};

use crate::scene::{C, Scene, Who, at};
use crate::story::{amounts, each};

/// The tick in which the spells here are played.
const S: i16 = C + 30;

/// Blue's Knight is walking up his lane, and this spell has been played on the stretch ahead of him.
fn knight_under(side: Side, spell: &str, ticks: i16) -> (Scene, Who) {
    let mut scene = Scene::sandbox();
    let knight = scene.play(Blue, "Knight", at(3500, 9500));
    scene.run_to(S);
    scene.play(side, spell, at(3500, 12500));
    scene.run_through(S + ticks);
    (scene, knight)
}

#[test]
fn a_poison_slows_from_its_first_application() {
    let (scene, knight) = knight_under(Red, "Poison", 60);
    scene.assert_pace(knight, S..=S + 5, 60);
    scene.assert_pace(knight, S + 6..=S + 60, 51);
}

#[test]
fn an_earthquake_s_slow_ends_with_it() {
    let (scene, knight) = knight_under(Red, "Earthquake", 65);
    scene.assert_pace(knight, S + 1..=S + 61, 30);
    scene.assert_pace(knight, S + 62..=S + 65, 60);
}

#[test]
fn a_rage_speeds_its_own_side_once_the_bottle_has_broken() {
    let (scene, knight) = knight_under(Blue, "Rage", 60);
    scene.assert_pace(knight, S..=S + 10, 60);
    scene.assert_pace(knight, S + 11..=S + 60, 78);
    assert_eq!(scene.wounds(knight), []);
}

#[test]
fn a_freeze_holds_for_seventy_ticks() {
    let (scene, knight) = knight_under(Red, "Freeze", 71);
    scene.assert_pace(knight, S + 1..=S + 70, 0);
    scene.assert_pace(knight, S + 71..=S + 71, 60);
}

#[test]
fn a_latecomer_pulses_on_its_own_clock_in_a_poison_and_on_the_area_s_in_an_earthquake() {
    for (spell, first) in [("Poison", (C + 30, 92)), ("Earthquake", (C + 19, 81))] {
        let mut scene = Scene::sandbox();
        scene.play(Blue, spell, at(9500, 20500));
        scene.run_to(C + 8);
        let golem = scene.play(Red, "Golem", at(9500, 20500));
        scene.run_to(C + 35);
        assert_eq!(scene.wounds(golem), [first], "{spell}");
    }
}

#[test]
fn an_earthquake_wrecks_buildings_and_spares_fliers() {
    let mut scene = Scene::sandbox();
    let hut = scene.play(Red, "Elixir Collector", at(9500, 20500));
    let hound = scene.play(Red, "Lava Hound", at(9500, 21500));
    scene.play(Blue, "Earthquake", at(9500, 20500));
    scene.run_to(C + 70);
    assert_eq!([scene.wounds(hut), scene.wounds(hound)], [each(283, C, [19, 39, 59]), vec![]]);
}

#[test]
fn a_tornado_adds_its_pull_to_a_troop_s_own_step() {
    let mut scene = Scene::sandbox();
    let knight = scene.play(Red, "Knight", at(3500, 20500));
    scene.run_to(C + 20);
    scene.play(Blue, "Tornado", at(7500, 20500));
    scene.run_to(C + 60);

    scene.assert_pace(knight, C + 21..=C + 21, 60);
    let step = scene.step_on(knight, C + 22);
    assert!((200..=240).contains(&step.x) && (-60..=-50).contains(&step.y), "{step:?}");
    assert_eq!(scene.wounds(knight), [(C + 32, 84)]);
}

#[test]
fn a_tornado_pulls_by_a_troop_s_speed_for_21_ticks_and_leaves_buildings() {
    let mut scene = Scene::sandbox();
    let giant = scene.place(Red, "Giant", at(4500, 20500));
    let cannon = scene.place(Red, "Cannon", at(12500, 22500));
    scene.play(Blue, "Freeze", at(4500, 20500));
    scene.play(Blue, "Tornado", at(9500, 20500));
    scene.run_to(C + 30);

    scene.assert_pace(giant, C + 1..=C + 1, 0);
    scene.assert_pace(giant, C + 2..=C + 22, 187);
    scene.assert_pace(giant, C + 23..=C + 29, 0);
    assert_eq!((scene.position(cannon), amounts(&scene.wounds(cannon))), (at(12500, 22500), vec![84]));
}

#[test]
fn a_tornado_pulls_a_newcomer_from_its_second_tick_and_hurts_none_who_came_after_its_tenth() {
    for (played, wounds) in [(C + 10, vec![(C + 21, 84)]), (C + 11, vec![])] {
        let mut scene = Scene::sandbox();
        scene.play(Blue, "Tornado", at(12500, 20500));
        scene.run_to(played);
        let knight = scene.play(Red, "Knight", at(9500, 20500));
        scene.step();
        assert_eq!((scene.position(knight), scene.stride(knight).x), (at(9500, 20499), 216));
        scene.run_to(C + 30);
        assert_eq!(scene.wounds(knight), wounds);
    }
}

#[test]
fn in_15_535_an_area_first_acts_as_its_first_period_ends() {
    for (side, spell, first, pace) in [(Red, "Poison", 5, 51), (Red, "Earthquake", 2, 30), (Blue, "Rage", 16, 78)] {
        let mut scene = Scene::sandbox_at("15.535");
        let knight = scene.play(Blue, "Knight", at(3500, 9500));
        scene.run_to(S);
        scene.play(side, spell, at(3500, 12500));
        scene.run_through(S + first);
        scene.assert_pace(knight, S..=S + first - 1, 60);
        scene.assert_pace(knight, S + first..=S + first, pace);
    }
}
