//! The hero Dark Prince's button. The ticks and points are those of recordings of the game.

use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, at};

#[test]
fn he_hops_back_ten_times_and_stands_until_40_ticks_after_the_press() {
    let mut scene = Scene::sandbox();
    let prince = scene.place(Blue, "hero Dark Prince", at(14_500, 11_500));
    scene.press(Blue, "Dark Prince");
    assert_eq!([(); 10].map(|()| scene.stride(prince)), [at(0, -200); 10]);
    scene.run_through(C + 40);
    scene.assert_pace(prince, C + 10..=C + 39, 0);
    scene.assert_pace(prince, C + 40..=C + 40, 60);
    assert_eq!(scene.hp(prince), 1200);
}

#[test]
fn his_mount_is_pushed_off_him_and_stands_until_23_ticks_after_the_press() {
    for (side, point, push) in [(Blue, at(14_500, 11_500), at(-49, -86)), (Red, at(14_500, 20_499), at(60, 119))] {
        let mut scene = Scene::sandbox();
        scene.place(side, "hero Dark Prince", point);
        scene.press(side, "Dark Prince");
        scene.run_through(C + 23);
        let rhino = scene.made("Rhino")[0];
        assert_eq!(scene.position_after(rhino, C), point + push);
        scene.assert_pace(rhino, C + 2..=C + 22, 0);
        scene.assert_pace(rhino, C + 23..=C + 23, 60);
    }
}

#[test]
fn his_mount_stamps_11_ticks_after_the_press() {
    let mut scene = Scene::sandbox();
    scene.place(Blue, "hero Dark Prince", at(14_500, 11_500));
    let knight = scene.place(Red, "Knight", at(14_500, 13_700));
    scene.press(Blue, "Dark Prince");
    scene.run_through(C + 11);
    assert_eq!(scene.wounds_from(knight, "Dark Prince"), [(C + 11, 307)]);
    assert!((248..=250).contains(&scene.stride(knight).length().0));
}

#[test]
fn a_press_in_a_river_jump_takes_effect_as_he_lands_and_no_hop_ends_on_water() {
    let mut scene = Scene::sandbox();
    let prince = scene.place(Blue, "hero Dark Prince", at(10_500, 13_000));
    scene.place(Red, "Elixir Collector", at(10_500, 19_900));
    scene.run_until(|s| s.unit(prince).is_jumping());
    scene.press(Blue, "Dark Prince");
    let landing = scene.run_until(|s| !s.unit(prince).is_jumping());
    assert_eq!((scene.made_on("Rhino"), scene.position(prince).y), (vec![landing], 17_250));
    assert_eq!(scene.watch(|s| s.position(prince).y), [17_050, 17_250, 17_050]);
}

#[test]
fn he_loses_his_shield_on_foot_since_16_635() {
    for (game, shield) in [("16.635", 0), ("15.535", 240)] {
        let mut scene = Scene::sandbox_at(game);
        let prince = scene.place(Blue, "hero Dark Prince", at(3500, 9000));
        scene.press(Blue, "Dark Prince");
        scene.step();
        assert_eq!(scene.unit(prince).shield().0, shield, "{game}");
    }
}
