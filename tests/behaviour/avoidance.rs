use threecrown::Side::{Blue, Red};

use crate::scene::{Scene, at};

#[test]
fn two_giants_who_meet_on_a_bridge_swerve_opposite_ways() {
    let mut scene = Scene::sandbox();
    let giants = [scene.play(Blue, "Giant", at(3500, 12500)), scene.play(Red, "Giant", at(3500, 19500))];
    let positions = |s: &Scene| giants.map(|giant| s.position(giant));

    scene.run_until(|s| positions(s) == [at(3285, 15256), at(3285, 16743)]);
    assert_eq!(scene.watch(positions), [[at(3235, 15257), at(3334, 16738)]]);
}

#[test]
fn a_troop_pushes_a_slower_one_going_its_way_and_does_not_swerve() {
    let mut scene = Scene::sandbox();
    let giant = scene.place(Blue, "Giant", at(3250, 11000));
    let hog = scene.place(Blue, "Hog Rider", at(3250, 9500));

    let longest_stride = (0..20).map(|_| scene.stride(giant).y).max().unwrap();
    assert!(longest_stride > 52, "the Giant was never pushed");
    assert_eq!([scene.position(giant).x, scene.position(hog).x], [3250, 3250]);
}
