//! What each fact and number means.

use threecrown::Dice;
use threecrown::Side::{Blue, Red};

use super::Game;
use crate::scene::at;

/// Whether a condition holds at 5 s, on a board with these units.
fn holds(condition: &str) -> bool {
    let names = "place post = 6.5, 9.5\ngroup flyers = enemy air\ngroup guards = my troop";
    let mut game = Game::new(&format!("{names}\nplay Skeletons at back if {condition}"));
    game.scene.place(Blue, "Musketeer", at(3500, 12_000));
    game.scene.place(Red, "Giant", at(3500, 14_500));
    game.scene.place_with_hp(Red, "Mega Minion", at(12_500, 10_500), 100);
    game.scene.place(Red, "Cannon", at(10_500, 22_500));
    game.scene.place(Red, "Goblins", at(14_500, 19_000));
    !game.run(1).is_empty()
}

#[track_caller]
fn assert_truth(true_ones: &[&str], false_ones: &[&str]) {
    for condition in true_ones {
        assert!(holds(condition), "{condition} should hold");
    }
    for condition in false_ones {
        assert!(!holds(condition), "{condition} should not hold");
    }
}

#[test]
fn traits_narrow_units_down_and_towers_count_only_when_named() {
    let counts = [
        ("enemy", 4),
        ("my", 1),
        ("enemy tower", 3),
        ("my building", 0),
        ("enemy building", 1),
        ("enemy troop", 3),
        ("enemy air", 1),
        ("enemy ground troop", 2),
        ("enemy incoming", 2),
        ("enemy ground incoming", 1),
        ("enemy tank raider", 1),
        ("enemy swarm", 1),
        ("enemy melee", 3),
        ("my ranged", 1),
        ("enemy Giant", 1),
        ("enemy Giant Skeleton", 0),
        ("enemy Giant or Cannon or Balloon", 2),
        ("enemy above 14 below 20", 2),
        ("enemy in lane", 1),
        ("enemy tower in lane", 1),
        ("flyers", 1),
        ("flyers above 12", 0),
        ("enemy near bridge", 1),
        ("enemy within 4.5 of bridge", 3),
        ("enemy near post", 1),
        ("enemy near guards", 1),
    ];
    for (units, count) in counts {
        assert!(holds(&format!("count({units}) = {count}")), "{units} should be {count}");
    }
}

#[test]
fn hp_is_the_lowest_and_front_the_highest_and_with_no_unit_every_comparison_fails() {
    assert_truth(
        &["hp(enemy) = 100", "front(enemy) = 22.5", "front(my) = 12", "not hp(my air) > 0", "worth(my air) = 0"],
        &["hp(my air) < 9999", "hp(my air) >= 0", "front(my air) = 0", "0 <= front(my air)"],
    );
}

#[test]
fn the_numbers_of_the_match_compare_with_constants_and_with_each_other() {
    assert_truth(
        &["seconds = 5", "elixir > 7.7", "7.8 > elixir", "elixir = enemy elixir", "elixir + 1 > enemy elixir + 0.5"],
        &["seconds > 5", "elixir >= 7.8", "elixir - 1 >= enemy elixir", "crowns > enemy crowns", "crowns = 1"],
    );
    assert_truth(&["worth(enemy Giant) = 5", "worth(flyers) < 0.5", "hp(enemy tower) = 3052"], &[]);
}

#[test]
fn damage_is_what_a_spell_takes_off_a_tower_or_a_hit_point_less() {
    let mut game = Game::new("play Fireball at goal");
    game.run(100);
    let lost = 3052 - game.scene.hp(crate::scene::RED_LEFT);
    assert_truth(&[&format!("damage(Fireball) <= {lost} and damage(Fireball) >= {lost} - 1")], &[]);
}

#[test]
fn and_binds_tighter_than_or_and_not_tighter_than_and() {
    assert_truth(
        &["any flyers or no flyers and no flyers", "not (no flyers and any flyers)", "not not any flyers"],
        &["(any flyers or no flyers) and no flyers", "not no flyers and no flyers", "not (any flyers or no flyers)"],
    );
}

/// A condition, and whether it holds.
fn random_condition(dice: &mut Dice, depth: u32) -> (String, bool) {
    let facts = [("seconds = 5", true), ("crowns = 1", false), ("any flyers", true), ("count(my) > 1", false)];
    if depth == 0 {
        let (fact, truth) = facts[dice.below(4) as usize];
        return (fact.to_owned(), truth);
    }
    let [(a, x), (b, y)] = [0, 1].map(|shallower| random_condition(dice, depth.saturating_sub(1 + shallower)));
    match dice.below(3) {
        0 => (format!("({a} and {b})"), x && y),
        1 => (format!("({a} or {b})"), x || y),
        _ => (format!("not {a}"), !x),
    }
}

#[test]
fn any_nesting_of_facts_has_the_truth_that_logic_gives_it() {
    let mut dice = Dice::new(8);
    for _ in 0..150 {
        let (condition, truth) = random_condition(&mut dice, 5);
        assert_eq!(holds(&condition), truth, "{condition}");
    }
}

#[test]
fn enemy_played_holds_for_one_decision_however_long_that_takes_to_come() {
    for (think, tick) in [("0.5s", 110), ("10s", 200)] {
        let mut game =
            Game::new(&format!("think {think}\nplay Skeletons or Cannon at back if enemy played Bats or Zap"));
        game.run(1);
        game.scene.play(Red, "Zap", at(9500, 20_500));
        let mut given = game.run(20);
        game.scene.play(Red, "Knight", at(8500, 31_500));
        given.extend(game.run(300));
        assert_eq!(given.iter().map(|one| one.tick).collect::<Vec<_>>(), [tick]);
    }
}

#[test]
fn holding_knows_the_own_hand_and_of_the_enemys_only_cards_that_have_come_round_again() {
    assert_truth(&["holding Knight or Cannon"], &["holding Knight", "enemy holding Minions"]);

    let mut game = Game::new("play Skeletons at back if enemy holding Zap");
    for card in ["Zap", "Goblins", "Bats", "Spear Goblins", "Ice Spirit"] {
        while game.scene.refusal(Red, card, at(8500, 31_500)).is_some() {
            assert_eq!(game.run(1), []);
        }
        // Plays of one tick would join the queue in an order of their own.
        assert_eq!(game.run(1), []);
    }
    assert_eq!(game.cards(40), ["Skeletons"]);
}
