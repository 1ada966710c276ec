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

#[test]
fn a_troop_swerves_for_one_that_is_beginning_to_recoil() {
    for (ticks_late, swerves) in [(0, true), (1, false)] {
        let set_up = || {
            let mut scene = Scene::sandbox();
            scene.place(Red, "Elixir Collector", at(3250, 18000));
            let firecracker = scene.place(Blue, "Firecracker", at(3250, 12000));
            (scene, firecracker)
        };
        let (mut rehearsal, firecracker) = set_up();
        let launch = rehearsal.run_until(|s| !s.attacks(firecracker).is_empty());

        // She faces the way that he goes, and slides to where he sees her without touching her.
        let (mut scene, firecracker) = set_up();
        scene.run_to(launch + ticks_late);
        let knight = scene.place(Blue, "Knight", scene.position(firecracker) - at(0, 1300));
        let aside = scene.stride(knight).x.abs();
        assert_eq!(aside > 45, swerves, "{aside} aside, {ticks_late} ticks after her launch");
    }
}
