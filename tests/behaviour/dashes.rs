use threecrown::Feat;
use threecrown::Side::{Blue, Red};
use threecrown::{Actor, What};

use crate::scene::{C, Scene, Who, at};
use crate::story::amounts;

/// Blue has played this card, which sees a Red building on `C + 20`, as soon as it has deployed.
fn sighting(card: &str, building_y: i32) -> (Scene, Who, Who) {
    let mut scene = Scene::sandbox();
    let dasher = scene.play(Blue, card, at(9500, 8500));
    scene.run_to(C + 20);
    let building = scene.place(Red, "Elixir Collector", at(9500, building_y));
    (scene, dasher, building)
}

#[test]
fn a_bandit_winds_up_and_dashes_until_her_target_is_in_reach() {
    let (mut scene, bandit, building) = sighting("Bandit", 14000);
    scene.run_through(C + 61);

    scene.assert_pace(bandit, C + 20..=C + 35, 0);
    scene.assert_pace(bandit, C + 36..=C + 41, 499);
    assert_eq!(scene.position(bandit), at(9711, 11737));
    assert_eq!(scene.wounds_from(building, "Bandit"), [(C + 42, 389), (C + 61, 194)]);
}

#[test]
fn a_boss_bandit_s_dash_deals_491() {
    let (mut scene, _, building) = sighting("Boss Bandit", 14000);
    scene.run_through(C + 50);
    assert_eq!(amounts(&scene.wounds_from(building, "Boss Bandit")), [491]);
}

#[test]
fn a_bandit_walks_to_a_target_that_she_first_sees_close_by() {
    let (mut scene, bandit, building) = sighting("Bandit", 13000);
    scene.run_until(|s| !s.wounds_from(building, "Bandit").is_empty());
    scene.assert_pace(bandit, C + 20..=C + 30, 90);
    assert_eq!(amounts(&scene.wounds_from(building, "Bandit")), [194]);
}

#[test]
fn a_bandit_is_immune_from_her_launch_through_two_ticks_after_her_blow() {
    for (tick, is_hurt) in [(34, true), (35, false), (44, false), (45, true)] {
        let (mut scene, bandit, _) = sighting("Bandit", 14000);
        scene.run_to(C + tick);
        scene.zap(bandit);
        scene.step();
        assert_eq!(scene.hp(bandit) < 906, is_hurt, "{tick} ticks after the play");
    }
}

#[test]
fn at_15_535_she_is_immune_for_a_tick_less() {
    for (ticks_after, is_hurt) in [(1, false), (2, true)] {
        let mut scene = Scene::sandbox_at("15.535");
        let (bandit, building) = scene.face_dummy("Bandit", 5500);
        let blow = scene.run_until(|s| !s.wounds_from(building, "Bandit").is_empty());
        scene.run_to(blow + ticks_after);
        scene.zap(bandit);
        scene.step();
        assert_eq!(scene.hp(bandit) < 906, is_hurt, "{ticks_after} ticks after her blow");
    }
}

#[test]
fn a_guardians_charge_passes_over_a_dashing_bandit_and_can_hit_her_afterwards_since_16_635() {
    for (game, is_hit) in [("16.635", true), ("15.535", false)] {
        let mut scene = Scene::sandbox_at(game);
        scene.place(Red, "Little Prince", at(9000, 22_000));
        scene.press(Red, "Little Prince");
        scene.run_to(C + 9);
        scene.place(Red, "Elixir Collector", at(8700, 19_500));
        let bandit = scene.place(Blue, "Bandit", at(14_000, 19_500));
        scene.run_to(C + 45);
        let guardian = scene.made("Guardian")[0];
        let hits = scene.events_by(guardian).filter(|event| matches!(event.what, What::Damaged { .. }));
        let id = Some(scene.id(bandit));
        assert_eq!(hits.filter(|hit| hit.target.map(Actor::id) == id).count() == 1, is_hit, "{game}");
    }
}

#[test]
fn a_mega_knight_leaps_and_lands_his_blow_after_a_fixed_time() {
    let (mut scene, knight, building) = sighting("Mega Knight", 14000);
    let bystander = scene.place(Red, "Elixir Collector", at(12000, 14000));
    scene.run_through(C + 55);

    scene.assert_pace(knight, C + 20..=C + 36, 0);
    scene.assert_pace(knight, C + 37..=C + 50, 249);
    assert_eq!(scene.position_after(knight, C + 52), at(9749, 12250));
    assert_eq!([building, bystander].map(|who| scene.wounds_from(who, "Mega Knight")), [[(C + 53, 537)]; 2]);
}

#[test]
fn a_mega_knight_can_be_hurt_in_the_air() {
    let (mut scene, knight, _) = sighting("Mega Knight", 14000);
    scene.run_to(C + 42);
    scene.zap(knight);
    scene.step();
    assert_eq!(scene.wounds(knight), [(C + 42, 192)]);
}

#[test]
fn a_stun_does_not_stop_a_mega_knight_in_the_air() {
    let (mut scene, knight, building) = sighting("Mega Knight", 14000);
    scene.run_to(C + 42);
    scene.zap(knight);
    scene.run_through(C + 55);
    assert_eq!(scene.position(knight), at(9749, 12250));
    assert_eq!(scene.wounds_from(building, "Mega Knight"), [(C + 53, 537)]);
}

#[test]
fn a_stun_pauses_a_mega_knight_s_wind_up_and_restarts_a_bandit_s() {
    for (card, launch) in [("Mega Knight", C + 37 + 10), ("Bandit", C + 41 + 15)] {
        let (mut scene, dasher, _) = sighting(card, 14000);
        scene.run_to(C + 30);
        scene.zap(dasher);
        scene.run_through(C + 60);
        assert_eq!(scene.feats(dasher, Feat::Dash), [launch], "{card}");
    }
}

#[test]
fn a_wind_up_runs_at_the_hit_speed() {
    let mut scene = Scene::sandbox();
    let knight = scene.place(Blue, "Mega Knight", at(9500, 8500));
    scene.play(Blue, "Rage", at(9500, 8500));
    scene.run_to(C + 20);
    scene.place(Red, "Elixir Collector", scene.position(knight) + at(0, 5500));
    scene.run_through(C + 40);
    // 900 ms at 65 a tick are 14 ticks.
    assert_eq!(scene.feats(knight, Feat::Dash), [C + 20 + 13]);
}

#[test]
fn a_zap_neither_hurts_nor_stuns_a_dashing_bandit() {
    let (mut scene, bandit, building) = sighting("Bandit", 14000);
    scene.run_to(C + 38);
    scene.zap(bandit);
    scene.run_through(C + 61);
    assert_eq!(scene.wounds_from(building, "Bandit"), [(C + 42, 389), (C + 61, 194)]);
}

#[test]
fn a_bandit_who_is_winding_up_dashes_on_time_at_a_nearer_enemy_and_does_not_swing_at_it() {
    let (mut scene, bandit, _) = sighting("Bandit", 14000);
    scene.run_to(C + 24);
    let near = scene.place(Red, "Elixir Collector", at(11700, 8500));
    scene.run_through(C + 45);
    assert_eq!(scene.feats(bandit, Feat::Dash), [C + 35]);
    assert_eq!(scene.wounds_from(near, "Bandit"), [(C + 36, 389)]);
}

#[test]
fn a_bandit_dashes_on_when_her_target_dies() {
    let (mut scene, bandit, building) = sighting("Bandit", 14000);
    scene.run_to(C + 37);
    scene.slay(building);
    scene.run_through(C + 42);
    scene.assert_pace(bandit, C + 36..=C + 41, 499);
}

#[test]
fn a_tornado_holds_a_dash_back() {
    let (mut scene, bandit, _) = sighting("Bandit", 14000);
    scene.run_to(C + 22);
    scene.play(Red, "Tornado", at(9500, 7500));
    scene.run_through(C + 44);
    assert!(scene.feats(bandit, Feat::Dash).is_empty());
}

#[test]
fn an_evolved_mega_knight_s_jump_does_not_count_toward_his_uppercut() {
    let mut scene = Scene::sandbox();
    let knight = scene.place(Blue, "evo Mega Knight", at(3500, 13500));
    let golem = scene.place(Red, "Golem", at(3500, 19000));
    let thrown = scene.run_until(|s| !s.pushes(golem).is_empty());
    assert_eq!(amounts(&scene.wounds_from(golem, "Mega Knight")), [537, 268, 268]);
    assert_eq!(thrown, scene.attacks(knight)[1] + 2);
}

#[test]
fn an_inferno_tower_lets_go_of_a_dashing_bandit_and_a_cannon_does_not() {
    for (card, is_kept) in [("Inferno Tower", false), ("Cannon", true)] {
        let mut scene = Scene::sandbox();
        let bandit = scene.place(Blue, "Bandit", at(9500, 8500));
        let building = scene.place(Red, card, at(9500, 14000));
        scene.run_until(|s| !s.feats(bandit, Feat::Dash).is_empty());
        assert!(scene.targets(building, bandit), "{card}");
        scene.step();
        assert_eq!(scene.targets(building, bandit), is_kept, "{card}");
    }
}

#[test]
fn a_troop_that_an_uppercut_throws_passes_over_those_behind_it() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "evo Mega Knight", at(3500, 17500));
    let golem = scene.place(Red, "Golem", at(3500, 19500));
    let thrown = scene.run_until(|s| !s.pushes(golem).is_empty());
    let behind = scene.position(golem) + at(0, 1500);
    let knight = scene.play(Red, "Knight", behind);
    scene.run_through(thrown + 12);
    scene.assert_pace(knight, thrown + 2..=thrown + 12, 0);
    scene.assert_pace(golem, thrown + 1..=thrown + 7, 250);
}
