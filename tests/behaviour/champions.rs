//! What each champion's button does.

use threecrown::Side::{Blue, Red};
use threecrown::{Feat, Mt, Point, Refusal};

use crate::scene::{C, RED_LEFT, Scene, Who, at};
use crate::story::{after, amounts, each, gaps};

/// The tick of the press: the first in which a champion played on `C` is free.
const P: i16 = C + 20;

fn pressed(champion: &str, tap: Point) -> (Scene, Who) {
    let mut scene = Scene::sandbox();
    let who = scene.play(Blue, champion, tap);
    scene.run_to(P);
    scene.press(Blue, champion);
    (scene, who)
}

#[test]
fn an_archer_queen_stands_for_her_cast_and_walks_slowly_under_her_cloak() {
    let (mut scene, queen) = pressed("Archer Queen", at(3500, 9500));
    scene.run_through(P + 74);
    scene.assert_pace(queen, P..=P + 17, 0);
    scene.assert_pace(queen, P + 18..=P + 73, 45);
    scene.assert_pace(queen, P + 74..=P + 74, 60);
}

#[test]
fn a_cloaked_archer_queen_cannot_be_targeted_though_she_shoots_fast() {
    let (mut scene, queen) = pressed("Archer Queen", at(9500, 14500));
    let xbow = scene.place(Red, "X-Bow", at(9500, 24000));
    scene.play(Red, "Golem", at(9500, 18500));
    scene.step();
    assert_eq!(scene.run_until(|s| !s.targets(xbow, queen)), P + 4);
    assert_eq!(scene.run_until(|s| s.targets(xbow, queen)), P + 74);

    let gaps = gaps(&scene.attacks(queen));
    assert!(gaps.len() >= 4 && gaps.iter().all(|gap| (8..=9).contains(gap)), "{gaps:?}");
}

#[test]
fn a_golden_knight_dashes_from_one_enemy_to_the_next_and_cannot_be_hurt_meanwhile() {
    let (mut scene, knight) = pressed("Golden Knight", at(9500, 9500));
    let victims = [at(9500, 13500), at(6500, 13500), at(6500, 20000)];
    let [first, second, beyond] = victims.map(|place| scene.place(Red, "Elixir Collector", place));
    scene.run_to(P + 3);
    scene.zap(knight);
    scene.run_through(P + 25);

    let blows = [first, second, beyond].map(|victim| scene.wounds_from(victim, "Golden Knight"));
    assert_eq!(blows.each_ref().map(|blows| amounts(blows)), [vec![335], vec![335], vec![]]);
    scene.assert_pace(knight, P + 1..=P + 2, 398);
    scene.assert_pace(knight, blows[0][0].0 + 1..=blows[0][0].0 + 2, 0);
    assert_eq!(scene.wounds(knight), []);
}

#[test]
fn a_golden_knight_s_chain_ends_after_ten_blows() {
    let (mut scene, _) = pressed("Golden Knight", at(500, 12500));
    let row: Vec<_> = (0..11).map(|k| scene.place(Red, "Elixir Collector", at(1000 + 1500 * k, 14500))).collect();
    scene.run_through(P + 120);
    let is_struck = |&&victim: &&Who| amounts(&scene.wounds_from(victim, "Golden Knight")).contains(&335);
    assert_eq!(row.iter().filter(is_struck).count(), 10);
}

#[test]
fn a_golden_knight_with_nobody_near_runs_at_double_speed() {
    let (mut scene, knight) = pressed("Golden Knight", at(3500, 9500));
    scene.run_through(P + 20);
    scene.assert_pace(knight, P + 1..=P + 20, 120);
}

#[test]
fn a_skeleton_king_raises_six_frail_skeletons_round_him() {
    let (mut scene, king) = pressed("Skeleton King", at(9500, 10500));
    scene.run_through(P + 60);

    assert_eq!(scene.made_on("Skeleton"), after(P, (14..).step_by(5).take(6)));
    assert!(scene.made("Skeleton").into_iter().all(|skeleton| scene.hp(skeleton) == 1));
    for (tick, place) in scene.made_on("Skeleton").into_iter().zip(scene.made_at("Skeleton")) {
        assert!(place.within(scene.position_after(king, tick), Mt(3500)), "{place:?}");
    }
}

#[test]
fn each_troop_that_dies_gives_a_skeleton_king_one_more_up_to_ten() {
    for (side, card, deaths, raised) in
        [(Red, "Bats", 3, 9), (Blue, "Bats", 2, 8), (Red, "Bats", 12, 16), (Red, "Cannon", 2, 6), (Red, "Golem", 1, 6)]
    {
        let mut scene = Scene::sandbox();
        scene.play(Blue, "Skeleton King", at(3500, 9500));
        scene.run_to(C + 10);
        for _ in 0..deaths {
            scene.place_with_hp(side, card, at(14500, 20500), 81);
        }
        scene.play(!side, "Zap", at(14500, 20500));
        scene.run_to(P + 30);
        scene.press(Blue, "Skeleton King");
        scene.run_through(P + 140);
        assert_eq!(scene.made_on("Skeleton").len(), raised, "{deaths} of {side}'s {card}");
    }
}

#[test]
fn since_16_635_a_soul_takes_1450_ms_to_reach_him_and_a_copy_has_none() {
    // The count is read 9 ticks after the press.
    for (game, press_after, raised) in [("16.635", 19, 6), ("16.635", 22, 7), ("15.535", 1, 8)] {
        let mut scene = Scene::sandbox_at(game);
        scene.place(Blue, "Skeleton King", at(3500, 9500));
        let bat = scene.place(Red, "Bats", at(14500, 20500));
        scene.play(Red, "Clone", at(14500, 20500));
        scene.run_to(C + 5);
        let death = scene.slay(bat);
        scene.run_to(death + press_after);
        scene.press(Blue, "Skeleton King");
        scene.run_to(death + 110);
        assert_eq!(scene.made_on("Skeleton").len(), raised, "{game}, pressed after {press_after}");
    }
}

#[test]
fn a_mighty_miner_leaves_a_bomb_and_comes_up_in_the_other_lane() {
    let (mut scene, miner) = pressed("Mighty Miner", at(3500, 10500));
    let victim = scene.place(Red, "Elixir Collector", at(3500, 13500));
    scene.run_through(P + 46);

    assert_eq!(scene.wounds_from(victim, "Mighty Miner"), [(P + 30, 332)]);
    assert_eq!(scene.feats(miner, Feat::Surface), [P + 26]);
    assert_eq!(scene.position_after(miner, P + 45), at(14501, 10500));
    scene.assert_pace(miner, P + 46..=P + 46, 60);
}

#[test]
fn a_monk_stands_and_takes_35_percent_of_every_hit() {
    for (tick, damage) in [(13, 192), (14, 67), (92, 67), (93, 192)] {
        let (mut scene, monk) = pressed("Monk", at(9500, 9500));
        scene.run_to(P + tick);
        scene.zap(monk);
        scene.run_through(P + 98);
        assert_eq!(scene.wounds(monk), [(P + tick, damage)]);
        scene.assert_pace(monk, P..=P + 92, 0);
    }
}

#[test]
fn a_little_prince_s_guardian_charges_past_him() {
    let (mut scene, prince) = pressed("Little Prince", at(9500, 8500));
    scene.run_through(P + 37);

    let guardian = scene.made("Guardian")[0];
    assert_eq!(scene.made_on("Guardian"), [P + 17]);
    assert_eq!([17, 23].map(|tick| scene.position_after(guardian, P + tick)), [at(9542, 6542); 2]);
    assert_eq!(scene.position_after(guardian, P + 36), at(9740, 11570));
    scene.assert_pace(prince, P..=P + 20, 0);
}

#[test]
fn a_guardian_hits_a_troop_in_her_way_once_and_pushes_it_heavy_or_not() {
    let (mut scene, _) = pressed("Little Prince", at(9500, 8500));
    let giant = scene.place(Red, "Giant", at(10500, 12500));
    scene.run_through(P + 39);

    let hits = amounts(&scene.wounds_from(giant, "Little Prince"));
    assert_eq!(hits.iter().filter(|&&amount| amount == 320).count(), 1, "{hits:?}");
    assert!(!scene.pushes(giant).is_empty());
}

/// Goblinstein's Monster is at Red's left tower, and his Doctor has just been pressed. Returns that tick.
fn linked() -> (Scene, Who, i16) {
    let mut scene = Scene::sandbox();
    let monster = scene.play(Blue, "Goblinstein", at(3500, 14500));
    scene.run_until(|s| !s.attacks(monster).is_empty());
    scene.press(Blue, "Goblinstein");
    let press = scene.frame();
    (scene, monster, press)
}

fn shocks(scene: &Scene, victim: Who, damage: i16) -> Vec<(i16, i16)> {
    scene.wounds(victim).into_iter().filter(|&(_, amount)| amount == damage).collect()
}

#[test]
fn goblinstein_s_link_shocks_what_is_near_it_seven_times() {
    let (mut scene, monster, press) = linked();
    let middle = (scene.position(monster) + scene.position(monster.member(1))).ratio(1, 2);
    let [near, far] = [-2500, 4500].map(|x| scene.place(Red, "Elixir Collector", middle + at(x, 0)));
    scene.run_through(press + 110);

    assert_eq!(shocks(&scene, RED_LEFT, 23), each(23, press, (19..).step_by(10).take(7)));
    assert_eq!((shocks(&scene, near, 94)[0], shocks(&scene, far, 94)), ((press + 19, 94), vec![]));
}

#[test]
fn goblinstein_s_link_outlasts_the_monster_and_not_the_doctor() {
    for (member, count) in [(0, 7), (1, 1)] {
        let (mut scene, monster, press) = linked();
        scene.run_to(press + 25);
        scene.slay(monster.member(member));
        scene.run_through(press + 110);
        assert_eq!(shocks(&scene, RED_LEFT, 23).len(), count, "without member {member}");
    }
}

#[test]
fn a_boss_bandit_vanishes_and_comes_back_six_tiles_behind() {
    let (mut scene, bandit) = pressed("Boss Bandit", at(9500, 14500));
    scene.run_through(P + 10);
    assert!(!scene.unit(bandit).is_exposed());
    scene.run_through(P + 23);

    assert!(scene.unit(bandit).is_exposed());
    assert_eq!([16, 17].map(|tick| scene.position_after(bandit, P + tick)), [at(9500, 14500), at(9500, 8500)]);
    scene.assert_pace(bandit, P + 18..=P + 18, 90);
}

#[test]
fn a_boss_bandit_has_a_second_use_three_seconds_after_the_first() {
    let (mut scene, _) = pressed("Boss Bandit", at(9500, 14500));
    scene.run_to(P + 60);
    assert_eq!(scene.try_press(Blue, "Boss Bandit"), Err(Refusal::ButtonCoolingDown));
    scene.step();
    scene.press(Blue, "Boss Bandit");
    scene.run_to(P + 130);
    assert_eq!(scene.try_press(Blue, "Boss Bandit"), Err(Refusal::NoButton));
}

#[test]
fn a_golden_knight_s_chain_ends_at_a_crown_tower() {
    let mut scene = Scene::sandbox();
    let knight = scene.place(Blue, "Golden Knight", at(3500, 21500));
    let building = scene.place(Red, "Elixir Collector", at(7800, 23500));
    scene.press(Blue, "Golden Knight");
    scene.run_through(C + 20);
    assert_eq!(amounts(&scene.wounds(RED_LEFT)), [335]);
    assert_eq!((scene.feats(knight, Feat::Dash).len(), scene.wounds(building)), (1, vec![]));
}

#[test]
fn a_boss_bandit_who_would_land_in_the_river_stands_on_the_nearer_bank() {
    let mut scene = Scene::sandbox();
    let bandit = scene.place(Blue, "Boss Bandit", at(9000, 21_500));
    scene.press(Blue, "Boss Bandit");
    scene.run_through(C + 17);
    assert_eq!(scene.position(bandit), at(9000, 14_750));
}

#[test]
fn a_shooter_lets_a_boss_bandit_go_four_ticks_after_her_press() {
    let mut scene = Scene::sandbox();
    let bandit = scene.place(Blue, "Boss Bandit", at(9000, 19_300));
    let musketeer = scene.place(Red, "Musketeer", at(9000, 25_500));
    scene.press(Blue, "Boss Bandit");
    assert_eq!(scene.run_until(|s| !s.targets(musketeer, bandit)), C + 4);
}

#[test]
fn a_weapon_goes_on_loading_through_a_cast() {
    let mut scene = Scene::sandbox();
    let (king, _) = scene.face_dummy("Skeleton King", 2500);
    let hit = scene.run_until(|s| !s.attacks(king).is_empty());
    scene.press(Blue, "Skeleton King");
    // The cast ends with 950 of his 1300 ms loaded, and a swing is 1600.
    assert_eq!(scene.run_until(|s| s.attacks(king).len() == 2), hit + 19 + 12);
}

#[test]
fn a_press_waits_until_a_hook_lets_go() {
    let mut scene = Scene::sandbox();
    let fisherman = scene.place(Red, "Fisherman", at(3500, 18_000));
    let monk = scene.play(Blue, "Monk", at(3500, 11_500));
    scene.run_until(|s| !s.feats(fisherman, Feat::Reel).is_empty());
    scene.press(Blue, "Monk");
    let cast = scene.run_until(|s| !s.feats(monk, Feat::Cast).is_empty());
    assert_eq!(scene.attacks(fisherman), [cast - 1]);
}

#[test]
fn a_little_prince_is_not_jostled_while_he_calls() {
    let (mut scene, prince) = pressed("Little Prince", at(9500, 8500));
    scene.step();
    scene.place(Blue, "Golem", at(9700, 8300));
    scene.run_through(P + 32);
    scene.assert_pace(prince, P..=P + 32, 0);
}

#[test]
fn a_boss_bandit_s_getaway_shakes_off_an_arrow_in_flight() {
    let mut scene = Scene::sandbox();
    // She winds up at the building, and so stands at the edge of the tower's range.
    let bandit = scene.place(Blue, "Boss Bandit", at(3500, 16_500));
    scene.place(Red, "Elixir Collector", at(3500, 11_000));
    scene.run_to(C + 13);
    scene.press(Blue, "Boss Bandit");
    scene.run_through(C + 50);
    assert_eq!((scene.attacks(RED_LEFT), scene.wounds(bandit)), (vec![C + 15], vec![]));
}

#[test]
fn a_mighty_miner_s_bomb_bursts_a_tick_sooner_in_15_535() {
    let mut scene = Scene::sandbox_at("15.535");
    scene.play(Blue, "Mighty Miner", at(3500, 10500));
    scene.run_to(P);
    scene.press(Blue, "Mighty Miner");
    let victim = scene.place(Red, "Elixir Collector", at(3500, 13500));
    scene.run_through(P + 46);
    assert_eq!(scene.wounds_from(victim, "Mighty Miner"), [(P + 29, 332)]);
}
