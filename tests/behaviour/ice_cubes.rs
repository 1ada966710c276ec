//! The hero Ice Wizard's button.

use threecrown::Point;
use threecrown::Side::{Blue, Red};

use crate::scene::{C, DUMMY, RED_LEFT, Scene, Who, at};

/// The hero, and an enemy that his shot has just marked.
fn marked(card: &str, point: Point) -> (Scene, Who, Who) {
    let mut scene = Scene::sandbox();
    let wizard = scene.place(Blue, "hero Ice Wizard", point - at(0, 5000));
    let enemy = scene.place(Red, card, point);
    scene.run_until(|s| !s.wounds_from(enemy, "Ice Wizard").is_empty());
    (scene, wizard, enemy)
}

/// Presses, and kills him once the cube is on its way. Returns the tick of the press.
fn press_and_die(scene: &mut Scene, wizard: Who) -> i16 {
    let press = scene.frame();
    scene.press(Blue, "Ice Wizard");
    scene.step();
    scene.slay(wizard);
    press
}

#[test]
fn the_cube_freezes_from_behind_its_target_for_five_seconds_and_leaves_a_slow() {
    let (mut scene, wizard, knight) = marked("Knight", at(3500, 22_000));
    let press = press_and_die(&mut scene, wizard);
    scene.run_to(press + 150);

    assert_eq!(scene.made_on("Ice Cube"), [press + 5]);
    assert_eq!(scene.made_at("Ice Cube"), [scene.position_after(knight, press) + at(0, 1500)]);
    assert_eq!(scene.wounds_from(knight, "Ice Wizard").last(), Some(&(press + 7, 46)));
    let cube = scene.made("Ice Cube")[0];
    let gone = scene.death(cube).unwrap();
    assert_eq!(gone, press + 105);
    assert_eq!(scene.wounds_from(RED_LEFT, "Ice Wizard"), [(press + 7, 38)]);
    assert!(scene.attacks(RED_LEFT).iter().all(|tick| !(press + 5..=gone).contains(tick)));
    scene.assert_pace(knight, press + 5..=gone, 0);
    scene.assert_pace(knight, gone + 1..=gone + 40, 42);
    scene.assert_pace(knight, gone + 41..=gone + 41, 60);
}

#[test]
fn left_alone_it_goes_after_100_ticks_or_42_after_its_last_victim() {
    for kill in [false, true] {
        let (mut scene, wizard, collector) = marked("Elixir Collector", DUMMY);
        let press = press_and_die(&mut scene, wizard);
        scene.run_to(press + 10);
        let cube = scene.made("Ice Cube")[0];
        let expected = if kill {
            // Its own side's spells spare the cube.
            scene.slay(collector) + 42
        } else {
            press + 105
        };
        assert_eq!(scene.run_until(|s| !s.is_alive(cube)), expected);
    }
}

#[test]
fn where_its_place_is_water_it_stands_at_its_targets_edge() {
    let (mut scene, wizard, _) = marked("Cannon", at(9000, 14_000));
    let press = press_and_die(&mut scene, wizard);
    scene.run_to(press + 6);
    assert_eq!(scene.made_at("Ice Cube"), [at(9000, 14_600)]);
}

#[test]
fn the_press_waits_for_his_own_shot_and_not_for_his_arrival_or_another_wizard() {
    let mut scene = Scene::sandbox();
    let far = scene.place(Red, "Elixir Collector", at(14_500, 18_500));
    scene.play(Blue, "hero Ice Wizard", at(14_500, 13_500));
    scene.run_until(|s| !s.wounds_from(far, "Ice Wizard").is_empty());
    let chilled = scene.place(Red, "Golem", at(3000, 11_000));
    scene.play(Blue, "hero Ice Wizard", at(500, 10_500));
    scene.step();
    assert!(scene.unit(chilled).statuses().count() > 0);
    scene.press(Blue, "Ice Wizard");
    let marked = scene.run_until(|s| !s.wounds_from(chilled, "Ice Wizard")[1..].is_empty());
    scene.run_to(marked + 10);
    assert_eq!(scene.made_on("Ice Cube"), [marked + 6]);
    assert!(scene.made_at("Ice Cube")[0].x < 9000);
}

#[test]
fn a_kill_while_the_press_waits_puts_the_cube_behind_the_dead() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "hero Ice Wizard", at(9000, 14_000));
    scene.press(Blue, "Ice Wizard");
    scene.run_to(C + 3);
    let skeleton = scene.place(Red, "Skeletons", at(9000, 18_000));
    let kill = scene.run_until(|s| !s.is_alive(skeleton));
    scene.run_to(kill + 10);
    assert_eq!(scene.made_on("Ice Cube"), [kill + 3]);
    assert_eq!(scene.made_at("Ice Cube"), [scene.position_after(skeleton, kill) + at(0, 1500)]);
}

#[test]
fn a_latecomer_is_not_frozen() {
    let (mut scene, wizard, _) = marked("Elixir Collector", at(9000, 18_000));
    let press = press_and_die(&mut scene, wizard);
    scene.run_to(press + 10);
    let latecomer = scene.place(Red, "Giant", at(7500, 20_000));
    assert_eq!(scene.watch(|s| s.unit(latecomer).is_stunned()), [false; 20]);
}
