use threecrown::Side::{Blue, Red};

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
fn a_bandit_is_immune_from_her_launch_through_the_tick_after_her_blow() {
    for (tick, is_hurt) in [(34, true), (35, false), (43, false), (44, true)] {
        let (mut scene, bandit, _) = sighting("Bandit", 14000);
        scene.run_to(C + tick);
        scene.zap(bandit);
        scene.step();
        assert_eq!(scene.hp(bandit) < 906, is_hurt, "{tick} ticks after the play");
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
