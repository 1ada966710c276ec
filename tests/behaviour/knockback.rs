use threecrown::Side::{Blue, Red};
use threecrown::{Cell, What};

use crate::scene::{C, Scene, Who, at};

fn was_pushed(scene: &Scene, who: Who) -> bool {
    scene.events_on(who).any(|event| matches!(event.what, What::Pushed { .. }))
}

/// Red's Fireball has just landed one tile short of this card, which is still deploying.
fn fireballed(card: &str) -> (Scene, Who) {
    let mut scene = Scene::sandbox();
    scene.play(Red, "Fireball", at(14500, 10500));
    scene.run_to(C + 25);
    let victim = scene.play(Blue, card, at(14500, 11500));
    scene.run_until(|s| !s.wounds(victim).is_empty());
    (scene, victim)
}

#[test]
fn a_fireball_slides_a_knight_in_ever_shorter_steps_and_one_back() {
    let (mut scene, knight) = fireballed("Knight");
    for step in [200, 175, 150, 125, 100, 75, 50, 25, 0, -25, 0] {
        assert_eq!(scene.stride(knight), at(0, step));
    }
}

#[test]
fn a_fireball_moves_neither_a_heavy_troop_nor_a_building() {
    for card in ["Giant", "P.E.K.K.A", "Cannon"] {
        let (mut scene, victim) = fireballed(card);
        assert_eq!(scene.stride(victim), at(0, 0), "{card}");
    }
}

#[test]
fn a_knockback_runs_on_through_a_stun() {
    let (mut scene, knight) = fireballed("Knight");
    scene.zap(knight);
    for step in [200, 175, 150] {
        assert_eq!(scene.stride(knight), at(0, step));
    }
    assert!(scene.unit(knight).is_stunned());
}

#[test]
fn a_knockback_cancels_the_attack_and_keeps_the_target() {
    let mut scene = Scene::sandbox();
    let knight = scene.place(Blue, "Knight", at(9500, 17500));
    let cannon = scene.place(Red, "Cannon", at(9500, 19500));
    scene.play(Red, "Fireball", at(9500, 18500));
    scene.run_to(C + 12);
    assert!(scene.unit(knight).is_attacking());

    scene.run_until(|s| was_pushed(s, knight));
    assert!(!scene.unit(knight).is_attacking() && scene.targets(knight, cannon));
}

#[test]
fn a_hog_rider_knocked_back_in_a_jump_is_set_ashore_and_then_flies_on() {
    let mut scene = Scene::sandbox_at("15.535");
    let hog = scene.play(Blue, "Hog Rider", at(9500, 12500));
    let is_on_water = |s: &Scene| s.catalog.tables().arena().water.has(Cell::of(s.position(hog)));
    scene.run_to(126);
    scene.play(Red, "Fireball", at(12500, 16500));
    scene.run_to(147);
    assert!(scene.unit(hog).is_jumping());

    let hit = scene.run_until(|s| was_pushed(s, hog));
    assert!(is_on_water(&scene));
    scene.run_through(hit + 10);
    assert!(!is_on_water(&scene) && scene.unit(hog).is_jumping());
    assert!(scene.stride(hog).length().0 > 150, "a jump's step is 160, and a walk's 120");
}
