use threecrown::Side::{Blue, Red};
use threecrown::{Side, What};

use crate::scene::{C, RED_LEFT, Scene, at};

/// The tick and side of every launch.
fn launches(scene: &Scene) -> Vec<(i16, Side)> {
    let launches = scene.events().iter().filter(|event| matches!(event.what, What::Launched { .. }));
    launches.map(|event| (event.tick.0, event.source.unwrap().side())).collect()
}

#[test]
fn delayed_actions_run_by_due_tick_and_then_by_arrival() {
    let mut scene = Scene::sandbox();
    scene.play(Red, "Arrows", at(9500, 12500));
    scene.run_to(C + 4);
    scene.play(Blue, "Arrows", at(9500, 19500));
    scene.run_to(C + 40);

    assert_eq!(launches(&scene), [(C, Red), (C + 4, Red), (C + 4, Blue), (C + 8, Red), (C + 8, Blue), (C + 12, Blue)]);
}

#[test]
fn the_tiebreak_ends_the_statuses_of_towers() {
    let mut scene = Scene::sandbox();
    scene.run_to(5990);
    scene.play(Blue, "Poison", scene.position(RED_LEFT));
    scene.run_to(6060);

    // Its first pulse would come a second after it lands.
    assert_eq!(scene.hp(RED_LEFT), 3052);
}

#[test]
fn the_tiebreak_cancels_delayed_actions() {
    let mut scene = Scene::sandbox();
    scene.run_to(5999);
    scene.play(Blue, "Arrows", scene.position(RED_LEFT));
    scene.run_to(6060);

    assert_eq!(launches(&scene), [(5999, Blue)]);
    assert_eq!(scene.hp(RED_LEFT), 3052);
}
