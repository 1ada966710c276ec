use threecrown::Feat;
use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, Who, at};

fn hidden_tesla() -> (Scene, Who) {
    let mut scene = Scene::sandbox();
    let tesla = scene.play(Blue, "Tesla", at(9500, 12500));
    scene.run_to(C + 40);
    (scene, tesla)
}

#[test]
fn a_tesla_can_be_hit_while_it_deploys_and_not_once_it_hides() {
    for (tick, is_hit) in [(10, true), (25, false)] {
        let mut scene = Scene::sandbox();
        let tesla = scene.play(Blue, "Tesla", at(9500, 12500));
        scene.run_to(C + tick);
        scene.zap(tesla);
        scene.step();
        assert_eq!([!scene.wounds(tesla).is_empty(), scene.unit(tesla).is_stunned()], [is_hit; 2]);
    }
}

#[test]
fn a_hidden_tesla_still_decays() {
    let (scene, tesla) = hidden_tesla();
    assert!(!scene.unit(tesla).is_exposed() && scene.hp(tesla) < 1182);
}

#[test]
fn a_tesla_rises_for_an_enemy_and_hides_six_ticks_after_its_last_kill() {
    let (mut scene, tesla) = hidden_tesla();
    let skeleton = scene.place(Red, "Skeletons", at(9500, 18000));
    let kill = scene.run_until(|s| !s.is_alive(skeleton));
    assert_eq!((scene.feats(tesla, Feat::Rise), kill), (vec![C + 40], C + 47));
    assert_eq!(scene.run_until(|s| !s.unit(tesla).is_exposed()), kill + 6);
}

#[test]
fn a_tesla_that_has_just_gone_down_takes_damage_for_sixteen_ticks() {
    for (delay, hits) in [(16, 1), (17, 0)] {
        let (mut scene, tesla) = hidden_tesla();
        let skeleton = scene.place(Red, "Skeletons", at(9500, 18000));
        let kill = scene.run_until(|s| !s.is_alive(skeleton));
        scene.run_to(kill + 6 + delay);
        scene.zap(tesla);
        scene.step();
        assert_eq!(scene.wounds(tesla).len(), hits, "after {delay} ticks");
    }
}
