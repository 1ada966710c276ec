use threecrown::Side::Blue;
use threecrown::What;

use crate::scene::{BLUE_KING, C, RED_KING, RED_LEFT, Scene, Who, at};

fn wakings(scene: &Scene, king: Who) -> Vec<i16> {
    scene.events_on(king).filter(|event| event.what == What::Woke).map(|event| event.tick.0).collect()
}

#[test]
fn a_sleeping_king_ignores_an_enemy_in_range() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "Giant", at(6000, 24000));
    scene.run_to(C + 150);

    assert!(scene.hp(RED_LEFT) < 3052);
    assert_eq!(scene.events_by(RED_KING).count(), 0);
}

#[test]
fn a_zapped_king_has_a_target_in_frame_172_and_shoots_nine_ticks_later() {
    let mut scene = Scene::sandbox();
    let giant = scene.place(Blue, "Giant", at(6000, 24000));
    scene.zap(RED_KING);

    scene.run_until(|s| s.targets(RED_KING, giant));
    assert_eq!(scene.frame(), 172);
    scene.run_to(181);
    assert_eq!(scene.attacks(RED_KING), [180]);
}

#[test]
fn further_hits_and_stuns_do_not_delay_the_waking() {
    let mut scene = Scene::sandbox();
    scene.wear_down(RED_KING);
    assert_eq!(wakings(&scene, RED_KING), [C + 71]);
}

#[test]
fn a_fallen_princess_tower_wakes_its_own_king_alone() {
    let mut scene = Scene::sandbox();
    scene.fell(&[RED_LEFT]);
    let fall = scene.death(RED_LEFT).unwrap();
    scene.run_to(fall + 200);

    assert_eq!([wakings(&scene, RED_KING), wakings(&scene, BLUE_KING)], [vec![fall + 71], vec![]]);
}
