use threecrown::Feat;
use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, at};

#[test]
fn a_fisherman_drags_a_golem_to_him_and_hits_at_once() {
    let mut scene = Scene::sandbox();
    let fisherman = scene.play(Blue, "Fisherman", at(3500, 11500));
    let golem = scene.play(Red, "Golem", at(3500, 17500));
    let hit = scene.run_until(|s| !s.wounds_from(golem, "Fisherman").is_empty());

    assert_eq!(scene.shots("Fisherman")[0].0, C + 20 + 26);
    assert_eq!(scene.wounds_from(golem, "Fisherman"), [(hit, 194)]);
    scene.assert_pace(fisherman, C + 20..=hit, 0);
    scene.assert_pace(golem, hit - 5..=hit - 2, 510);
    scene.assert_pace(golem, hit - 1..=hit, 0);
    let least = 200 + 500 + 750;
    assert!((least..least + 510).contains(&(scene.position(golem) - scene.position(fisherman)).length().0));
}

#[test]
fn a_fisherman_reels_himself_to_a_building() {
    let mut scene = Scene::sandbox();
    let fisherman = scene.play(Blue, "Fisherman", at(9500, 8500));
    let building = scene.place(Red, "Elixir Collector", at(9500, 14500));
    let hit = scene.run_until(|s| !s.wounds_from(building, "Fisherman").is_empty());

    scene.assert_pace(fisherman, hit - 8..=hit - 3, 450);
    assert_eq!(scene.position(building), at(9500, 14500));
}

#[test]
fn a_fisherman_who_is_cloned_on_his_way_to_a_building_lets_go_and_walks_on() {
    let mut scene = Scene::sandbox();
    let fisherman = scene.play(Blue, "Fisherman", at(9500, 7500));
    scene.place(Red, "Elixir Collector", at(9500, 14500));
    scene.run_until(|s| s.position(fisherman).y > 7900);
    scene.play(Blue, "Clone", scene.position(fisherman));

    scene.run_until(|s| s.position(fisherman).y > 12000);
}

#[test]
fn a_fisherman_walks_to_what_is_too_close_to_hook() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Fisherman", at(3500, 13500));
    let golem = scene.play(Red, "Golem", at(3500, 17500));
    scene.run_until(|s| !s.wounds_from(golem, "Fisherman").is_empty());
    assert_eq!(scene.shots("Fisherman"), []);
}

#[test]
fn the_drag_ends_when_the_fisherman_dies() {
    let mut scene = Scene::sandbox();
    let fisherman = scene.play(Blue, "Fisherman", at(3500, 10500));
    let golem = scene.play(Red, "Golem", at(3500, 17500));
    scene.run_until(|s| s.position(golem).y < 16500);
    let death = scene.slay(fisherman);
    scene.run_through(death + 3);
    assert!(scene.step_on(golem, death + 3).length().0 < 100);
}

#[test]
fn a_stun_restarts_the_wind_up() {
    let mut scene = Scene::sandbox();
    let fisherman = scene.play(Blue, "Fisherman", at(9500, 8500));
    scene.place(Red, "Elixir Collector", at(9500, 14500));
    scene.run_to(C + 30);
    scene.zap(fisherman);
    assert_eq!(scene.run_until(|s| !s.shots("Fisherman").is_empty()), C + 41 + 26);
}

#[test]
fn a_nearer_enemy_takes_the_hook_and_restarts_the_wind_up() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Fisherman", at(9500, 8500));
    scene.place(Red, "Elixir Collector", at(9500, 15500));
    scene.run_to(C + 30);
    scene.place(Red, "Elixir Collector", at(11500, 13500));
    scene.run_until(|s| !s.shots("Fisherman").is_empty());
    let (tick, _, aim) = scene.shots("Fisherman")[0];
    assert_eq!((tick, aim), (C + 30 + 26, at(11500, 13500)));
}

#[test]
fn a_hog_rider_is_dragged_twice_as_fast_as_a_knight() {
    let mut scene = Scene::sandbox();
    let fisherman = scene.place(Blue, "Fisherman", at(3500, 17000));
    let hog = scene.play(Red, "Hog Rider", at(3500, 23500));
    let hooked = scene.run_until(|s| !s.feats(fisherman, Feat::Reel).is_empty());
    scene.run_through(hooked + 1);
    scene.assert_pace(hog, hooked + 1..=hooked + 1, 1020);
}

#[test]
fn a_troop_that_is_dragged_onto_the_river_is_set_on_land() {
    let mut scene = Scene::sandbox();
    let fisherman = scene.place(Blue, "Fisherman", at(9000, 14400));
    let golem = scene.play(Red, "Golem", at(9000, 19500));
    let hit = scene.run_until(|s| !s.attacks(fisherman).is_empty());
    let river = 15_000..17_000;
    assert!(river.contains(&scene.position_after(golem, hit - 1).y) && !river.contains(&scene.position(golem).y));
}
