use threecrown::Mt;
use threecrown::Side::{Blue, Red};

use crate::scene::{BLUE_LEFT, C, RED_LEFT, Scene, at};

#[test]
fn a_knight_and_a_tower_see_each_other_at_nine_tiles() {
    let mut scene = Scene::sandbox();
    let knight = scene.play(Blue, "Knight", at(3500, 14500));

    assert_eq!(scene.run_until(|s| s.has_target(knight) || s.has_target(RED_LEFT)), C + 55);
    assert!(scene.targets(knight, RED_LEFT) && scene.targets(RED_LEFT, knight));
}

#[test]
fn sight_runs_from_edge_to_edge_and_equality_passes() {
    for (distance, is_seen) in [(5500 + 500 + 600, true), (5500 + 500 + 600 + 1, false)] {
        let mut scene = Scene::sandbox();
        let knight = scene.place(Blue, "Knight", at(9000, 12000));
        scene.place(Red, "Cannon", at(9000, 12000 + distance));
        scene.step();
        assert_eq!(scene.has_target(knight), is_seen, "at {distance}");
    }
}

#[test]
fn the_nearest_enemy_is_taken_and_of_two_as_near_the_one_of_lower_x() {
    for xs in [[6000, 12000], [12000, 6000]] {
        let mut scene = Scene::sandbox();
        let knight = scene.place(Blue, "Knight", at(9000, 12000));
        let cannons = xs.map(|x| scene.place(Red, "Cannon", at(x, 12000)));
        scene.place(Red, "Cannon", at(9000, 15001));
        scene.step();
        assert!(scene.targets(knight, cannons[usize::from(xs[1] < xs[0])]));
    }
}

#[test]
fn a_troop_sees_less_far_behind_it() {
    // A Knight's sight is 5500 and a Giant's 7500, less 1000 and 2000 behind. The Cannon's radius is 600.
    for (card, edge) in [("Knight", 4500 + 500 + 600), ("Giant", 5500 + 750 + 600)] {
        for (gap, is_seen) in [(edge, true), (edge + 1, false)] {
            let mut scene = Scene::sandbox();
            let troop = scene.place(Blue, card, at(9000, 14500));
            let cannon = scene.place(Red, "Cannon", at(9000, 14500 - gap));
            scene.step();
            assert_eq!(scene.targets(troop, cannon), is_seen, "{card}, {gap} behind");
        }
    }
}

#[test]
fn a_troop_keeps_a_target_out_of_sight_only_on_a_detour() {
    // The Knight's way to the Cannon is by a bridge, from which he cannot see it.
    for (card, is_kept) in [("Knight", true), ("Mega Minion", false)] {
        let mut scene = Scene::sandbox();
        let troop = scene.place(Blue, card, at(9000, 14400));
        let cannon = scene.place(Red, "Cannon", at(9000, 20500));
        scene.step();
        assert!(scene.targets(troop, cannon), "{card}");

        scene.play(Red, "Tornado", at(9500, 10500));
        scene.run_until(|s| (s.position(troop) - s.position(cannon)).length() > Mt(6800));
        scene.step();
        assert_eq!(scene.targets(troop, cannon), is_kept, "{card}");
    }
}

#[test]
fn a_unit_looks_past_enemies_that_it_cannot_attack() {
    for (card, choice) in [("Musketeer", 0), ("Knight", 1), ("Giant", 2)] {
        let mut scene = Scene::sandbox();
        let looker = scene.place(Blue, card, at(9000, 10000));
        let enemies = [("Baby Dragon", 11500), ("Knight", 13000), ("Cannon", 14500)];
        let enemies = enemies.map(|(enemy, y)| scene.place(Red, enemy, at(9000, y)));
        scene.step();
        assert!(scene.targets(looker, enemies[choice]), "{card}");
    }
}

#[test]
fn a_deploying_troop_can_be_targeted_at_once_and_targets_nobody() {
    let mut scene = Scene::sandbox();
    let musketeer = scene.place(Red, "Musketeer", at(9500, 17500));
    let knight = scene.play(Blue, "Knight", at(9500, 13500));
    scene.step();

    assert!(scene.targets(musketeer, knight));
    assert_eq!(scene.run_until(|s| s.has_target(knight)), C + 20);
}

#[test]
fn a_nearer_enemy_distracts_a_troop_only_until_it_has_arrived() {
    for (y, is_distracted) in [(22000, true), (23000, false)] {
        let mut scene = Scene::sandbox();
        let knight = scene.place(Blue, "Knight", at(3500, y));
        scene.step();
        assert!(scene.targets(knight, RED_LEFT));

        let cannon = scene.place(Red, "Cannon", at(5000, y));
        scene.step();
        assert_eq!(scene.targets(knight, cannon), is_distracted, "from y {y}");
    }
}

#[test]
fn a_tower_lets_go_of_a_skeleton_that_a_shot_in_the_air_will_kill() {
    // These figures were taken when the Skeletons stood 700 apart.
    let mut scene = Scene::sandbox_at("release-0.1.0");
    let skeleton = scene.play(Red, "Skeletons", at(3500, 17500));
    let musketeer = scene.play(Blue, "Musketeer", at(4500, 9500));

    assert_eq!(scene.run_until(|s| s.targets(musketeer, skeleton)), C + 27);
    assert_eq!(scene.run_until(|s| s.targets(BLUE_LEFT, skeleton)), C + 39);
    assert_eq!(scene.run_until(|s| !s.has_target(BLUE_LEFT)), C + 41);
    assert_eq!(scene.attacks(musketeer), [C + 40]);
    assert_eq!(scene.run_until(|s| !s.targets(musketeer, skeleton)), C + 45);
    assert_eq!(scene.death(skeleton), Some(C + 45));
}

#[test]
fn a_knight_waits_five_ticks_after_each_kill() {
    // These figures were taken when the Skeletons stood 700 apart.
    let mut scene = Scene::sandbox_at("release-0.1.0");
    let knight = scene.play(Blue, "Knight", at(3500, 14500));
    scene.play(Red, "Skeletons", at(3500, 17500));
    scene.run_through(C + 34);

    assert_eq!(scene.run_until(|s| s.has_target(knight)), C + 40);
    scene.run_through(C + 80);
    assert_eq!((scene.attacks(knight), scene.population()), (vec![C + 34, C + 57, C + 80], 1));
}

#[test]
fn a_tower_that_kills_by_its_own_shots_never_misses_a_beat() {
    // These figures were taken when the Skeletons stood 700 apart.
    let mut scene = Scene::sandbox_at("release-0.1.0");
    scene.play(Red, "Skeletons", at(3500, 17500));
    scene.run_until(|s| s.population() == 0);
    assert_eq!(scene.attacks(BLUE_LEFT), [C + 54, C + 70, C + 86]);
}

#[test]
fn a_valkyrie_does_not_wait_after_a_kill() {
    let mut scene = Scene::sandbox();
    let valkyrie = scene.place(Blue, "Valkyrie", at(9000, 12000));
    let skeleton = scene.place(Red, "Skeletons", at(9000, 13200));
    let cannon = scene.place(Red, "Cannon", at(13000, 12000));

    let kill = scene.run_until(|s| !s.is_alive(skeleton));
    assert_eq!(scene.run_until(|s| s.targets(valkyrie, cannon)), kill + 1);
}

#[test]
fn a_hog_rider_ignores_a_cannon_far_to_the_side() {
    for (x, is_pulled) in [(9500, true), (10500, false)] {
        let mut scene = Scene::sandbox();
        let cannon = scene.play(Blue, "Cannon", at(x, 13500));
        let hog = scene.play(Red, "Hog Rider", at(3500, 17500));
        scene.run_until(|s| s.has_target(hog));
        assert!(scene.targets(hog, if is_pulled { cannon } else { BLUE_LEFT }), "at x {x}");
    }
}
