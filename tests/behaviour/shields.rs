use threecrown::Side::{Blue, Red};

use crate::scene::{Scene, Who, at};

fn health(scene: &Scene, who: Who) -> (i16, i16) {
    (scene.unit(who).shield().0, scene.hp(who))
}

#[test]
fn a_shield_takes_the_whole_of_the_hit_that_breaks_it() {
    let mut scene = Scene::sandbox();
    let prince = scene.place(Red, "Dark Prince", at(9700, 14500));
    let pekka = scene.place(Blue, "Mini P.E.K.K.A", at(8300, 14500));
    assert_eq!(health(&scene, prince), (240, 1200));

    scene.run_until(|s| s.attacks(pekka).len() == 1);
    assert_eq!(health(&scene, prince), (0, 1200));
    scene.run_until(|s| s.attacks(pekka).len() == 2);
    assert_eq!(health(&scene, prince), (0, 445));
}

#[test]
fn a_later_hit_of_the_same_tick_gets_past_a_broken_shield() {
    let mut scene = Scene::sandbox();
    let prince = scene.play(Red, "Dark Prince", at(9500, 20500));
    for _ in 0..3 {
        scene.play(Blue, "Zap", at(9500, 20500));
    }
    scene.step();
    assert_eq!(health(&scene, prince), (0, 1200 - 192));
}

#[test]
fn a_shield_stops_no_status() {
    let mut scene = Scene::sandbox();
    let guard = scene.place(Red, "Guards", at(9500, 20500));
    scene.zap(guard);
    scene.step();
    assert_eq!((health(&scene, guard), scene.unit(guard).is_stunned()), ((256 - 192, 81), true));
}
