use threecrown::Side::{Blue, Red};
use threecrown::{Point, What};

use crate::scene::{C, RED_LEFT, Scene, Who, at};

/// The tick, start and aim of a unit's first shot.
fn first_shot(scene: &Scene, shooter: Who) -> Option<(i16, Point, Point)> {
    scene.events_by(shooter).find_map(|event| match event.what {
        What::Launched { from, aim, .. } => Some((event.tick.0, from, aim)),
        _ => None,
    })
}

#[test]
fn a_towers_arrows_home_on_a_knight_and_arrive_sooner_as_he_nears() {
    let mut scene = Scene::sandbox();
    let knight = scene.play(Blue, "Knight", at(3500, 14500));
    scene.run_through(C + 126);

    assert_eq!(first_shot(&scene, RED_LEFT), Some((C + 70, at(3492, 25201), at(3282, 17454))));
    assert_eq!(scene.attacks(RED_LEFT), [C + 70, C + 86, C + 102, C + 118]);
    assert_eq!(scene.wounds(knight), [70 + 12, 86 + 11, 102 + 9, 118 + 8].map(|tick| (C + tick, 109)));
}

#[test]
fn a_bomb_lands_where_its_target_stood_at_the_launch() {
    let mut scene = Scene::sandbox();
    let bomber = scene.play(Blue, "Bomber", at(3500, 12500));
    let giant = scene.play(Red, "Giant", at(3500, 17500));
    scene.run_through(C + 35);

    assert_eq!(first_shot(&scene, bomber), Some((C + 23, at(3497, 12850), at(3465, 17350))));
    assert!(scene.events().iter().any(|e| matches!(e.what, What::Arrived { at: end, .. } if end == at(3465, 17350))));
    assert_eq!(scene.wounds(giant), [(C + 35, 212)]);
}

#[test]
fn a_shot_flies_on_after_its_shooter_dies() {
    let mut scene = Scene::sandbox();
    let musketeer = scene.place_with_hp(Blue, "Musketeer", at(3500, 18500), 1);
    scene.run_through(C + 13);
    scene.zap(musketeer);
    scene.step();
    assert_eq!((scene.is_alive(musketeer), scene.hp(RED_LEFT)), (false, 3052));

    scene.run_until(|s| s.hp(RED_LEFT) < 3052);
    assert_eq!(scene.hp(RED_LEFT), 3052 - 217);
}

#[test]
fn a_shot_at_a_dead_target_hurts_others_only_if_it_splashes() {
    for (shooter, hits) in [("Musketeer", 0), ("Wizard", 1)] {
        let mut scene = Scene::sandbox();
        let shooter = scene.place(Blue, shooter, at(9000, 12000));
        let target = scene.place_with_hp(Red, "Cannon", at(9000, 17500), 100);
        let bystander = scene.place(Red, "Cannon", at(9000, 19000));
        let launch = scene.run_until(|s| first_shot(s, shooter).is_some());
        scene.play(Blue, "Zap", at(9500, 15500));
        scene.run_through(launch + 12);

        assert_eq!(scene.death(target), Some(launch + 1));
        assert_eq!(scene.wounds(bystander).len(), hits);
    }
}
