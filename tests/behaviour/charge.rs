use threecrown::Side::{Blue, Red};

use crate::scene::{C, RED_LEFT, Scene, at};
use crate::story::amounts;

#[test]
fn a_charger_doubles_its_speed_after_its_run_up_and_hits_harder_once() {
    let chargers: [(_, _, &[i16]); 4] = [
        ("Prince", 42, &[783, 391]),
        ("Ram Rider", 42, &[542, 271]),
        ("Dark Prince", 50, &[532, 266]),
        ("Battle Ram", 50, &[573]),
    ];
    for (card, run_up, hits) in chargers {
        let mut scene = Scene::sandbox();
        let charger = scene.play(Blue, card, at(3500, 12500));
        scene.run_until(|s| s.wounds(RED_LEFT).len() == hits.len());

        scene.assert_pace(charger, C + 20..=C + 19 + run_up, 60);
        scene.assert_pace(charger, C + 20 + run_up..=C + 30 + run_up, 120);
        assert_eq!(amounts(&scene.wounds(RED_LEFT)), hits, "{card}");
    }
}

#[test]
fn a_charged_hit_has_no_wind_up() {
    let mut scene = Scene::sandbox();
    let prince = scene.play(Blue, "Prince", at(3500, 12500));
    let hit = scene.run_until(|s| !s.wounds(RED_LEFT).is_empty());
    scene.assert_pace(prince, hit - 1..=hit - 1, 120);
}

#[test]
fn a_zap_makes_a_charging_prince_start_his_run_up_again() {
    let mut scene = Scene::sandbox();
    let prince = scene.play(Blue, "Prince", at(3500, 8500));
    scene.run_to(C + 70);
    scene.zap(prince);
    scene.run_through(C + 125);

    scene.assert_pace(prince, C + 71..=C + 80, 0);
    scene.assert_pace(prince, C + 81..=C + 122, 60);
    scene.assert_pace(prince, C + 123..=C + 125, 120);
}

#[test]
fn a_battle_ram_breaks_on_its_hit() {
    let mut scene = Scene::sandbox();
    let ram = scene.play(Blue, "Battle Ram", at(9500, 12500));
    let building = scene.place(Red, "Elixir Collector", at(9500, 14500));
    let hit = scene.run_until(|s| !s.wounds_from(building, "Battle Ram").is_empty());

    assert_eq!(scene.wounds_from(building, "Battle Ram"), [(hit, 286)]);
    assert_eq!((scene.death(ram), scene.made_on("Barbarian")), (Some(hit), vec![hit; 2]));
}
