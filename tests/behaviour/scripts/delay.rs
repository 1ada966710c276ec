//! Scripts under a command delay.

use threecrown::Side::{Blue, Red};

use super::{Game, OWN};
use crate::scene::at;

const GIANT: &str = "Giant, Musketeer, Skeletons, Ice Spirit, Knight, Hog Rider, Cannon, The Log";

fn delayed(deck: &str, rules: &str) -> Game {
    Game::with(deck, rules, Blue, |setup| setup.command_delay(21))
}

#[test]
fn it_goes_on_deciding_while_a_play_waits() {
    let given = delayed(OWN, "play Skeletons or Cannon at back").run(40);
    let given: Vec<_> = given.iter().map(|one| (one.tick, &*one.card)).collect();
    assert_eq!(given, [(100, "Skeletons"), (110, "Cannon")]);
}

#[test]
fn a_waiting_play_has_spent_its_elixir_and_left_the_hand() {
    let rules = "play Cannon at back if elixir >= 7\nplay Musketeer at back if elixir >= 7 or holding Cannon";
    assert_eq!(delayed(OWN, rules).cards(40), ["Cannon"]);
}

#[test]
fn a_waiting_building_counts_as_one_of_its_units() {
    let mut game = delayed(OWN, "answer enemy with Cannon\nanswer enemy with Musketeer if no my building");
    game.scene.place(Red, "Giant", at(3500, 17_000));
    assert_eq!(game.cards(40), ["Cannon"]);
}

#[test]
fn no_second_spell_is_cast_at_units_that_the_first_will_destroy() {
    let deck = "Fireball, Zap, Cannon, Skeletons, Knight, Hog Rider, Ice Spirit, The Log";
    let mut game = delayed(deck, "play Fireball or Zap at best");
    let cannon = game.scene.place_with_hp(Red, "Cannon", at(9000, 21_000), 150);
    assert_eq!(game.cards(80), ["Fireball"]);
    assert!(!game.scene.is_alive(cannon));
}

#[test]
fn an_answer_lands_as_its_threat_crosses_the_line() {
    let mut game = delayed(OWN, "think 0.05s\nanswer enemy below 15 with Cannon at back");
    let hog = game.scene.place(Red, "Hog Rider", at(3500, 23_000));
    assert!((0..200).any(|_| !game.run(1).is_empty()));
    game.run(20);
    let y = game.scene.position(hog).y;
    assert!((14_500..15_500).contains(&y), "{y}");
}

#[test]
fn a_push_goes_on_behind_a_first_step_that_is_still_waiting() {
    let rules = "push siege = Giant at right bridge then Skeletons behind siege\nstart siege if seconds = 5";
    let given = delayed(GIANT, rules).run(20);
    assert_eq!((given[1].tick, &*given[1].card, given[1].at), (110, "Skeletons", Some((14.5, 12.5))));
}

#[test]
fn a_step_is_not_skipped_when_a_waiting_play_will_draw_its_card() {
    let rules = "push rush = Ice Spirit at back then Knight at back\nstart rush if seconds = 5";
    assert_eq!(delayed(GIANT, rules).cards(60), ["Ice Spirit", "Knight"]);
}
