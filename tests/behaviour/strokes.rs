//! Attacks that change from one hit to the next.

use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, Who, at};
use crate::story::{after, amounts, each, gaps};

/// Blue's card has just been set down on the bridge, in reach of a Golem that deploys for three seconds.
fn against_a_golem(card: &str) -> (Scene, Who, Who) {
    let mut scene = Scene::sandbox();
    let golem = scene.play(Red, "Golem", at(3500, 17500));
    let attacker = scene.place(Blue, card, at(3500, 15900));
    (scene, attacker, golem)
}

#[test]
fn a_ramp_climbs_after_four_hits_and_after_nine() {
    for (card, [low, middle, high]) in
        [("Inferno Tower", [43, 158, 847]), ("Inferno Dragon", [35, 120, 422]), ("Mighty Miner", [43, 204, 409])]
    {
        let (mut scene, _, golem) = against_a_golem(card);
        scene.run_until(|s| s.wounds_from(golem, card).len() == 11);
        assert_eq!(amounts(&scene.wounds_from(golem, card)), [&[low; 4][..], &[middle; 5], &[high; 2]].concat());
    }
}

#[test]
fn a_zap_sends_an_inferno_tower_back_to_its_first_stage() {
    let mut scene = Scene::sandbox();
    let tower = scene.play(Blue, "Inferno Tower", at(3500, 12500));
    let golem = scene.play(Red, "Golem", at(3500, 17500));
    scene.run_to(C + 70);
    scene.zap(tower);
    scene.run_through(C + 100);
    assert!(scene.wounds(golem).ends_with(&[(C + 67, 158), (C + 100, 43)]), "{:?}", scene.wounds(golem));
}

#[test]
fn a_monk_s_third_hit_is_heavy_and_throws_even_a_golem() {
    let (mut scene, monk, golem) = against_a_golem("Monk");
    scene.run_until(|s| s.attacks(monk).len() == 4);

    let third = scene.attacks(monk)[2];
    assert_eq!(amounts(&scene.wounds_from(golem, "Monk")), [140, 140, 422, 140]);
    assert_eq!(scene.pushes(golem), [third]);
    assert!(scene.step_on(golem, third).y > 200);
}

#[test]
fn a_little_prince_speeds_up_after_three_shots_and_after_six() {
    let (mut scene, prince, _) = against_a_golem("Little Prince");
    scene.run_until(|s| s.attacks(prince).len() == 8);
    assert_eq!(gaps(&scene.attacks(prince)), [24, 24, 12, 12, 12, 8, 8]);
}

#[test]
fn a_stun_costs_a_little_prince_his_speed() {
    let (mut scene, prince, _) = against_a_golem("Little Prince");
    scene.run_until(|s| s.attacks(prince).len() == 4);
    scene.zap(prince);
    scene.run_until(|s| s.attacks(prince).len() == 8);
    assert_eq!(gaps(&scene.attacks(prince))[4..], [24, 24, 12]);
}

#[test]
fn one_of_the_three_musketeers_stabs_what_is_close_and_shoots_the_rest() {
    for (y, damage) in [(14500, 314), (13000, 204)] {
        let mut scene = Scene::sandbox();
        let victim = scene.place(Red, "Elixir Collector", at(9000, 17500));
        scene.place(Blue, "Three Musketeers", at(9000, y));
        scene.run_until(|s| !s.wounds(victim).is_empty());
        assert_eq!(amounts(&scene.wounds(victim)), [damage]);
    }
}

#[test]
fn sparky_arrives_unloaded() {
    let mut scene = Scene::sandbox();
    let sparky = scene.play(Blue, "Sparky", at(3500, 12500));
    scene.play(Red, "Golem", at(3500, 17500));
    scene.run_through(C + 177);
    assert_eq!(scene.attacks(sparky), after(C, [98, 177]));
}

#[test]
fn an_inferno_tower_hits_every_eight_ticks() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Inferno Tower", at(3500, 12500));
    let golem = scene.play(Red, "Golem", at(3500, 17500));
    scene.run_through(C + 20 + 31);
    assert_eq!(scene.wounds(golem), each(43, C + 20, [7, 15, 23, 31]));
}

#[test]
fn a_knockback_only_pauses_sparky_s_swing() {
    let first_shot = |is_pushed: bool| {
        let mut scene = Scene::sandbox();
        let sparky = scene.place(Blue, "Sparky", at(9000, 14500));
        scene.place(Red, "Elixir Collector", at(9000, 19000));
        if is_pushed {
            scene.play(Red, "The Log", at(9500, 17500));
        }
        let shot = scene.run_until(|s| !s.attacks(sparky).is_empty());
        assert_eq!(scene.pushes(sparky).len(), usize::from(is_pushed));
        shot
    };
    // A push of 700 takes 8 ticks.
    assert_eq!(first_shot(true) - first_shot(false), 8);
}

#[test]
fn a_wall_breaker_blows_up_though_its_target_falls_in_its_swing() {
    let mut scene = Scene::sandbox();
    let building = scene.place_with_hp(Red, "Elixir Collector", at(9000, 14400), 40);
    let breaker = scene.place(Blue, "Wall Breakers", at(7200, 14400));
    scene.slay(building);
    scene.run_to(C + 10);
    assert_eq!(scene.death(breaker), Some(C + 3));
}

#[test]
fn a_stun_ends_a_monk_s_swing() {
    let mut scene = Scene::sandbox();
    let (monk, _) = scene.face_dummy("Monk", 2000);
    let hit = scene.run_until(|s| !s.attacks(monk).is_empty()) - 1;
    scene.run_to(hit + 14);
    scene.zap(monk);
    scene.run_until(|s| s.attacks(monk).len() == 2);
    // After ten ticks he starts again, loaded, and needs four more. A paused swing would need two.
    assert_eq!(scene.attacks(monk)[1], hit + 14 + 10 + 4);
}
