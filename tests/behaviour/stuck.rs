//! Troops must never stand or shake in one place with nothing in their way.

use itertools::iproduct;
use threecrown::Engine;
use threecrown::Side::{Blue, Red};

use crate::scene::{C, Scene, at};
use crate::soak::{StuckWatch, play_checked};

#[test]
fn random_matches_keep_the_invariants_fit_the_capacities_and_leave_no_troop_stuck() {
    let mut engine = Engine::new();
    for seed in 0..200 {
        assert_eq!(play_checked(&mut engine, seed), Ok(()), "seed {seed}");
    }
}

#[test]
fn the_watch_reports_a_free_troop_that_stays_put_and_not_a_held_one() {
    for (spell, is_reported) in [("Poison", true), ("Freeze", false)] {
        let mut scene = Scene::sandbox();
        scene.place(Blue, "Knight", at(9500, 10500));
        scene.play(Red, spell, at(9500, 10500));
        scene.run_to(C + 10);

        let mut watch = StuckWatch::default();
        assert_eq!((0..100).any(|_| watch.look(&scene.battle, scene.catalog.tables()).is_some()), is_reported);
    }
}

#[test]
fn a_knight_knocked_aside_at_either_bridge_still_crosses() {
    let mut scene = Scene::sandbox();
    let opening = scene.battle;
    let sweep =
        iproduct!([Blue, Red], [3500, 14500], [-2000, -1000, 1000, 2000], [1500, 500, -500], (0..48).step_by(3));
    for (side, bridge, aside, short, cast) in sweep {
        let before_river = |distance| 16000 - distance * side.forward();
        scene.rewind_to(&opening);
        let knight = scene.play(side, "Knight", at(bridge, before_river(2500)));
        scene.run_to(C + cast);
        scene.play(!side, "Fireball", at(bridge + aside, before_river(short)));

        let crossed = scene.run_until(|s| (s.position(knight).y - 16000) * side.forward() > 3500);
        let case = format!("{side} at x {bridge}, a Fireball {aside} aside and {short} short after {cast} ticks");
        // Undisturbed he takes 120 ticks, and a push of a tile costs him under 50.
        assert!(crossed < C + 170, "{case}: he crosses on tick {crossed}");
        assert!(cast > 24 || short < 0 || !scene.pushes(knight).is_empty(), "{case}: it misses");
    }
}
