use threecrown::Side::Blue;

use crate::scene::{C, Scene, at};

#[test]
fn a_cannon_drains_steadily_from_the_end_of_its_deploy() {
    let mut scene = Scene::sandbox();
    let cannon = scene.play(Blue, "Cannon", at(9500, 10500));
    scene.run_to(C + 19);

    assert_eq!(scene.watch(|s| s.hp(cannon)), [824, 823, 822, 820, 819, 818]);
    assert_eq!(scene.run_until(|s| !s.is_alive(cannon)), C + 621);
}

#[test]
fn damage_shortens_a_cannons_life_and_a_stun_does_not_pause_it() {
    let mut scene = Scene::sandbox();
    let cannon = scene.play(Blue, "Cannon", at(9500, 10500));
    scene.run_to(C + 50);
    scene.zap(cannon);

    // The 824 - 192 that are left take 462 ticks at 1.37 a tick.
    assert_eq!(scene.run_until(|s| !s.is_alive(cannon)), C + 19 + 462);
}
