//! Evolutions, at least one for each mechanism that they use. The `forms` conformance suite plays them all.

use itertools::Itertools;
use serde_json::json;
use threecrown::Side::{Blue, Red};
use threecrown::{Catalog, Feat, Setup, Source, What};

use crate::scene::{C, DUMMY, Scene, at};
use crate::story::{amounts, gaps};

#[test]
fn barbarians_hit_faster_once_they_have_hit() {
    let mut scene = Scene::sandbox();
    let (barbarian, _) = scene.face_dummy("evo Barbarians", 1800);
    scene.run_until(|s| s.attacks(barbarian).len() == 2);
    let [first, second] = scene.attacks(barbarian)[..] else { unreachable!() };
    // 1400 ms at 65 a tick.
    assert_eq!(second - first, 22);
}

#[test]
fn bats_heal_past_their_maximum_after_a_hit() {
    let mut scene = Scene::sandbox();
    let (bat, _) = scene.face_dummy("evo Bats", 1800);
    let hit = scene.run_until(|s| !s.attacks(bat).is_empty());
    assert_eq!(scene.run_until(|s| s.hp(bat) == 122 + 38), hit + 10);
    assert_eq!(scene.run_until(|s| s.hp(bat) == 122 + 76), hit + 20);
}

#[test]
fn skeletons_multiply_by_their_hits_up_to_eight() {
    let mut scene = Scene::sandbox();
    scene.place(Red, "Golem", at(9000, 14_000));
    let first = scene.play(Blue, "evo Skeletons", at(9500, 12_500));
    let hit = scene.run_until(|s| s.made("Evolved Skeleton").len() > 3) - 1;
    assert!((0..3).any(|member| scene.attacks(first.member(member)).contains(&hit)));
    let populations: [_; 100] = scene.watch(Scene::population);
    assert_eq!(populations.into_iter().max(), Some(1 + 8));
}

#[test]
fn an_inferno_dragons_damage_goes_by_its_count_of_hits() {
    let mut scene = Scene::sandbox();
    let (_, dummy) = scene.face_dummy("evo Inferno Dragon", 3000);
    scene.run_until(|s| s.wounds(dummy).len() == 10);
    assert_eq!(amounts(&scene.wounds(dummy))[..9], [35, 35, 35, 35, 120, 120, 120, 120, 120]);
    assert!(amounts(&scene.wounds(dummy))[9] > 120);
}

#[test]
fn an_archer_hits_harder_from_afar() {
    for (gap, damage) in [(4400, 112), (4600, 140)] {
        let mut scene = Scene::sandbox();
        let (_, dummy) = scene.face_dummy("evo Archers", gap + 1500);
        scene.run_until(|s| !s.wounds(dummy).is_empty());
        assert_eq!(amounts(&scene.wounds(dummy)), [damage]);
    }
}

#[test]
fn a_musketeer_snipes_three_times_down_her_lane() {
    let mut scene = Scene::sandbox();
    let golem = scene.place(Red, "Golem", at(3500, 30_000));
    let musketeer = scene.play(Blue, "evo Musketeer", at(3500, 9500));
    let deployed = C + 19;
    scene.run_to(C + 150);
    assert_eq!(scene.attacks(musketeer), [15, 34, 53].map(|ticks| deployed + ticks));
    assert_eq!(amounts(&scene.wounds(golem)), [391; 3]);
}

#[test]
fn a_musketeer_snipes_up_and_down_her_lane_and_nowhere_else() {
    for (offset, is_sniped) in [(at(2100, 9000), true), (at(2400, 9000), false), (at(0, -9000), true)] {
        let mut scene = Scene::sandbox();
        let building = scene.place(Red, "Elixir Collector", at(3500, 10_500) + offset);
        let musketeer = scene.place(Blue, "evo Musketeer", at(3500, 10_500));
        scene.step();
        assert_eq!(scene.targets(musketeer, building), is_sniped, "{offset:?}");
    }
}

#[test]
fn a_hunter_nets_a_troop_behind_his_target_every_105_ticks() {
    let mut scene = Scene::sandbox();
    let (hunter, dummy) = scene.face_dummy("evo Hunter", 4500);
    let golem = scene.place(Red, "Golem", DUMMY + at(-8000, 3000));
    scene.play(Blue, "Freeze", scene.position(golem));
    scene.run_to(C + 60);
    assert!(scene.targets(hunter, dummy));
    scene.play(Blue, "Freeze", scene.position(golem));
    scene.run_to(C + 120);
    let nets = scene.shots("Hunter").into_iter().filter(|&(_, _, aim)| aim == scene.position(golem));
    assert_eq!(gaps(&nets.map(|(tick, ..)| tick).collect_vec()), [105]);
}

#[test]
fn a_hog_s_landing_hits_twelve_ticks_after_its_first_blow() {
    let mut scene = Scene::sandbox();
    let (hog, dummy) = scene.face_dummy("evo Royal Hogs", 2000);
    scene.run_until(|s| s.wounds(dummy).len() == 2);
    let blow = scene.attacks(hog)[0];
    assert_eq!(scene.wounds(dummy), [(blow, 74), (blow + 12, 43)]);
}

#[test]
fn a_minion_is_a_ghost_for_sixty_ticks_after_its_first_wound() {
    for game in ["16.635", "15.535"] {
        let mut scene = Scene::sandbox_at(game);
        let (minion, _) = scene.face_dummy("evo Minion Horde", 3000);
        let zappy = scene.place(Red, "Zappies", DUMMY + at(-3000, 4000));
        let wound = scene.run_until(|s| !s.wounds(minion).is_empty()) - 1;
        scene.run_until(|s| !s.targets(zappy, minion));
        assert_eq!(scene.run_until(|s| s.targets(zappy, minion)) - 1, wound + 61, "{game}");
    }
}

#[test]
fn a_dart_s_poison_first_stings_a_tick_sooner_at_15_535() {
    for (game, delay) in [("16.635", 26), ("15.535", 25)] {
        let mut scene = Scene::sandbox_at(game);
        let (_, dummy) = scene.face_dummy("evo Dart Goblin", 5000);
        scene.run_until(|s| s.wounds(dummy).len() == 3);
        let wounds = scene.wounds(dummy);
        assert_eq!(wounds[2], (wounds[0].0 + delay, 64), "{game}");
    }
}

#[test]
fn an_electro_dragons_chain_goes_on_weakly_after_three_hits() {
    let mut scene = Scene::sandbox();
    let (_, dummy) = scene.face_dummy("evo Electro Dragon", 4000);
    let other = scene.place(Red, "Elixir Collector", DUMMY + at(0, 3400));
    scene.run_until(|s| s.wounds(other).len() == 2);
    assert_eq!([amounts(&scene.wounds(dummy)), amounts(&scene.wounds(other))], [[192, 192], [192, 64]]);
}

#[test]
fn a_knight_takes_less_damage_until_he_fights() {
    let mut scene = Scene::sandbox();
    let (knight, _) = scene.face_dummy("evo Knight", 4000);
    scene.zap(knight);
    scene.run_until(|s| s.attacks(knight).len() == 2);
    scene.zap(knight);
    scene.step();
    assert_eq!(amounts(&scene.wounds(knight)), [76, 192]);
}

#[test]
fn a_knights_guard_returns_only_after_the_wait_that_follows_a_kill() {
    for (after, damage) in [(6, 192), (7, 76)] {
        let mut scene = Scene::sandbox();
        let knight = scene.place(Blue, "evo Knight", DUMMY - at(2000, 0));
        let victim = scene.place_with_hp(Red, "Elixir Collector", DUMMY, 100);
        let kill = scene.run_until(|s| !s.is_alive(victim));
        scene.run_to(kill + after);
        scene.zap(knight);
        scene.step();
        assert_eq!(amounts(&scene.wounds(knight)), [damage], "{after} ticks after");
    }
}

#[test]
fn a_knight_whose_last_attack_came_to_nothing_drops_his_guard_as_the_next_begins() {
    let mut scene = Scene::sandbox();
    let knight = scene.place(Blue, "evo Knight", DUMMY - at(2000, 0));
    let first = scene.place_with_hp(Red, "Elixir Collector", DUMMY, 100);
    scene.place(Red, "Elixir Collector", DUMMY - at(6000, 0));
    scene.run_until(|s| s.unit(knight).is_attacking());
    scene.slay(first);
    scene.run_to(scene.frame() + 10);
    scene.run_until(|s| s.unit(knight).is_attacking());
    scene.zap(knight);
    scene.step();
    assert_eq!((scene.attacks(knight), amounts(&scene.wounds(knight))), (vec![], vec![192]));
}

#[test]
fn a_snowball_gathers_troops_as_it_rolls_and_stops_short_of_the_river() {
    let mut scene = Scene::sandbox();
    let near = scene.place(Red, "Golem", at(9500, 10_000));
    let far = scene.place(Red, "Golem", at(9500, 17_200));
    scene.play(Blue, "Freeze", at(9500, 9500));
    scene.play(Blue, "Freeze", at(9500, 17_500));
    scene.play(Blue, "evo Giant Snowball", at(9500, 11_500));
    // It flies for 11 ticks. The troop that it first finds is struck 2 ticks later, and out of sight from the 10th.
    let landing = C + 10;
    assert_eq!(scene.run_until(|s| !s.unit(near).is_exposed()) + 1, landing + 10);
    scene.run_through(landing + 16);
    assert_eq!(scene.wounds_from(near, "Giant Snowball"), [(landing + 2, 179)]);
    assert!(scene.position(near).within(at(9500, 14_900), threecrown::Mt(500)), "{:?}", scene.position(near));
    assert!(scene.position(far).y < 17_200 && scene.unit(near).is_exposed());
}

#[test]
fn a_wizards_shield_bursts_when_it_breaks() {
    let mut scene = Scene::sandbox();
    let (wizard, dummy) = scene.face_dummy("evo Wizard", 2500);
    scene.zap(wizard);
    scene.run_through(C + 1);
    assert_eq!(scene.wounds(dummy), [(C + 1, 281)]);
}

#[test]
fn a_general_raises_his_fallen_soldiers_and_takes_them_with_him() {
    let mut scene = Scene::sandbox();
    let soldier = scene.play(Blue, "evo Skeleton Army", at(3500, 9500));
    let general = soldier.member(15);
    scene.run_to(C + 30);
    scene.play(Red, "Zap", scene.position(general) + at(0, 3500));
    scene.step();
    let fallen = (0..15).filter(|&member| !scene.is_alive(soldier.member(member))).count();
    assert!(fallen > 0 && scene.is_alive(general));
    assert_eq!((scene.made("Spectral Skeleton").len(), scene.population()), (fallen, 16));

    scene.slay(general);
    assert!(scene.is_alive(scene.made("Spectral Skeleton")[0]));
    scene.step();
    assert!(scene.battle.units().all(|unit| unit.kind() != scene.kind("Spectral Skeleton")));
}

#[test]
fn a_cannons_barrage_lands_in_two_rows_and_hurts_a_unit_once() {
    let mut scene = Scene::sandbox();
    let [near, far] = [at(11_500, 12_000), at(11_000, 19_000)].map(|point| scene.place(Red, "Elixir Collector", point));
    scene.play(Blue, "evo Cannon", at(1500, 10_500));
    scene.run_to(C + 40);
    assert_eq!(scene.wounds(far), [(C + 25, 261)]);
    assert!(scene.wounds(near).contains(&(C + 25, 261)));
}

#[test]
fn zap_strikes_again_after_30_ticks() {
    let mut scene = Scene::sandbox();
    let dummy = scene.place(Red, "Elixir Collector", DUMMY);
    scene.play(Blue, "evo Zap", DUMMY);
    scene.run_to(C + 60);
    assert_eq!(scene.wounds(dummy), [(C, 192), (C + 30, 192)]);
}

#[test]
fn a_goblin_barrel_has_a_decoy_in_the_other_lane() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "evo Goblin Barrel", at(3500, 20_500));
    scene.run_until(|s| s.population() == 6);
    let goblins = scene.battle.units().filter(|unit| !unit.is_tower());
    let by_lane = goblins.map(|goblin| (goblin.position().x > 9000, goblin.max_hp().0)).counts();
    assert_eq!(by_lane, [((false, 202), 3), ((true, 81), 3)].into());
}

#[test]
fn a_cage_hauls_in_a_troop_and_hurts_it_every_second() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "evo Goblin Cage", DUMMY);
    let giant = scene.place(Red, "Giant", DUMMY + at(3000, 0));
    let caged = scene.run_until(|s| s.position(giant) == DUMMY);
    scene.run_through(caged + 24);
    assert!(scene.wounds(giant).ends_with(&[(caged + 4, 366), (caged + 24, 366)]));
    assert!(!scene.unit(giant).is_exposed());
}

#[test]
fn a_cage_s_haul_is_measured_to_a_tile_toward_blue_s_end() {
    // Shares of 4000 and of 2000, less 200.
    for (side, tap, way, steps) in
        [(Red, 17_500, -3000, [149, 299, 437, 530, 594]), (Blue, 14_500, 3000, [70, 141, 207, 251, 281])]
    {
        let mut scene = Scene::sandbox();
        let knight = scene.play(side, "Knight", at(9500, tap));
        scene.step();
        let cage = scene.position(knight) + at(0, way);
        scene.place(!side, "evo Goblin Cage", cage);
        let caged = scene.run_until(|s| s.position(knight) == cage);
        let step_on = |tick| (scene.position_after(knight, tick) - scene.position_after(knight, tick - 1)).y.abs();
        assert_eq!([5, 4, 3, 2, 1].map(|before| step_on(caged - before)), steps);
    }
}

#[test]
fn a_cage_s_haul_is_measured_from_before_its_captive_s_last_steps_in_15_535() {
    let mut scene = Scene::sandbox_at("15.535");
    let cage = at(14_500, 11_500);
    scene.play(Blue, "evo Goblin Cage", cage);
    let knight = scene.play(Red, "Knight", at(14_500, 19_500));
    scene.step();
    let caged = scene.run_until(|s| s.position(knight) == cage);
    // Where a recorded Knight was after the fifth step.
    assert_eq!(scene.position_after(knight, caged - 1), at(14_576, 12_574));
}

#[test]
fn a_cage_s_captive_faces_it_as_it_waits_and_can_be_pushed_since_16_635() {
    for (game, is_pushed) in [("16.635", true), ("15.535", false)] {
        let mut scene = Scene::sandbox_at(game);
        scene.place(Blue, "evo Goblin Cage", DUMMY);
        scene.run_to(C + 5);
        let knight = scene.play(Red, "Knight", at(9500, 17_500));
        scene.run_to(C + 11);
        assert!(scene.unit(knight).facing().x < 0, "{game}");
        scene.place(Red, "Cannon", at(10_000, 17_500));
        assert_eq!(scene.stride(knight) != at(0, 0), is_pushed, "{game}");
    }
}

#[test]
fn no_enemy_pushes_a_valkyrie_in_the_nine_ticks_after_her_hit() {
    let mut scene = Scene::sandbox();
    let (valkyrie, _) = scene.face_dummy("evo Valkyrie", 2000);
    let hit = scene.run_until(|s| !s.attacks(valkyrie).is_empty()) + 30;
    scene.run_to(hit);
    scene.place(Red, "Cannon", scene.position(valkyrie) + at(200, 0));
    let pushed_on: Vec<_> = (0..=10).filter(|_| scene.stride(valkyrie) != at(0, 0)).collect();
    assert_eq!((scene.attacks(valkyrie)[1], pushed_on), (hit, vec![0, 10]));
}

#[test]
fn a_poison_does_not_slow_a_cage_s_hits_and_a_rage_speeds_them() {
    for (side, spell, gaps) in [(Red, "Poison", 20..=20), (Blue, "Rage", 15..=16)] {
        let mut scene = Scene::sandbox();
        scene.place(Blue, "evo Goblin Cage", DUMMY);
        let giant = scene.place(Red, "Giant", DUMMY + at(3000, 0));
        scene.play(side, spell, DUMMY);
        scene.run_to(C + 80);
        let hits: Vec<_> = scene.wounds(giant).into_iter().filter(|wound| wound.1 == 366).collect();
        let [.., (earlier, _), (later, _)] = hits[..] else { panic!("{spell}: {hits:?}") };
        assert!(gaps.contains(&(later - earlier)), "{spell}: {hits:?}");
    }
}

#[test]
fn a_pekka_heals_by_her_victims_size_15_ticks_after_a_kill() {
    for (victim, heal) in [("Archers", 168), ("Knight", 320), ("Giant", 606)] {
        let mut scene = Scene::sandbox();
        let pekka = scene.place_with_hp(Blue, "evo P.E.K.K.A", DUMMY - at(1500, 0), 2000);
        let prey = scene.place_with_hp(Red, victim, DUMMY, 100);
        let kill = scene.run_until(|s| !s.is_alive(prey));
        scene.run_to(kill + 15);
        let before = scene.hp(pekka);
        scene.step();
        assert_eq!(scene.hp(pekka) - before, heal, "{victim}");
    }
}

#[test]
fn the_sparks_of_two_firecrackers_burn_side_by_side_since_16_635() {
    for (game, plays, burns) in [("16.635", 1, 1), ("16.635", 2, 2), ("15.535", 2, 1)] {
        let mut scene = Scene::sandbox_at(game);
        let dummy = scene.place(Red, "Elixir Collector", DUMMY);
        for x in [4500, 13_500].into_iter().take(plays) {
            scene.play(Blue, "evo Firecracker", at(x, 13_500));
        }
        scene.run_to(C + 65);
        assert_eq!(scene.unit(dummy).statuses().count(), burns, "{plays} at {game}");
    }
}

#[test]
fn a_mega_knight_attacks_nobody_through_his_uppercut_since_16_635() {
    for (game, attacks) in [("16.635", false), ("15.535", true)] {
        let mut scene = Scene::sandbox_at(game);
        let knight = scene.place(Blue, "evo Mega Knight", at(9000, 19_000));
        scene.place(Red, "P.E.K.K.A", at(9000, 21_000));
        scene.place(Red, "P.E.K.K.A", at(6800, 19_000));
        scene.run_until(|s| s.attacks(knight).len() == 2);
        scene.run_to(scene.frame() + 15);
        assert_eq!(scene.unit(knight).is_attacking(), attacks, "{game}");
    }
}

#[test]
fn a_copy_of_an_evolved_skeleton_makes_no_other() {
    let mut scene = Scene::sandbox();
    let (skeleton, _) = scene.face_dummy("evo Skeletons", 1900);
    scene.play(Blue, "Clone", scene.position(skeleton));
    scene.step();
    let copy = scene.made("Skeleton")[0];
    scene.run_until(|s| s.attacks(copy).len() == 2);
    let made_by_copy = scene.events_by(copy).filter(|event| matches!(event.what, What::Spawned { .. }));
    assert_eq!(made_by_copy.count(), 0);
}

#[test]
fn an_elite_barbarian_rests_between_spears_at_his_hit_speed() {
    let rest = |is_raged: bool| {
        // He must stay at throwing distance.
        let text = json!({"units": {"Elite Barbarian": {"movement": {"speed_mt": 1}}}}).to_string();
        let catalog = Catalog::with_overlays(&[Source { file: "slow.json".to_owned(), text }]).unwrap();
        let mut scene = Scene::with(catalog, Setup::sandbox());
        scene.run_to(C);
        let (barbarian, _) = scene.face_dummy("evo Elite Barbarians", 5500);
        if is_raged {
            scene.play(Blue, "Rage", scene.position(barbarian));
        }
        scene.run_until(|s| s.feats(barbarian, Feat::Aim).len() == 2) - scene.attacks(barbarian)[0]
    };
    // 5000 ms, at 50 and at 65 a tick.
    assert_eq!([rest(false), rest(true)], [100, 77]);
}

#[test]
fn an_elite_barbarian_within_5_tiles_of_his_target_heads_for_a_place_to_throw_from() {
    let mut scene = Scene::sandbox();
    let (barbarian, _) = scene.face_dummy("evo Elite Barbarians", 7000);
    // His radius and the building's come to 1500.
    let gap = |point: threecrown::Point| (DUMMY - point).length().0 - 1500;
    let goal = |s: &Scene| gap(s.unit(barbarian).route().last().unwrap().centre());
    scene.run_until(|s| gap(s.position(barbarian)) <= 5000);
    assert!(goal(&scene) <= 1200);
    scene.step();
    assert!(goal(&scene) > 3000);
    scene.run_until(|s| !s.attacks(barbarian).is_empty());
    assert!((4410..=4500).contains(&gap(scene.position(barbarian))));
}
