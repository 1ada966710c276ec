//! The troops that can man a side's Princess Towers.

use threecrown::Side::{Blue, Red};
use threecrown::{Catalog, Setup, What};

use crate::scene::{BLUE_KING, BLUE_LEFT, BLUE_RIGHT, RED_LEFT, Scene, Who, at};
use crate::story::{amounts, gaps};

fn manned_by(troop: &str) -> Scene {
    Scene::open(Setup::sandbox().tower_troop(Blue, Catalog::built_in().tower_troop(troop).unwrap()))
}

/// A Golem that only the left tower can reach for a long while.
fn besiege(scene: &mut Scene) -> Who {
    scene.place(Red, "Golem", at(1000, 13_000))
}

#[test]
fn each_has_its_own_hit_points_damage_and_period() {
    for (troop, hp, damage, period) in [
        ("Tower Princess", 3052, 109, 16),
        ("Cannoneer", 2616, 320, 44),
        ("Dagger Duchess", 2768, 107, 10),
        ("Royal Chef", 2703, 128, 20),
    ] {
        let mut scene = manned_by(troop);
        assert_eq!([BLUE_LEFT, BLUE_RIGHT, BLUE_KING, RED_LEFT].map(|tower| scene.hp(tower)), [hp, hp, 4824, 3052]);
        let golem = besiege(&mut scene);
        scene.run_until(|s| s.wounds(golem).len() == 3);
        assert_eq!(amounts(&scene.wounds(golem)), [damage; 3], "{troop}");
        assert_eq!(gaps(&scene.attacks(BLUE_LEFT))[..2], [period; 2], "{troop}");
    }
}

#[test]
fn a_duchess_throws_a_burst_of_eight_and_then_one_dagger_every_31_ticks() {
    let mut scene = manned_by("Dagger Duchess");
    besiege(&mut scene);
    scene.run_until(|s| s.attacks(BLUE_LEFT).len() == 11);
    assert_eq!(gaps(&scene.attacks(BLUE_LEFT)), [10, 10, 10, 10, 10, 10, 15, 31, 31, 31]);
}

#[test]
fn a_duchess_that_has_rested_has_her_burst_again() {
    let mut scene = manned_by("Dagger Duchess");
    let knight = scene.place_with_hp(Red, "Knight", at(1000, 13_000), 8 * 107);
    scene.run_until(|s| !s.is_alive(knight));
    scene.run_to(scene.frame() + 8 * 18);
    besiege(&mut scene);
    scene.run_until(|s| s.attacks(BLUE_LEFT).len() == 16);
    assert_eq!(gaps(&scene.attacks(BLUE_LEFT)[8..]), [10, 10, 10, 10, 10, 10, 15]);
}

/// From tick 140, two idle towers fill the bar in 460 ticks. The pick comes 2 later, and the throw 5 after that.
const FIRST_PANCAKE: i16 = 140 + 459 + 2 + 5;

fn pancakes(scene: &Scene) -> Vec<i16> {
    let by_chefs = scene.events_by(BLUE_LEFT).chain(scene.events_by(BLUE_RIGHT));
    by_chefs.filter(|event| matches!(event.what, What::Launched { .. })).map(|event| event.tick.0).collect()
}

#[test]
fn a_chef_raises_the_troop_with_the_most_hit_points_by_a_level() {
    let mut scene = manned_by("Royal Chef");
    scene.run_to(FIRST_PANCAKE - 20);
    let cannon = scene.place(Blue, "Cannon", at(9000, 9000));
    let archer = scene.place(Blue, "Archers", at(14_500, 9000));
    let knight = scene.place_with_hp(Blue, "Knight", at(3500, 9000), 883);
    scene.run_until(|s| s.unit(knight).actor().level() == 12);

    assert_eq!(pancakes(&scene), [FIRST_PANCAKE]);
    assert_eq!((scene.hp(knight), scene.unit(knight).max_hp().0), (969, 1938));
    assert_eq!([cannon, archer].map(|other| scene.unit(other).actor().level()), [11; 2]);
}

#[test]
fn a_chef_with_a_full_bar_waits_for_a_troop_with_a_third_of_its_hit_points() {
    let mut scene = manned_by("Royal Chef");
    scene.run_to(FIRST_PANCAKE - 20);
    scene.place_with_hp(Blue, "Knight", at(3500, 9000), 500);
    scene.run_to(FIRST_PANCAKE + 20);
    assert!(pancakes(&scene).is_empty());

    let arrival = scene.frame();
    scene.place(Blue, "Archers", at(14_500, 9000));
    scene.run_through(arrival + 5);
    assert_eq!(pancakes(&scene), [arrival + 5]);
}

#[test]
fn a_duchess_regains_daggers_faster_in_a_rage() {
    let mut scene = manned_by("Dagger Duchess");
    besiege(&mut scene);
    scene.run_until(|s| s.attacks(BLUE_LEFT).len() == 8);
    scene.play(Blue, "Rage", at(3500, 6500));
    scene.run_until(|s| s.attacks(BLUE_LEFT).len() == 10);
    // At 65 ms a tick the 900 of a charge take 14 ticks, and at 90% of that the 500 of a throw take 9.
    assert_eq!(gaps(&scene.attacks(BLUE_LEFT))[8], 14 + 9);
}

#[test]
fn a_chef_counts_a_shield_and_picks_again_if_his_guest_dies() {
    for (is_slain, served) in [(false, 0), (true, 1)] {
        let mut scene = manned_by("Royal Chef");
        scene.run_to(FIRST_PANCAKE - 20);
        let guests = [
            scene.place_with_hp(Blue, "Dark Prince", at(3500, 9000), 900),
            scene.place_with_hp(Blue, "Knight", at(14_500, 9000), 1000),
        ];
        scene.run_to(FIRST_PANCAKE - 2);
        if is_slain {
            scene.slay(guests[0]);
        }
        scene.run_until(|s| s.unit(guests[served]).actor().level() == 12);
        assert_eq!(pancakes(&scene), [FIRST_PANCAKE]);
    }
}

#[test]
fn a_stunned_chef_adds_nothing_to_the_bar() {
    let mut scene = manned_by("Royal Chef");
    scene.run_to(200);
    scene.zap(BLUE_LEFT);
    scene.run_to(FIRST_PANCAKE - 20);
    scene.place(Blue, "Knight", at(3500, 9000));
    scene.run_through(FIRST_PANCAKE + 5);
    // Ten ticks without one cook's 10 are made up in two at 50.
    assert_eq!(pancakes(&scene), [FIRST_PANCAKE + 2]);
}
