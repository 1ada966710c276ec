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
fn damage_is_what_a_spell_takes_off_a_tower() {
    let mut game = Game::new("play Fireball at goal");
    game.run(100);
    let lost = 3052 - game.scene.hp(crate::scene::RED_LEFT);
    assert_truth(&[&format!("damage(Fireball) = {lost}")], &[]);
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

#[test]
fn numbers_add_up_and_take_factors() {
    // A Fireball takes 159 off a tower, and The Log 35.
    assert_truth(
        &[
            "damage(Fireball) + damage(The Log) > 190",
            "2 * hp(my king) - 48 = 9600",
            "count(enemy) * 0.5 - count(my) = 1",
        ],
        &["hp(enemy tower) <= damage(Fireball) + damage(The Log)", "hp(enemy Balloon) + count(enemy) > 0"],
    );
}

#[test]
fn the_kings_the_clock_and_the_cycle_have_words() {
    assert_truth(
        &[
            "my king asleep",
            "enemy King Tower asleep",
            "hp(my King Tower) = 4824",
            "count(enemy king) = 1",
            "next Knight",
        ],
        &[
            "my king awake",
            "overtime",
            "double elixir",
            "next Hog Rider or Skeletons",
            "enemy has Zap",
            "enemy cards until Zap >= 0",
        ],
    );
}

#[test]
fn the_pace_follows_the_clock_and_a_mark_may_be_called_overtime() {
    let first_play = |condition: &str| Game::new(condition).run(5000).first().map(|given| given.tick);
    assert_eq!(first_play("play Skeletons at back if double elixir"), Some(2400));
    assert_eq!(first_play("play Skeletons at back if overtime"), Some(3600));
    assert_eq!(first_play("play Skeletons at back if triple elixir"), Some(4800));
    assert_eq!(first_play("mark overtime for 1s if seconds >= 10\nplay Skeletons at back if overtime"), Some(200));
}

#[test]
fn a_play_of_the_enemy_is_remembered_with_its_time_and_its_place_in_the_cycle() {
    let first_play = |condition: &str| {
        let mut game = Game::new(&format!("think 0.05s\nplay Skeletons at back if {condition}"));
        game.run(1);
        game.scene.play(Red, "Zap", at(9000, 20_000));
        game.run(100).first().map(|given| given.tick)
    };
    let seen = first_play("enemy has Zap").unwrap();
    assert_eq!(first_play("enemy played Zap after 1.5s"), Some(seen + 30));
    assert_eq!(first_play("enemy has Zap and not enemy played Zap within 2s"), Some(seen + 41));
    assert_eq!(first_play("enemy cards until Zap = 4"), Some(seen));
}

#[test]
fn a_spell_can_ask_which_tower_it_hits() {
    let is_cast =
        |rule: &str| !Game::new(&format!("place between = 6.5, 26.5\nplay Fireball at {rule}")).run(1).is_empty();
    assert!(is_cast("goal if hits tower and not hits king") && is_cast("between if hits tower and hits king"));
    assert!(!is_cast("bridge if hits tower or hits king"));
}

#[test]
fn units_can_be_told_by_their_target_and_a_lane_by_units() {
    let spot = |rule: &str| {
        let mut game = Game::new(rule);
        game.scene.place(Red, "Knight", at(14_500, 9000));
        game.scene.run_to(110);
        game.spot()
    };
    assert_eq!(spot("play Skeletons at same bridge if any enemy melee targeting my tower"), Some((14.5, 14.5)));
    assert_eq!(spot("play Skeletons at opposite bridge if any enemy Knight"), Some((3.5, 14.5)));
    assert_eq!(spot("play Skeletons at bridge if any enemy targeting my king"), None);
}

#[test]
fn an_evolution_is_due_after_its_cycles() {
    let deck = "evo Skeletons, Ice Spirit, Electro Spirit, Fire Spirit, Heal Spirit, Zap, The Log, Bats";
    let cycle = "play Skeletons or Ice Spirit or Electro Spirit or Fire Spirit or Heal Spirit or Zap or The Log or Bats at back";
    let mut game = Game::with_deck(deck, &format!("play Skeletons at bridge if holding evo Skeletons\n{cycle}"));
    let skeletons = game.run(1500).into_iter().filter(|given| given.card == "Skeletons");
    assert_eq!(skeletons.map(|given| given.at.unwrap().1).take(4).collect::<Vec<_>>(), [0.5, 0.5, 14.5, 0.5]);
}

#[test]
fn else_acts_when_the_condition_does_not_hold() {
    let given = Game::new("play Skeletons at back if elixir >= 9 else wait\nplay Cannon at back").run(100);
    assert_eq!((given[0].tick, given[0].card.as_str()), (170, "Skeletons"));
    assert_eq!(Game::new("play Skeletons at back if elixir >= 9\n  else play Cannon at back").cards(1), ["Cannon"]);
}
