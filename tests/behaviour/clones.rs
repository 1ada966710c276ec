use threecrown::Side::{Blue, Red};
use threecrown::Unit;

use crate::scene::{C, Scene, at};

/// The hit points and shield of each copy, just after Blue has played a card and cloned it.
fn copies_of(card: &str) -> (Scene, Vec<(i16, i16)>) {
    let mut scene = Scene::sandbox();
    scene.play(Blue, card, at(9500, 10500));
    scene.run_to(C + 19);
    scene.play(Blue, "Clone", at(9500, 10500));
    scene.step();
    let copies = copies(&scene).map(|unit| (unit.max_hp().0, unit.shield().0)).collect();
    (scene, copies)
}

fn copies(scene: &Scene) -> impl Iterator<Item = Unit<'_>> {
    scene.battle.units().filter(|unit| unit.actor().is_copy())
}

#[test]
fn a_copy_has_one_hit_point_and_one_of_shield_and_its_riders_are_copies() {
    assert_eq!(copies_of("Knight").1, [(1, 0)]);
    assert_eq!(copies_of("Dark Prince").1, [(1, 1)]);
    assert_eq!(copies_of("Goblin Giant").1, [(1, 0); 3]);
}

#[test]
fn a_clone_leaves_out_buildings_enemies_and_copies() {
    assert_eq!(copies_of("Cannon").1, []);

    let (mut scene, _) = copies_of("Knight");
    scene.place(Red, "Giant", at(7500, 10500));
    scene.play(Blue, "Clone", at(9500, 10500));
    scene.step();
    assert_eq!(copies(&scene).count(), 2);
}

#[test]
fn a_troop_and_its_copy_slide_apart_for_ten_ticks() {
    let mut scene = Scene::sandbox();
    let knight = scene.play(Blue, "Knight", at(3500, 9500));
    scene.run_to(C + 29);
    scene.play(Blue, "Clone", at(3500, 10500));
    scene.run_through(C + 40);

    let copy = scene.made("Knight")[1];
    assert_eq!(scene.position_after(copy, C + 29), scene.position_after(knight, C + 29));
    for tick in C + 30..=C + 39 {
        let (forward, back) = (scene.step_on(knight, tick).y, -scene.step_on(copy, tick).y);
        assert!([forward, back].iter().all(|step| (124..=125).contains(step)), "{forward} and {back} on tick {tick}");
    }
    scene.assert_pace(copy, C + 40..=C + 40, 60);
}

#[test]
fn a_copied_golem_dies_into_golemites_of_one_hit_point() {
    let (mut scene, _) = copies_of("Golem");
    scene.slay(scene.made("Golem")[1]);
    assert_eq!(scene.made("Golemite").into_iter().map(|golemite| scene.hp(golemite)).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn a_copy_arrives_without_a_blast() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Electro Wizard", at(9500, 12500));
    scene.run_to(C + 5);
    let enemy = scene.place(Red, "Elixir Collector", at(11500, 12500));
    scene.play(Blue, "Clone", at(9500, 12500));
    scene.run_to(C + 15);
    assert_eq!((copies(&scene).count(), scene.wounds_from(enemy, "Electro Wizard")), (1, vec![]));
}

#[test]
fn a_copy_has_no_shield_if_its_original_has_lost_its_own() {
    let mut scene = Scene::sandbox();
    let prince = scene.place(Blue, "Dark Prince", at(9500, 9500));
    for _ in 0..2 {
        scene.zap(prince);
        scene.step();
    }
    scene.play(Blue, "Clone", at(9500, 9500));
    scene.step();
    scene.zap(prince);
    scene.step();
    assert_eq!(scene.population(), 1, "one Zap kills the copy");
}
