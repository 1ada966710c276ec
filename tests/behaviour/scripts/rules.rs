//! Which rule acts, with which card, and where.

use threecrown::Side::{Blue, Red};
use threecrown::agents::Agent;

use super::{Game, OWN};
use crate::scene::at;

#[test]
fn the_first_rule_that_is_legal_and_holds_ends_the_decision() {
    let rules =
        "play Knight at back\nplay Cannon at back if elixir >= 9\nplay Musketeer at back\nplay Skeletons at back";
    let mut game = Game::new(rules);
    assert_eq!(game.cards(10), ["Musketeer"], "the Knight is not in the hand, and there are 7.8 elixir");
    assert_eq!(game.agent.last_rule().unwrap(), "test.crown:4: play Musketeer at back");
    assert_eq!(game.agent.rule_counts(), [0, 0, 1, 0]);
}

#[test]
fn a_list_gives_its_first_card_that_is_in_hand_and_affordable() {
    let deck = "Skeletons, Musketeer, Golem, Fireball, Knight, Hog Rider, Ice Spirit, The Log";
    assert_eq!(Game::with_deck(deck, "play Knight or Golem or Musketeer or Skeletons at back").cards(1), ["Musketeer"]);
}

#[test]
fn decisions_fall_on_the_multiples_of_think() {
    let rule = "play Skeletons or Cannon at back if seconds > 5";
    let ticks =
        |options| Game::new(&format!("{options}\n{rule}")).run(70).iter().map(|one| one.tick).collect::<Vec<_>>();
    assert_eq!(ticks(""), [110, 120]);
    assert_eq!(ticks("think 2s"), [120, 160]);
    assert_eq!(ticks("think 0.05s"), [101, 102]);
}

#[test]
fn wait_keeps_the_rules_below_from_acting() {
    // From 6 elixir, 9 are reached in 3 x 56 ticks.
    assert_eq!(Game::new("wait if elixir < 9\nplay Musketeer at back").run(100)[0].tick, 170);
}

#[test]
fn places_are_mirrored_for_the_right_lane_and_turned_for_red() {
    let spot = |side, rule| Game::with(OWN, &format!("place post = 6.5, 9.5\n{rule}"), side, |setup| setup).spot();
    assert_eq!(spot(Blue, "play Musketeer at post"), Some((6.5, 9.5)));
    assert_eq!(spot(Blue, "play Musketeer at right post"), Some((11.5, 9.5)));
    assert_eq!(spot(Blue, "play Musketeer at other bridge"), Some((14.5, 14.5)));
    assert_eq!(spot(Blue, "play Musketeer at back"), Some((8.5, 0.5)));
    assert_eq!(spot(Red, "play Musketeer at left post"), Some((11.5, 22.5)));
    assert_eq!(spot(Red, "play Fireball at goal"), Some((14.5, 6.5)));
}

#[test]
fn the_default_lane_is_that_of_the_weaker_enemy_tower() {
    let deck = "Zap, Musketeer, Cannon, Fireball, Knight, Hog Rider, Ice Spirit, The Log";
    let mut game = Game::with_deck(deck, "play Zap at right goal\nplay Musketeer at bridge if seconds >= 7");
    assert_eq!(game.run(50)[1].at, Some((14.5, 14.5)));
}

#[test]
fn a_blocked_spot_moves_to_the_nearest_legal_tile() {
    assert_eq!(Game::new("play Musketeer at goal").spot(), Some((3.5, 14.5)));
}

#[test]
fn behind_and_ahead_go_by_the_foremost_unit_and_the_way_that_its_side_attacks() {
    let spot = |spot: &str| {
        let mut game = Game::new(&format!("play Musketeer {spot}"));
        for (side, name, point) in [
            (Blue, "Giant", at(3500, 12_500)),
            (Blue, "Giant", at(14_500, 10_500)),
            (Red, "Valkyrie", at(12_500, 12_500)),
            (Red, "Valkyrie", at(5500, 20_500)),
        ] {
            game.scene.place(side, name, point);
        }
        game.spot()
    };
    assert_eq!(spot("behind my troop"), Some((3.5, 10.5)));
    assert_eq!(spot("1 ahead of my tank"), Some((3.5, 13.5)));
    assert_eq!(spot("3 ahead of enemy"), Some((12.5, 9.5)));
    assert_eq!(spot("behind enemy"), Some((12.5, 14.5)));
    assert_eq!(spot("on enemy Valkyrie"), Some((12.5, 12.5)));
    assert_eq!(spot("behind my air"), None);
}

#[test]
fn best_is_where_a_spell_covers_the_most_elixir() {
    let spot = |condition: &str| {
        let mut game = Game::new(&format!("play Fireball at best if {condition}"));
        game.scene.place(Red, "X-Bow", at(3500, 20_500)); // 6 elixir, and far more hit points than a Fireball takes
        game.scene.place(Red, "Tombstone", at(14_500, 19_500)); // 3 elixir, and it falls
        game.spot()
    };
    assert_eq!(spot("value = 6"), Some((3.5, 20.5)));
    assert_eq!(spot("value > 6"), None);
    assert_eq!(spot("harm >= 3.5"), None);
    assert!(spot("harm >= 1").is_some());
    assert_eq!(Game::new("play Fireball at best").spot(), None, "there is nothing to hit");
}

#[test]
fn each_unit_is_worth_its_share_of_its_card() {
    let mut game = Game::new("play Fireball at best if value = 3 and worth(enemy) = 3 and count(enemy) = 3");
    game.scene.play(Red, "Minions", at(9500, 22_500));
    assert_eq!(game.cards(20), ["Fireball"]);
}

#[test]
fn a_spell_has_no_value_against_what_it_cannot_hit() {
    let deck = "The Log, Musketeer, Cannon, Fireball, Knight, Hog Rider, Ice Spirit, Skeletons";
    let mut game = Game::with_deck(deck, "play The Log or Fireball at best if value > 0");
    game.scene.place(Red, "Mega Minion", at(3500, 13_500));
    assert_eq!(game.cards(1), ["Fireball"]);
}

#[test]
fn an_answer_takes_the_deepest_match_that_its_card_can_hit() {
    let spot = |card: &str| {
        let mut game = Game::new(&format!("place post = 6.5, 9.5\nanswer enemy incoming with {card} at post"));
        game.scene.place(Red, "Giant", at(3500, 17_500));
        game.scene.place(Red, "Valkyrie", at(14_500, 14_500));
        game.scene.place(Red, "Mega Minion", at(3500, 13_500));
        game.spot()
    };
    assert_eq!(spot("Musketeer"), Some((6.5, 9.5)), "the lane of the Mega Minion");
    assert_eq!(spot("Skeletons"), Some((11.5, 9.5)), "the lane of the Valkyrie");
}

#[test]
fn an_answer_without_a_spot_stands_at_its_range_toward_the_nearest_tower() {
    let mut game = Game::new("answer enemy with Musketeer");
    game.scene.place(Red, "Giant", at(14_500, 17_000));
    assert_eq!(game.spot(), Some((14.5, 10.5)), "her range is 6, and her radius a half");
}

#[test]
fn a_rule_answers_each_enemy_play_once() {
    let mut game = Game::new("answer enemy with Skeletons or Cannon or Musketeer at back");
    game.scene.play(Red, "Goblins", at(8500, 31_500));
    assert_eq!(game.cards(40), ["Skeletons"], "four Goblins are one play");
    game.scene.play(Red, "Knight", at(9500, 31_500));
    assert_eq!(game.cards(40), ["Cannon"]);
}

#[test]
fn a_new_play_of_a_card_is_answered_though_units_of_the_last_are_alive() {
    let mut game = Game::new("answer enemy Goblins with Skeletons or Cannon or Musketeer at back");
    for card in ["Goblins", "Zap", "Bats", "Spear Goblins", "Ice Spirit"] {
        while game.scene.refusal(Red, card, at(8500, 31_500)).is_some() {
            game.run(1);
        }
    }
    while game.scene.refusal(Red, "Goblins", at(8500, 31_500)).is_some() {
        game.run(1);
    }
    assert_eq!(game.agent.rule_counts(), [1]);
    game.run(40);
    assert_eq!(game.agent.rule_counts(), [2]);
}

#[test]
fn another_rule_answers_the_same_play_unless_it_asks_for_unanswered_units() {
    let cards = |units: &str| {
        let mut game = Game::new(&format!("answer enemy with Skeletons at back\nanswer {units} with Cannon at back"));
        game.scene.play(Red, "Knight", at(8500, 31_500));
        game.cards(40)
    };
    assert_eq!(cards("enemy"), ["Skeletons", "Cannon"]);
    assert_eq!(cards("enemy unanswered"), ["Skeletons"]);
}

#[test]
fn an_answer_passes_over_a_threat_for_which_its_condition_fails() {
    let mut game = Game::new("answer enemy with Musketeer on threat if worth(threat) >= 4");
    game.scene.place(Red, "Knight", at(5500, 10_500));
    game.scene.place(Red, "Giant", at(12_500, 13_500));
    assert_eq!(game.spot(), Some((12.5, 13.5)));
}

#[test]
fn a_mark_rule_lets_the_decision_go_on_and_its_mark_expires() {
    let rules = "mark early for 2s if seconds = 5\nplay Skeletons at back if early\nplay Cannon at back if not early";
    let given = Game::new(rules).run(50);
    assert_eq!(
        given.iter().map(|one| (one.tick, &*one.card)).collect::<Vec<_>>(),
        [(100, "Skeletons"), (140, "Cannon")]
    );
}

#[test]
fn marking_again_restarts_a_mark() {
    assert_eq!(Game::new("mark busy for 2s if seconds <= 6\nplay Cannon at back if not busy").run(70)[0].tick, 160);
}

#[test]
fn a_play_sets_its_mark_only_when_it_is_made() {
    let rules = "play Hog Rider at back, mark first for 9s\nplay Skeletons at back, mark second for 9s\n\
                 play Cannon at back if first\nplay Musketeer at back if second";
    assert_eq!(Game::new(rules).cards(20), ["Skeletons", "Musketeer"]);
}

#[test]
fn press_uses_the_button_of_a_champion_on_the_board() {
    let deck = "Archer Queen, Musketeer, Cannon, Fireball, Knight, Hog Rider, Ice Spirit, The Log";
    let rules = "press Archer Queen if front(my Archer Queen) > 12\nplay Archer Queen at post\nplace post = 3.5, 10.5";
    let given = Game::with_deck(deck, rules).run(100);
    assert_eq!(
        given.iter().map(|one| (&*one.card, one.at.is_some())).collect::<Vec<_>>(),
        [("Archer Queen", true), ("Archer Queen", false)]
    );
}
