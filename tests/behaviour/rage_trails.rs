//! The evolved Giant's Rage.

use threecrown::Side::{Blue, Red};
use threecrown::{Point, What};

use crate::scene::{C, DUMMY, Scene, at};
use crate::story::after;

/// The tick, name and centre of each area of the Giant's.
fn trails(scene: &Scene) -> Vec<(i16, &str, Point)> {
    let (tables, giant) = (scene.catalog.tables(), Some(scene.card("Giant")));
    let own = scene.events().iter().filter(|event| event.source.is_some_and(|source| source.card() == giant));
    own.filter_map(|event| match event.what {
        What::Appeared { kind, at } => Some((event.tick.0, &tables[tables[kind].name], at)),
        _ => None,
    })
    .collect()
}

fn ticks(scene: &Scene) -> Vec<i16> {
    trails(scene).iter().map(|trail| trail.0).collect()
}

#[test]
fn he_walks_evenly_and_lays_nothing_above_half_his_hit_points() {
    let mut scene = Scene::sandbox();
    let giant = scene.place_with_hp(Blue, "evo Giant", at(3500, 9000), 1985);
    scene.run_to(C + 60);
    scene.assert_pace(giant, C + 1..=C + 59, 45);
    assert!(trails(&scene).is_empty());
}

#[test]
fn wounded_he_lays_rage_behind_him_every_30_ticks_unless_stunned() {
    for (zap, delays) in [(false, [1, 30, 60]), (true, [1, 40, 70])] {
        let mut scene = Scene::sandbox();
        let giant = scene.place_with_hp(Blue, "evo Giant", at(3500, 9000), 1984);
        scene.run_to(C + 10);
        if zap {
            scene.zap(giant);
        }
        scene.run_to(C + 80);
        assert_eq!(ticks(&scene), after(C, delays));
        let behind = scene.position_after(giant, C + 1) - trails(&scene)[0].2;
        assert!(behind.y > 2300 && (behind.length().0 - 2500).abs() < 20, "{behind:?}");
    }
}

#[test]
fn the_rage_first_lands_300_ms_after_it_is_laid() {
    let mut scene = Scene::sandbox();
    scene.place_with_hp(Blue, "evo Giant", at(3500, 12_000), 1984);
    let friend = scene.place(Blue, "Cannon", at(5000, 9500));
    assert_eq!(scene.run_until(|s| s.unit(friend).statuses().count() > 0), C + 7);
}

#[test]
fn it_grows_with_his_first_three_hits_since_he_was_wounded() {
    let mut scene = Scene::sandbox();
    let dummy = scene.place(Red, "X-Bow", DUMMY);
    let giant = scene.place_with_hp(Blue, "evo Giant", scene.position(dummy) - at(2000, 0), 2400);
    scene.run_until(|s| trails(s).len() == 4);
    let first = ticks(&scene)[0];
    assert!(scene.attacks(giant)[0] < first - 1, "he hits once before he is wounded");
    let sizes = ["Small Rage Trail", "Rage Trail", "Large Rage Trail", "Huge Rage Trail"];
    for (tick, name, _) in trails(&scene) {
        let hits = scene.attacks(giant).into_iter().filter(|hit| (first - 1..=tick).contains(hit)).count();
        assert_eq!(name, sizes[hits.min(3)], "on tick {tick}");
    }
    assert_eq!(trails(&scene)[3].1, sizes[3]);
}
