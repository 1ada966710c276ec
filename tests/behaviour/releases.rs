//! The start of a unit that a reaction makes: its place, its first update, and what meets it then.

use threecrown::Side::{self, Blue, Red};
use threecrown::{Mt, Point, What};

use crate::scene::{C, RED_LEFT, Scene, Who, at};

const GRAVE: Point = at(9500, 11500);

/// Sets down a unit that a Zap kills in the first tick, after its first step. Returns where it died.
fn slain(scene: &mut Scene, side: Side, card: &str, point: Point) -> Point {
    let unit = scene.place_with_hp(side, card, point, 1);
    let death = scene.slay(unit);
    scene.position_after(unit, death)
}

fn barrels_dropped(scene: &Scene) -> Vec<(i16, Point)> {
    let drops = scene.events().iter().filter(|event| event.source.is_some_and(|source| source.side() == Red));
    let drops = drops.filter_map(|event| match event.what {
        What::Appeared { at, .. } => Some((event.tick.0, at)),
        _ => None,
    });
    drops.collect()
}

#[test]
fn a_unit_released_on_the_river_stands_there_and_walks_off() {
    let mut scene = Scene::sandbox();
    let grave = slain(&mut scene, Blue, "Elixir Golem", at(2900, 16000));
    assert_eq!(scene.made_at("Elixir Golemite"), [grave - at(750, 0), grave + at(750, 0)]);
    let wader = scene.made("Elixir Golemite")[0];
    assert!(scene.position(wader).x < 2500);
    scene.run_until(|s| s.position(wader).y > 17_000);
}

#[test]
fn golemites_pick_a_target_as_they_appear() {
    let mut scene = Scene::sandbox();
    let building = scene.place(Red, "Elixir Collector", GRAVE + at(4000, 0));
    slain(&mut scene, Blue, "Golem", GRAVE);
    assert!(scene.made("Golemite").into_iter().all(|golemite| scene.targets(golemite, building)));
}

#[test]
fn a_slide_toward_the_arena_s_edge_is_as_many_steps_as_fit() {
    let mut scene = Scene::sandbox();
    let grave = slain(&mut scene, Blue, "Lava Hound", at(1400, 11500));
    scene.run_through(C + 6);
    // The third Pup heads for x = 250.
    let (pup, steps) = (scene.made("Lava Pup")[2], (grave.x - 250) / 250);
    assert_eq!(steps, 4);
    assert!(scene.step_on(pup, C + 3).x < -150 && scene.step_on(pup, C + 4).x > -100);
}

#[test]
fn what_a_strike_releases_at_once_takes_only_one_step_in_that_tick() {
    let mut scene = Scene::sandbox_at("15.535");
    scene.place(Red, "Knight", GRAVE + at(0, 1500));
    let golem = scene.place_with_hp(Blue, "Elixir Golem", GRAVE, 1);
    let death = scene.run_until(|s| !s.is_alive(golem));
    let golemite = scene.made("Elixir Golemite")[0];
    assert_eq!(scene.events_by(golemite).filter(|event| matches!(event.what, What::Moved { .. })).count(), 1);
    assert_eq!(scene.made_at("Elixir Golemite")[0], scene.position_after(golem, death - 1) - at(750, 0));
}

#[test]
fn the_later_skeletons_of_a_barrel_count_as_nearer() {
    let mut upsets = 0;
    for x in (0..=2000).step_by(20) {
        let mut scene = Scene::sandbox();
        let grave = slain(&mut scene, Blue, "Skeleton Barrel", at(9500, 10500));
        scene.run_through(C + 19);
        let (skeletons, post) = (scene.made("Skeleton"), grave + at(x, 3500));
        let distances: Vec<_> = skeletons.iter().map(|&who| (scene.position(who) - post).length_squared()).collect();
        let best = |lure: i32| (0..7).min_by_key(|&n| distances[n] - (lure * n as i32).pow(2)).unwrap();
        let cannon = scene.place(Red, "Cannon", post);
        scene.step();
        assert!(scene.targets(cannon, skeletons[best(80)]), "at {x}");
        upsets += usize::from(best(80) != best(0));
    }
    assert!(upsets > 0);
}

#[test]
fn an_evolved_barrel_killed_outright_drops_both_and_red_s_are_not_turned_along_x() {
    let mut scene = Scene::sandbox();
    let barrel = scene.place(Red, "evo Skeleton Barrel", at(9500, 20500));
    let death = scene.slay(barrel);
    let grave = scene.position_after(barrel, death);
    assert_eq!(barrels_dropped(&scene), [(death, grave + at(-350, -450)), (death, grave + at(350, 0))]);
}

#[test]
fn an_evolved_barrel_drops_its_first_from_where_it_has_flown_in_the_next_tick() {
    for (game, fall) in [("16.635", 13), ("15.535", 12)] {
        let mut scene = Scene::sandbox_at(game);
        let barrel = scene.place(Red, "evo Skeleton Barrel", at(9500, 20500));
        scene.zap(barrel);
        scene.run_through(C + 20);
        assert_eq!(barrels_dropped(&scene), [(C + 1, scene.position_after(barrel, C + 1) + at(-350, -450))]);
        assert_eq!(scene.made_on("Skeleton"), [C + 1 + fall; 7], "{game}");
    }
}

#[test]
fn where_hits_land_at_once_a_bomb_bursts_on_the_last_tick_of_its_fuse() {
    for (card, fuse, damage) in [("Skeleton Barrel", 12, 145), ("Balloon", 60, 240), ("Giant Skeleton", 60, 688)] {
        let mut scene = Scene::sandbox_at("15.535");
        let grave = slain(&mut scene, Blue, card, GRAVE);
        let enemy = scene.place(Red, "Elixir Collector", grave + at(0, 2300));
        scene.run_through(C + fuse);
        assert_eq!(scene.wounds_from(enemy, card), [(C + fuse, damage)], "{card}");
    }
}

#[test]
fn troops_route_round_a_bomb() {
    let widest = |has_bomb: bool| {
        let mut scene = Scene::sandbox();
        if has_bomb {
            let tower = scene.place_with_hp(Blue, "Bomb Tower", at(3500, 12500), 1);
            scene.slay(tower);
        }
        let giant = scene.place(Blue, "Giant", at(3250, 9000));
        // He cannot see the bomb from here, and so has not swerved.
        scene.run_until(|s| s.position(giant).y > 11_200);
        (scene.position(giant).x - 3250).abs()
    };
    assert_eq!(widest(false), 0);
    assert!(widest(true) > 100);
}

#[test]
fn an_evolved_skeleton_s_copy_comes_with_its_hit_or_in_the_tick_after() {
    for (game, lag) in [("15.535", 0), ("16.635", 1)] {
        let mut scene = Scene::sandbox_at(game);
        let (skeleton, _) = scene.face_dummy("evo Skeletons", 1900);
        let hit = scene.run_until(|s| !s.attacks(skeleton).is_empty());
        scene.step();
        assert_eq!(scene.made_on("Evolved Skeleton").last(), Some(&(hit + lag)), "{game}");
    }
}

#[test]
fn a_copy_is_lost_if_its_maker_dies_in_that_tick() {
    let face = |scene: &mut Scene| -> Who { scene.face_dummy("evo Skeletons", 1900).0 };
    let mut scene = Scene::sandbox_at("15.535");
    let skeleton = face(&mut scene);
    let hit = scene.run_until(|s| !s.attacks(skeleton).is_empty());

    let mut scene = Scene::sandbox_at("15.535");
    let skeleton = face(&mut scene);
    scene.run_to(hit);
    scene.slay(skeleton);
    assert_eq!((scene.attacks(skeleton), scene.population()), (vec![hit], 1));
}

#[test]
fn a_valkyrie_s_spin_passes_over_a_unit_in_its_grace() {
    let mut scene = Scene::sandbox();
    let valkyrie = scene.place(Red, "Valkyrie", GRAVE + at(0, 1500));
    scene.place(Blue, "Elixir Collector", GRAVE + at(1800, 1500));
    let first = scene.run_until(|s| !s.attacks(valkyrie).is_empty());
    scene.run_to(first + 27);
    let hut = scene.place_with_hp(Blue, "Goblin Hut", scene.position(valkyrie) - at(1600, 0), 1);
    scene.slay(hut);
    let goblin = *scene.made("Spear Goblin").last().unwrap();
    assert_eq!(scene.run_until(|s| s.attacks(valkyrie).len() == 2), first + 30);
    assert!(scene.position(goblin).within(scene.position(valkyrie), Mt(2400)));
    assert_eq!(scene.wounds(goblin), []);
}

#[test]
fn an_ice_golem_s_blast_passes_over_a_unit_in_its_grace_in_15_535() {
    for (game, wounds) in [("15.535", 0), ("16.635", 1)] {
        let mut scene = Scene::sandbox_at(game);
        let golem = scene.place_with_hp(Red, "Ice Golem", GRAVE + at(1800, 0), 1);
        let hut = scene.place_with_hp(Blue, "Goblin Hut", GRAVE, 1);
        scene.slay(hut);
        let goblin = *scene.made("Spear Goblin").last().unwrap();
        scene.slay(golem);
        scene.step();
        assert_eq!(scene.wounds(goblin).len(), wounds, "{game}");
        assert_eq!(scene.unit(goblin).statuses().count(), 1, "{game}");
    }
}

#[test]
fn an_evolved_ram_plans_its_way_back_from_the_first_step_of_its_recoil() {
    let mut scene = Scene::sandbox_at("15.535");
    let (ram, _) = scene.face_dummy("evo Battle Ram", 4000);
    scene.run_until(|s| !s.attacks(ram).is_empty());
    assert_eq!(scene.unit(ram).route().count(), 0);
    scene.step();
    assert!(scene.unit(ram).route().count() > 0);
}

#[test]
fn an_evolved_ghost_s_pair_flanks_his_victim_the_right_one_first() {
    for (game, blast) in [("15.535", 6), ("16.635", 7)] {
        let mut scene = Scene::sandbox_at(game);
        let ghost = scene.place(Blue, "evo Royal Ghost", at(3261, 22739));
        let hit = scene.run_until(|s| !s.attacks(ghost).is_empty());
        scene.run_through(hit + 8);
        assert_eq!(scene.made_on("Small Ghost"), [hit + 1; 2]);
        assert_eq!(scene.made_at("Small Ghost"), [at(5492, 25328), at(1508, 25672)]);
        assert_eq!(scene.wounds(RED_LEFT)[1..], [(hit + blast, 81)], "{game}");
    }
}
