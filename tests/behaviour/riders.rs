use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, at};

#[test]
fn a_goblin_giant_s_riders_sit_behind_him() {
    let mut scene = Scene::sandbox();
    let giant = scene.play(Blue, "Goblin Giant", at(3500, 8500));
    scene.step();
    assert_eq!([1, 2].map(|k| scene.position(giant.member(k))), [at(3850, 7672), at(3162, 7666)]);
}

#[test]
fn a_rider_trails_its_mount_by_a_tick() {
    let mut scene = Scene::sandbox();
    let ram = scene.play(Blue, "Ram Rider", at(3500, 9500));
    scene.run_through(C + 30);
    scene.assert_pace(ram, C + 30..=C + 30, 60);
    assert_eq!(scene.position(ram.member(1)), scene.position_after(ram, C + 29));
}

#[test]
fn a_rider_is_stunned_with_its_mount_and_not_hurt() {
    let mut scene = Scene::sandbox();
    let ram = scene.play(Blue, "Ram Rider", at(3500, 13500));
    scene.play(Red, "Golem", at(3500, 17500));
    scene.play(Red, "Freeze", at(3500, 13500));
    scene.run_to(C + 60);

    let rider = ram.member(1);
    assert!(scene.unit(ram).is_stunned() && scene.unit(rider).is_stunned() && scene.attacks(rider).is_empty());
    assert_eq!(scene.wounds(rider), []);
}

#[test]
fn riders_die_with_their_mount_and_a_goblin_giant_s_get_down() {
    let mut scene = Scene::sandbox();
    let giant = scene.play(Blue, "Goblin Giant", at(3500, 8500));
    scene.step();
    let death = scene.slay(giant);

    assert_eq!([1, 2].map(|k| scene.death(giant.member(k))), [Some(death); 2]);
    assert_eq!(scene.made_at("Spear Goblin"), [at(3850, 7672), at(3162, 7666)]);
}

#[test]
fn a_bola_snares_a_troop() {
    let mut scene = Scene::sandbox();
    scene.play(Blue, "Ram Rider", at(3500, 13500));
    let knight = scene.play(Red, "Knight", at(5500, 18500));
    let hit = scene.run_until(|s| !s.wounds(knight).is_empty());
    scene.run_through(hit + 3);

    assert_eq!(scene.wounds(knight), [(hit, 104)]);
    scene.assert_pace(knight, hit + 1..=hit + 3, 18);
}
