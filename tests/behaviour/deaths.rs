use threecrown::Point;
use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, Who, at};

const GRAVE: Point = at(9500, 11500);

/// Blue's card has died on `GRAVE` before it could act. Returns the tick of the death.
fn death_of(card: &str) -> (Scene, i16) {
    let mut scene = Scene::sandbox();
    let unit = scene.play(Blue, card, GRAVE);
    scene.run_to(C + 10);
    let death = scene.slay(unit);
    (scene, death)
}

/// The same, beside a Red building.
fn death_beside_an_enemy(card: &str) -> (Scene, i16, Who) {
    let (mut scene, death) = death_of(card);
    let enemy = scene.place(Red, "X-Bow", GRAVE + at(0, 2300));
    (scene, death, enemy)
}

#[test]
fn each_carrier_leaves_its_units_in_the_tick_of_its_death() {
    let estates: [(_, _, &[_]); 8] = [
        ("Golem", "Golemite", &[(0, 0); 2]),
        ("Lava Hound", "Lava Pup", &[(0, 0); 6]),
        ("Elixir Golem", "Elixir Golemite", &[(-750, 0), (750, 0)]),
        ("Battle Ram", "Barbarian", &[(0, 600), (0, -600)]),
        ("Tombstone", "Skeleton", &[(0, 1500); 4]),
        ("Barbarian Hut", "Barbarian", &[(0, 0)]),
        ("Goblin Hut", "Spear Goblin", &[(0, 0)]),
        ("Goblin Cage", "Goblin Brawler", &[(0, 0)]),
    ];
    for (card, unit, offsets) in estates {
        let (scene, death) = death_of(card);
        assert_eq!(scene.made_on(unit), vec![death; offsets.len()], "{card}");
        assert_eq!(scene.made_at(unit), offsets.iter().map(|&(x, y)| GRAVE + at(x, y)).collect::<Vec<_>>(), "{card}");
    }
}

#[test]
fn golemites_slide_apart_before_they_walk() {
    let (mut scene, death) = death_of("Golem");
    let golemite = scene.made("Golemite")[0];
    assert_eq!(scene.position(golemite).x, 9250);
    assert_eq!(scene.watch(|s| s.position(golemite).x), [8850, 8600, 8350, 8100, 8000]);
    scene.step();
    assert!(scene.step_on(golemite, death + 6).y > 0);
}

#[test]
fn a_building_whose_time_runs_out_has_its_death_effects_too() {
    let mut scene = Scene::sandbox();
    let cage = scene.play(Blue, "Goblin Cage", GRAVE);
    scene.step();
    let death = scene.run_until(|s| !s.is_alive(cage));
    assert_eq!(scene.made_on("Goblin Brawler"), [death]);
}

#[test]
fn death_blasts_land_on_the_next_tick_and_bombs_after_their_fuses() {
    let blasts = [
        ("Golem", 1, 225),
        ("Ice Golem", 1, 84),
        ("Goblin Demolisher", 1, 404),
        ("Phoenix", 1, 163),
        ("Lumberjack", 13, 179),
        ("Skeleton Barrel", 13, 163),
        ("Balloon", 61, 240),
        ("Giant Skeleton", 61, 688),
        ("Bomb Tower", 61, 222),
    ];
    for (card, delay, damage) in blasts {
        let (mut scene, death, enemy) = death_beside_an_enemy(card);
        scene.run_through(death + delay);
        assert_eq!(scene.wounds_from(enemy, card), [(death + delay, damage)], "{card}");
    }
}

#[test]
fn an_ice_golem_s_death_slows_for_two_and_a_half_seconds() {
    let (mut scene, death) = death_of("Ice Golem");
    let knight = scene.place(Red, "Knight", GRAVE + at(0, 2000));
    scene.run_through(death + 52);
    scene.assert_pace(knight, death + 2..=death + 51, 42);
    scene.assert_pace(knight, death + 52..=death + 52, 60);
}

#[test]
fn a_lumberjack_leaves_a_rage() {
    let (mut scene, death) = death_of("Lumberjack");
    let knight = scene.place(Blue, "Knight", GRAVE);
    scene.run_through(death + 30);
    scene.assert_pace(knight, death + 2..=death + 12, 60);
    scene.assert_pace(knight, death + 13..=death + 30, 78);
}

#[test]
fn a_skeleton_barrel_drains_away_at_its_target_and_spills_seven_skeletons() {
    let mut scene = Scene::sandbox();
    scene.place(Red, "Elixir Collector", at(9500, 12500));
    let barrel = scene.play(Blue, "Skeleton Barrel", GRAVE);
    let attack = scene.run_until(|s| !s.attacks(barrel).is_empty());
    assert_eq!((scene.hp(barrel), scene.watch(|s| s.hp(barrel))), (532 - 53, [532 - 106, 532 - 159]));
    scene.run_through(attack + 22);

    assert_eq!(scene.death(barrel), Some(attack + 10));
    assert_eq!(scene.made_on("Skeleton"), [attack + 22; 7]);
}

#[test]
fn a_barrel_s_skeletons_take_their_first_step_to_a_small_ring() {
    let (mut scene, death) = death_of("Skeleton Barrel");
    scene.run_through(death + 12);
    let ring = [(153, -196), (-55, -243), (-226, -105), (-224, 109), (-51, 244), (157, 194), (250, 0)];
    let places: Vec<_> = scene.made("Skeleton").into_iter().map(|skeleton| scene.position(skeleton)).collect();
    assert_eq!(places, ring.map(|(x, y)| GRAVE + at(x, y)));
}

#[test]
fn a_suspicious_bush_leaves_a_goblin_to_either_side() {
    let (mut scene, death) = death_of("Suspicious Bush");
    scene.run_through(death + 20);
    assert_eq!(scene.made_on("Bush Goblin"), [death + 12, death + 13]);
    assert_eq!(scene.made_at("Bush Goblin"), [GRAVE + at(-500, 0), GRAVE + at(500, 0)]);
}

#[test]
fn a_phoenix_leaves_an_egg_that_hatches_once() {
    let (mut scene, death) = death_of("Phoenix");
    scene.run_through(death + 80);
    assert_eq!((scene.made_on("Phoenix Egg"), scene.made_at("Phoenix Egg")), (vec![death + 1], vec![GRAVE]));
    assert_eq!(scene.made_on("Reborn Phoenix"), [death + 77]);
    assert_eq!(scene.made_at("Reborn Phoenix"), [at(9500, 12600)]);

    let reborn = scene.made("Reborn Phoenix")[0];
    assert_eq!(scene.hp(reborn), 1052);
    scene.slay(reborn);
    scene.run_through(death + 200);
    assert_eq!((scene.made_on("Phoenix Egg").len(), scene.population()), (1, 0));
}

#[test]
fn a_stun_delays_an_egg() {
    let (mut scene, death) = death_of("Phoenix");
    scene.run_to(death + 20);
    scene.zap(scene.made("Phoenix Egg")[0]);
    scene.run_through(death + 90);
    assert_eq!(scene.made_on("Reborn Phoenix"), [death + 87]);
}

#[test]
fn an_egg_stays_put_unless_it_is_pulled() {
    let (mut scene, death) = death_of("Phoenix");
    scene.run_through(death + 10);
    let egg = scene.made("Phoenix Egg")[0];
    assert_eq!(scene.position(egg), GRAVE);
    scene.play(Red, "Tornado", GRAVE + at(3000, 0));
    scene.run_through(death + 40);
    assert!(scene.position(egg).x > GRAVE.x + 2000);
}
