use threecrown::Engine;
use threecrown::Side::{Blue, Red};

use crate::matches::RandomMatch;
use crate::scene::{C, RED_LEFT, Scene, at};

/// Units, shots, statuses, knockbacks, delayed actions and a command, all under way.
fn busy_scene() -> Scene {
    let mut scene = Scene::sandbox();
    for x in [3500, 9500, 14500] {
        scene.play(Blue, "Skeleton Army", at(x, 12500));
        scene.play(Blue, "Minion Horde", at(x, 12500));
        scene.play(Red, "Barbarians", at(x, 19500));
        scene.play(Red, "Cannon", at(x, 21500));
    }
    scene.run_to(C + 20);
    scene.play(Blue, "Fireball", at(9500, 18500));
    scene.run_to(C + 44);
    scene.play(Blue, "Zap", at(3500, 18500));
    scene.play(Red, "Arrows", at(14500, 13500));
    scene.run_to(C + 47);
    scene.play(Red, "Hog Rider", at(9500, 17500));
    scene
}

#[test]
fn a_fork_of_a_busy_board_is_equal_and_plays_on_alike_in_another_engine() {
    let mut scene = busy_scene();
    let (mut engine, mut fork) = (Engine::new(), Scene::sandbox().battle);
    fork.fork_from(&scene.battle);

    for _ in 0..300 {
        assert_eq!((&fork, fork.hash()), (&scene.battle, scene.battle.hash()));
        scene.step();
        engine.advance(&mut fork, 1);
    }
}

#[test]
fn a_fork_into_a_dirtier_battle_ends_as_the_original_does() {
    let (dirty, mut engine) = (busy_scene().battle, Engine::new());
    for seed in 0..30 {
        let mut original = RandomMatch::with_any_decks(&mut engine, seed);
        for _ in 0..seed * 60 {
            original.step(&mut engine, &mut ());
        }
        let mut fork = original;
        fork.battle = dirty;
        fork.battle.fork_from(&original.battle);

        assert_eq!(fork.battle, original.battle, "seed {seed}");
        assert_eq!(fork.finish(&mut engine, &mut ()), original.finish(&mut engine, &mut ()), "seed {seed}");
    }
}

#[test]
fn battles_that_differ_only_in_a_waiting_command_are_not_equal() {
    let mut scene = Scene::sandbox();
    let before = scene.battle;
    scene.zap(RED_LEFT);
    assert_ne!(scene.battle, before);
}
