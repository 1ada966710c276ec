//! The match modes other than the standard one.

use threecrown::Side::Blue;
use threecrown::{Catalog, Outcome};

use crate::scene::{ELIXIR, RED_LEFT, Scene, at, dealt};

const SPELLS: &str = "Rocket, Lightning, Fireball, Poison, Zap, Arrows, Freeze, Rage";

fn in_mode(name: &str) -> Scene {
    Scene::new(dealt(SPELLS).mode(Catalog::built_in().mode(name).unwrap()))
}

/// After a play at this second: the ms in which the bar would fill, and the ms until the hand is full again.
fn pace(name: &str, second: i16) -> (i32, i16) {
    let mut scene = in_mode(name);
    scene.run_to(20 * second);
    scene.play(Blue, "Poison", at(9000, 16_000));
    scene.play(Blue, "Fireball", at(9000, 16_000));
    scene.step();
    let before = scene.elixir(Blue);
    let first = scene.frame() - 1;
    scene.step();
    let bar_ms = 10 * ELIXIR * 50 / (scene.elixir(Blue) - before);
    let second_draw = scene.run_until(|s| !s.hand(Blue).contains(&"-"));
    (bar_ms, (second_draw - first) * 50)
}

#[test]
fn each_mode_starts_with_its_own_elixir() {
    let modes = ["standard", "double-elixir", "triple-elixir", "sudden-death", "ramp-up"];
    assert_eq!(modes.map(|name| in_mode(name).elixir(Blue) / ELIXIR), [6, 0, 0, 6, 3]);
}

#[test]
fn each_mode_fills_the_bar_and_the_hand_at_its_own_pace() {
    for (name, second, bar_ms, draw_ms) in [
        ("double-elixir", 20, 14_000, 500),
        ("double-elixir", 250, 14_000, 500),
        ("triple-elixir", 20, 9300, 350),
        ("sudden-death", 110, 14_000, 500),
        ("sudden-death", 121, 9300, 350),
        ("ramp-up", 50, 28_000, 1000),
        ("ramp-up", 61, 14_000, 500),
        ("ramp-up", 121, 9300, 350),
        ("ramp-up", 181, 7000, 250),
        ("ramp-up", 241, 5600, 200),
    ] {
        let (bar, draw) = pace(name, second);
        // Income is a whole number of units a tick.
        assert!((bar - bar_ms).abs() < 10, "{name} at {second} s: {bar}");
        assert_eq!(draw, draw_ms, "{name} at {second} s");
    }
}

#[test]
fn in_sudden_death_the_first_crown_wins() {
    let mut scene = Scene::open(threecrown::Setup::sandbox().mode(Catalog::built_in().mode("sudden-death").unwrap()));
    scene.fell(&[RED_LEFT]);
    assert_eq!(scene.battle.outcome(), Some(Outcome::Won(Blue)));
}

#[test]
fn with_no_crown_sudden_death_goes_to_the_tiebreak_after_five_minutes() {
    let mut scene = in_mode("sudden-death");
    scene.run_to(200);
    scene.play(Blue, "Fireball", scene.position(RED_LEFT));
    scene.run_to(6000);
    assert_eq!(scene.battle.outcome(), None);
    scene.run_until(|s| s.battle.outcome() == Some(Outcome::Won(Blue)));
}
