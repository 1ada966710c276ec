use threecrown::Side::{Blue, Red};
use threecrown::{Cell, Mt};

use crate::scene::{Scene, at};

#[test]
fn a_hog_rider_jumps_the_river() {
    let mut scene = Scene::sandbox();
    let hog = scene.play(Blue, "Hog Rider", at(9500, 12500));
    scene.run_to(125);
    assert_eq!(scene.stride(hog), at(84, 84));

    scene.run_until(|s| s.unit(hog).is_jumping());
    assert_eq!((scene.frame(), scene.position(hog)), (139, at(11096, 14096)));
    assert_eq!(scene.unit(hog).route().collect::<Vec<_>>(), [Cell::new(27, 33)]);
    assert_eq!(scene.stride(hog), at(113, 113));

    scene.run_until(|s| !s.unit(hog).is_jumping());
    assert_eq!((scene.frame(), scene.position(hog)), (161, at(13582, 16582)));
}

#[test]
fn a_ground_attacker_lets_go_of_a_jumper_until_it_lands() {
    let mut scene = Scene::sandbox();
    let hog = scene.play(Blue, "Hog Rider", at(9500, 12500));
    let bomber = scene.place(Red, "Bomber", at(9500, 18500));

    scene.run_until(|s| s.unit(hog).is_jumping());
    assert!(scene.targets(bomber, hog));
    scene.step();
    assert!(!scene.targets(bomber, hog));
    scene.run_until(|s| !s.unit(hog).is_jumping());
    assert!(!scene.targets(bomber, hog));
    scene.step();
    assert!(scene.targets(bomber, hog));
}

#[test]
fn a_stun_does_not_stop_a_jump() {
    let mut scene = Scene::sandbox();
    let hog = scene.play(Blue, "Hog Rider", at(9500, 12500));
    scene.run_to(150);
    scene.zap(hog);
    scene.step();

    assert!(scene.unit(hog).is_stunned() && scene.unit(hog).is_jumping());
    assert!(scene.stride(hog).length() > Mt(150), "a jump's step is 160, and a walk's 120");
}

#[test]
fn a_hog_rider_ignores_a_push_in_his_jump_since_16_635() {
    for (game, pushes) in [("16.635", 0), ("15.535", 1)] {
        let mut scene = Scene::sandbox_at(game);
        let hog = scene.play(Blue, "Hog Rider", at(9500, 12500));
        scene.run_to(128);
        scene.play(Red, "Giant Snowball", at(12_000, 15_000));
        scene.run_until(|s| !s.wounds_from(hog, "Giant Snowball").is_empty());
        assert!(scene.position(hog).y > 14_500 && scene.position(hog).y < 16_500);
        assert_eq!(scene.pushes(hog).len(), pushes, "{game}");
    }
}
