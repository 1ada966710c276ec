//! Pushes, and their queued steps.

use threecrown::Side::{Blue, Red};
use threecrown::agents::Agent;

use super::Game;
use crate::scene::at;

const DECK: &str = "Giant, Musketeer, Skeletons, Ice Spirit, Knight, Hog Rider, Cannon, The Log";
const POST: &str = "place post = 3.5, 9.5";
const START: &str = "start siege if seconds = 5";

fn game(steps: &str, rules: &str) -> Game {
    Game::with_deck(DECK, &format!("{POST}\npush siege = {steps}\n{rules}"))
}

#[test]
fn a_step_waits_for_its_condition_and_meanwhile_the_rules_below_act() {
    let steps = "Giant at right post\n then Skeletons behind siege when front(siege) >= 12";
    let mut game = game(steps, &format!("{START}\nplay Ice Spirit at back"));
    let given = game.run(200);
    assert_eq!(given.iter().map(|one| &*one.card).collect::<Vec<_>>(), ["Giant", "Ice Spirit", "Skeletons"]);
    assert_eq!(given[2].at, Some((14.5, 10.5)));
    assert_eq!(game.agent.rule_counts(), [1, 1, 1], "the step, the start and the last rule");
    assert!(game.agent.last_rule().unwrap().starts_with("test.crown:4: then Skeletons behind siege"));
}

#[test]
fn a_step_at_a_place_keeps_to_the_lane_of_its_push() {
    assert_eq!(game("Giant at right post then Skeletons at bridge", START).run(20)[1].at, Some((14.5, 14.5)));
}

#[test]
fn a_due_step_saves_up_against_the_rules_below_but_not_those_above() {
    let steps = "Giant at post then Musketeer behind siege";
    let below = format!("{START}\nplay Skeletons at back");
    assert_eq!(game(steps, &below).cards(140), ["Giant", "Musketeer", "Skeletons"]);
    let above = format!("play Skeletons at back if seconds > 5\n{START}");
    assert_eq!(game(steps, &above).cards(140), ["Giant", "Skeletons", "Musketeer"]);
}

#[test]
fn a_due_step_with_no_card_in_hand_is_skipped() {
    let given = game("Giant at post then Cannon at back then Skeletons at back", START).run(20);
    assert_eq!((given[1].tick, &*given[1].card), (110, "Skeletons"));
}

#[test]
fn a_push_ends_when_its_units_have_died() {
    let cards = |enemy: Option<&str>| {
        let mut game = game("Ice Spirit at post then Skeletons at back when seconds >= 8", START);
        enemy.map(|name| game.scene.place(Red, name, at(3500, 11_500)));
        game.cards(80)
    };
    assert_eq!(cards(None), ["Ice Spirit", "Skeletons"]);
    assert_eq!(cards(Some("Valkyrie")), ["Ice Spirit"]);
}

#[test]
fn one_push_runs_at_a_time() {
    let other = "push rush = Ice Spirit at bridge\nstart rush if seconds > 5";
    let mut game = game("Giant at post then Skeletons at back when seconds >= 8", &format!("{other}\n{START}"));
    assert_eq!(game.cards(100), ["Giant", "Skeletons", "Ice Spirit"]);
}

#[test]
fn its_name_is_the_group_of_its_own_units_even_after_its_last_step() {
    let rules = format!("{START}\nplay Ice Spirit at back if seconds >= 8 and count(siege) = 4 and count(my) = 5");
    let mut game = game("Giant at post then Skeletons at back", &rules);
    game.scene.place(Blue, "Giant", at(14_500, 2500));
    assert_eq!(game.cards(80), ["Giant", "Skeletons", "Ice Spirit"]);
}
