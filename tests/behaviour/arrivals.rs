use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, at};

#[test]
fn some_troops_arrive_with_a_blast() {
    for (card, delay, damage) in [("Electro Wizard", 0, 192), ("Ice Wizard", 0, 84), ("Mega Knight", 6, 430)] {
        let mut scene = Scene::sandbox();
        let enemy = scene.place(Red, "Elixir Collector", at(9500, 14500));
        scene.play(Blue, card, at(9500, 12500));
        scene.run_to(C + 20);
        assert_eq!(scene.wounds_from(enemy, card), [(C + delay, damage)], "{card}");
    }
}

#[test]
fn the_two_wizards_deploy_a_tick_longer_than_others() {
    for card in ["Electro Wizard", "Ice Wizard"] {
        let mut scene = Scene::sandbox();
        let wizard = scene.play(Blue, card, at(9500, 10500));
        assert_eq!(scene.run_until(|s| s.position(wizard) != at(9500, 10500)), C + 21, "{card}");
    }
}

#[test]
fn a_wizard_that_arrives_with_a_spell_is_targeted_a_tick_later_than_others() {
    for (card, tick) in [("Wizard", C), ("Ice Wizard", C + 1)] {
        let mut scene = Scene::sandbox();
        let musketeer = scene.place(Red, "Musketeer", at(9500, 18_500));
        let wizard = scene.play(Blue, card, at(9500, 13_500));
        assert_eq!(scene.run_until(|s| s.is_alive(wizard) && s.targets(musketeer, wizard)), tick, "{card}");
    }
}

#[test]
fn a_wizard_that_arrives_with_a_spell_is_pushed_a_tick_before_he_pushes() {
    let mut scene = Scene::sandbox();
    let knight = scene.play(Blue, "Knight", at(9500, 10_500));
    scene.step();
    let (stood, tile) = (scene.position(knight), at(9500, 10_500));
    let wizard = scene.play(Blue, "Ice Wizard", tile);
    scene.step();

    assert!(scene.position(wizard) != tile && scene.position(knight) == stood);
    scene.step();
    assert_ne!(scene.position(knight), stood);
}
