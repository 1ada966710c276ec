//! `Scene::refusal` also checks that the battle is unchanged.

use threecrown::Side::{Blue, Red};
use threecrown::{Refusal, Setup};

use crate::scene::{RED_KING, Scene, at, dealt};

const DECK: &str = "Knight, P.E.K.K.A, Giant, Zap, Cannon, Archers, Fireball, Skeletons";

#[test]
fn no_card_may_be_played_before_tick_90_even_in_a_sandbox() {
    for setup in [dealt(DECK), Setup::sandbox()] {
        let mut scene = Scene::new(setup);
        scene.run_to(89);
        assert_eq!(scene.refusal(Blue, "Knight", at(3500, 8500)), Some(Refusal::Lockout));
        scene.step();
        assert_eq!(scene.refusal(Blue, "Knight", at(3500, 8500)), None);
    }
}

#[test]
fn no_card_may_be_played_once_the_match_is_over() {
    let mut scene = Scene::sandbox();
    scene.fell(&[RED_KING]);
    assert_eq!(scene.refusal(Blue, "Knight", at(3500, 8500)), Some(Refusal::MatchOver));
}

#[test]
fn a_card_in_the_queue_or_outside_the_deck_is_not_in_the_hand() {
    let mut scene = Scene::open(dealt(DECK));
    for card in ["Cannon", "Wizard"] {
        assert_eq!(scene.refusal(Blue, card, at(9500, 9500)), Some(Refusal::NotInHand));
    }
}

#[test]
fn the_hand_is_judged_before_elixir_and_elixir_before_the_tap() {
    let mut scene = Scene::open(dealt(DECK));
    scene.play(Blue, "Giant", at(9500, 9500));
    scene.step();
    let on_water = |card| scene.refusal(Blue, card, at(9500, 16500)).unwrap();
    assert_eq!(["Giant", "P.E.K.K.A"].map(on_water), [Refusal::NotInHand, Refusal::NotEnoughElixir]);
}

#[test]
fn an_illegal_tap_says_which_rule_it_breaks() {
    let taps = [
        (Blue, "Zap", at(0, 9500), Refusal::OutOfArena),
        (Blue, "Zap", at(9500, 32000), Refusal::OutOfArena),
        (Blue, "Knight", at(i32::MAX, i32::MIN), Refusal::OutOfArena),
        (Blue, "Knight", at(9500, 15500), Refusal::Water),
        (Blue, "Knight", at(9500, 15000), Refusal::Water),
        (Red, "Cannon", at(9500, 16999), Refusal::Water),
        (Blue, "Knight", at(500, 500), Refusal::NoDeploy),
        (Blue, "Knight", at(500, 14500), Refusal::NoDeploy),
        (Red, "Cannon", at(9500, 29500), Refusal::NoDeploy),
        (Blue, "Knight", at(3500, 15500), Refusal::OutOfTerritory),
        (Red, "Minions", at(9500, 14500), Refusal::OutOfTerritory),
        (Blue, "Cannon", at(9500, 20500), Refusal::OutOfTerritory),
    ];
    let mut scene = Scene::sandbox();
    for (side, card, tap, refusal) in taps {
        assert_eq!(scene.refusal(side, card, tap), Some(refusal), "{side} {card} at {tap:?}");
    }
}

#[test]
fn a_building_is_refused_when_its_half_has_no_room_left() {
    let mut scene = Scene::sandbox();
    // The half is 18 by 15 tiles, so it cannot hold 30 footprints of 3 by 3 as well as its towers.
    let first_refusal = (0..30).find_map(|_| {
        scene.step();
        scene.refusal(Blue, "Cannon", at(9500, 9500))
    });
    assert_eq!(first_refusal, Some(Refusal::Occupied));
}
