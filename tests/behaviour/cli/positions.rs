//! Positions as a screen shows them, and what `run` tells of one.

use serde_json::{Value, json};

use super::{Ran, assert_holds, threecrown, threecrown_with};

fn with(scenario: &Value, command: &str, options: &[&str]) -> Ran {
    threecrown_with(&[("a.json", scenario.to_string().as_bytes())], &[&[command, "a.json"], options].concat())
}

fn units(scenario: &Value) -> Vec<Value> {
    let frames = with(scenario, "run", &["--frames", "1"]).json();
    frames[frames.len() - 2]["units"].as_array().unwrap()[6..].to_vec()
}

fn gang(extra: &Value) -> Value {
    let mut entry = json!({"side": "red", "card": "Goblin Gang", "x": 3.5, "y": 20.5});
    entry.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    entry
}

#[test]
fn advice_on_a_position_is_for_its_moment_and_needs_only_the_enemys_cards_on_the_board() {
    for decks in [json!({"blue": "Hog 2.6"}), json!({"blue": "Hog 2.6", "red": ["Golem", "The Log"]})] {
        let ran = with(
            &json!({"decks": decks, "start": {"clock": "1:00", "units": [gang(&json!({}))]}}),
            "advise",
            &["--side", "blue", "--json"],
        );
        assert_eq!(ran.json()[0]["tick"], 2400);
        assert!(ran.stderr.contains("decks.red: the cards that are not given are drawn at random"), "{ran:?}");
    }
    with(&json!({"decks": {"blue": "Hog 2.6", "red": ["Golem", "The Log"]}}), "run", &[])
        .assert_bad_input(&["decks.red", "8"]);
}

#[test]
fn a_lone_entry_is_the_whole_card_and_any_other_is_one_unit() {
    let count = |entries: Value| units(&json!({"ticks": 0, "start": {"units": entries}})).len();
    assert_eq!(count(json!([gang(&json!({}))])), 6);
    assert_eq!(count(json!([gang(&json!({"unit": "Spear Goblin"}))])), 1);
    assert_eq!(count(json!([gang(&json!({"hp": 50}))])), 1);
    assert_eq!(count(json!([gang(&json!({})), gang(&json!({"x": 5}))])), 2);
    assert_eq!(units(&json!({"version": 1, "ticks": 0, "start": {"units": [gang(&json!({}))]}})).len(), 1);
}

#[test]
fn a_sandbox_plays_each_card_at_the_level_after_its_name() {
    let play = |card, x| json!({"tick": 100, "side": "blue", "card": card, "x": x, "y": 8.5});
    let knights = units(&json!({"ticks": 101, "plays": [play("Knight@1", 3.5), play("Knight", 14.5)]}));
    assert_eq!([&knights[0]["max_hp"], &knights[1]["max_hp"]], [690, 1766]);

    let in_deck =
        |card| json!({"ticks": 101, "decks": {"blue": "Log Bait", "red": "Log Bait"}, "plays": [play(card, 3.5)]});
    assert_eq!(with(&in_deck("Knight@11"), "run", &[]).status, Some(0));
    with(&in_deck("Knight@14"), "run", &[]).assert_bad_input(&["plays[0]", "level 11"]);
    with(&json!({"plays": [play("Knight@17", 3.5)]}), "run", &[]).assert_bad_input(&["plays[0]", "17"]);
}

#[test]
fn a_sandbox_that_runs_out_of_time_tells_the_damage_and_claims_no_win() {
    let zap = json!({"plays": [{"tick": 100, "side": "blue", "card": "Fireball", "x": 3.5, "y": 25.5}]});
    let sentence = with(&zap, "run", &[]).stdout;
    assert!(
        sentence.contains("time ran out") && sentence.contains("crowns 0-0") && !sentence.contains("won"),
        "{sentence}"
    );
    let result = with(&zap, "run", &["--json"]).json().remove(0)["result"].take();
    assert_eq!(
        (&result["tiebreak"], &result["towers"]["red"]),
        (&json!(true), &json!({"king": 4824, "left": 3052 - 159, "right": 3052}))
    );
}

#[test]
fn a_frame_has_the_clock_the_crowns_the_hands_and_the_elixir() {
    let start = json!({"clock": "0:45", "blue": {"elixir": 7.5}, "red": {"elixir": 2, "towers": {"left": 0}}});
    let scenario =
        json!({"decks": {"blue": "Hog 2.6", "red": "Hog 2.6"}, "shuffle": false, "start": start, "ticks": 2700});
    let hand = ["Hog Rider", "Musketeer", "Cannon", "Ice Golem"];
    let expected = json!({"clock": "0:45", "overtime": false, "crowns": [1, 0], "elixir": [7.5, 2.0], "hands": [hand, hand], "next": ["Skeletons", "Skeletons"]});
    assert_holds(&with(&scenario, "run", &["--frames", "100"]).json()[0], &expected);
}

#[test]
fn every_command_fails_on_an_edited_replay_and_says_so() {
    let replay = threecrown(&["simulate", "--blue", "Hog 2.6", "--red", "Log Bait", "--replay", "0"]).stdout;
    let mut edited: Value = serde_json::from_str(&replay).unwrap();
    edited["plays"].as_array_mut().unwrap().remove(0);
    for (command, options) in
        [("run", &[][..]), ("explain", &["--to", "5"]), ("advise", &["--side", "blue"]), ("view", &[])]
    {
        let ran = with(&edited, command, options);
        assert!(
            ran.status == Some(2) && ran.stderr.contains("otherwise than recorded from second"),
            "{command}: {}",
            ran.stderr
        );
    }
}

#[test]
fn advice_tells_of_a_board_that_overflows() {
    let skeleton = |place: u32| json!({"side": "blue", "card": "Skeletons", "x": 1 + place % 16, "y": 9.0 + f64::from(place / 16) * 0.3});
    let deck = "Skeleton Army, Skeletons, Goblin Gang, Minion Horde, Bats, Guards, Barbarians, Goblins";
    let start = json!({"tick": 100, "blue": {"elixir": 10}, "units": (0..249).map(skeleton).collect::<Vec<_>>()});
    let ran =
        with(&json!({"decks": {"blue": deck, "red": deck}, "start": start}), "advise", &["--side", "blue", "--json"]);
    assert!(
        ran.json()[0]["overflows"].as_u64() > Some(0) && ran.stderr.contains("the board was full"),
        "{}",
        ran.stderr
    );
}
