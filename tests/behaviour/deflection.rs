//! What a Monk does to shots while he deflects.

use threecrown::Point;
use threecrown::Side::{Blue, Red};

use crate::scene::{C, RED_LEFT, RED_RIGHT, Scene, Who, at};
use crate::story::amounts;

/// The last tick on which he is protected.
const END: i16 = C + 92;

fn deflecting(point: Point) -> (Scene, Who) {
    let mut scene = Scene::sandbox();
    let monk = scene.place(Blue, "Monk", point);
    scene.press(Blue, "Monk");
    scene.run_to(C + 15);
    (scene, monk)
}

#[test]
fn a_shot_goes_back_to_its_shooter_at_full_strength() {
    let (mut scene, monk) = deflecting(at(9500, 14500));
    let cannon = scene.place(Red, "Cannon", at(9500, 19500));
    scene.run_until(|s| !s.wounds(cannon).is_empty());
    assert_eq!([monk, cannon].map(|who| amounts(&scene.wounds(who))), [[70], [202]]);
}

#[test]
fn a_crown_tower_takes_a_quarter_of_its_own_arrow() {
    let (mut scene, _) = deflecting(at(3500, 20000));
    scene.run_until(|s| !s.wounds(RED_LEFT).is_empty());
    assert_eq!(amounts(&scene.wounds(RED_LEFT)), [109 / 4]);
}

#[test]
fn a_splash_shot_bursts_on_its_shooter_and_spares_his_friends() {
    for (card, damage) in [("Wizard", 304), ("Bomber", 212)] {
        let (mut scene, _) = deflecting(at(9500, 14500));
        let friend = scene.place(Blue, "Elixir Collector", at(9500, 12800));
        let shooter = scene.place(Red, card, at(9500, 18500));
        scene.run_until(|s| !s.wounds(shooter).is_empty());
        assert_eq!((amounts(&scene.wounds(shooter)), scene.wounds(friend)), (vec![damage], vec![]), "{card}");
    }
}

#[test]
fn a_thrown_spell_goes_to_the_nearest_enemy_tower() {
    for (spell, on_monk, waves) in [("Fireball", 240, 1), ("Rocket", 519, 1), ("Arrows", 42, 3)] {
        let (mut scene, monk) = deflecting(at(12500, 14500));
        let friend = scene.place(Blue, "Elixir Collector", at(12500, 12800));
        scene.play(Red, spell, at(12500, 14000));
        scene.run_to(END + 40);
        assert_eq!(amounts(&scene.wounds_from(monk, spell)), vec![on_monk; waves], "{spell}");
        assert_eq!((scene.wounds_from(RED_RIGHT, "Monk").len(), scene.wounds(friend)), (waves, vec![]), "{spell}");
    }
}

#[test]
fn a_goblin_barrel_s_goblins_land_by_the_enemy_s_tower_and_fight_for_him() {
    let (mut scene, _) = deflecting(at(3500, 13500));
    scene.play(Red, "Goblin Barrel", at(3500, 13500));
    scene.run_until(|s| s.population() == 4);
    assert!(scene.battle.units().filter(|unit| !unit.is_tower()).all(|unit| unit.side() == Blue));
    scene.run_until(|s| !s.wounds(RED_LEFT).is_empty());
}

#[test]
fn a_log_rolls_back() {
    let (mut scene, monk) = deflecting(at(9500, 13500));
    let enemy = scene.place(Red, "Elixir Collector", at(9500, 21500));
    scene.play(Red, "The Log", at(9500, 18500));
    scene.run_to(END);
    assert_eq!((scene.wounds(monk).len(), scene.position(monk)), (1, at(9500, 13500)));
    assert_eq!(amounts(&scene.wounds(enemy)), [268]);
}

#[test]
fn a_tornado_does_not_move_him() {
    let (mut scene, monk) = deflecting(at(9500, 13500));
    scene.play(Red, "Tornado", at(12500, 13500));
    scene.run_to(C + 60);
    assert_eq!(scene.position(monk), at(9500, 13500));
}

#[test]
fn a_spirit_s_jump_is_not_deflected() {
    let (mut scene, monk) = deflecting(at(9500, 13500));
    scene.place(Red, "Ice Spirit", at(9500, 14900));
    scene.run_until(|s| s.unit(monk).is_stunned());
    assert!(scene.shots("Monk").is_empty());
}
