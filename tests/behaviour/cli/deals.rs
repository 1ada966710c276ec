//! A match that is entered from its plays alone.

use serde_json::{Value, json};

use super::{Ran, threecrown, threecrown_with};

const DECK: &str = "Mirror, Elixir Collector, evo Knight, Archer Queen@13, Skeletons, Zap, hero Giant, Bats";

fn run(scenario: &Value, options: &[&str]) -> Ran {
    threecrown_with(&[("a.json", scenario.to_string().as_bytes())], &[&["run", "a.json"], options].concat())
}

/// Blue's plays, far enough apart to be paid for.
fn plays(cards: &[&str]) -> Value {
    let play = |(card, turn)| json!({"tick": 200 * turn, "side": "blue", "card": card, "x": 9, "y": 9});
    cards.iter().zip(1..).map(play).collect()
}

#[test]
fn a_played_match_ends_alike_from_its_plays_with_or_without_its_decks() {
    for number in ["0", "1", "2", "3"] {
        let arguments = ["simulate", "--blue", DECK, "--red", "Hog 2.6", "--blue-agent", "random", "--replay", number];
        let replay: Value = serde_json::from_str(&threecrown(&arguments).stdout).unwrap();
        let ending = |scenario: &Value| {
            let result = run(scenario, &["--json"]).json()[0]["result"].take();
            ["refused", "ticks", "crowns", "towers"].map(|key| result[key].clone())
        };
        let mut entered =
            json!({"deal": "infer", "command_delay": 21, "decks": replay["decks"], "plays": replay["plays"]});
        assert_eq!(ending(&entered), ending(&replay), "match {number}");

        // Only what the plays do not show is left: forms, levels and towers.
        for deck in entered["decks"].as_object_mut().unwrap().values_mut() {
            deck.as_array_mut()
                .unwrap()
                .retain(|item| ["evo ", "hero ", "@"].iter().any(|mark| item.to_string().contains(mark)));
        }
        assert_eq!(ending(&entered), ending(&replay), "match {number}, with partial decks");
    }
}

#[test]
fn plays_alone_give_the_forms_and_levels_and_a_late_card_may_come_second() {
    let cards = ["Knight", "Mirror", "Elixir Collector", "Zap", "Bats@14", "evo Knight"];
    let ran = run(&json!({"deal": "infer", "ticks": 1300, "plays": plays(&cards)}), &["--json"]);
    assert_eq!(ran.json()[0]["result"]["refused"], 0, "{ran:?}");
    assert!(ran.stderr.contains("decks.blue: the cards that are not given are drawn"), "{ran:?}");
}

#[test]
fn the_first_play_that_no_deal_allows_is_named() {
    let nine = ["Knight", "Zap", "Bats", "Skeletons", "Goblins", "Cannon", "Bomber", "Archers", "Minions"];
    for (cards, words) in [
        (&["Elixir Collector", "Zap"][..], ["plays[0]", "never in the opening hand"]),
        (&["Knight", "Zap", "Bats", "Skeletons", "Knight", "Knight"], ["plays[4]", "after 3 other cards"]),
        (&nine, ["plays[8]", "Minions at tick 1800 is not in its deck"]),
    ] {
        run(&json!({"deal": "infer", "plays": plays(cards)}), &[]).assert_bad_input(&words);
    }
    run(&json!({"deal": "infer", "shuffle": false}), &[]).assert_bad_input(&["deal", "shuffle"]);
    run(&json!({"deal": "guess"}), &[]).assert_bad_input(&["deal", "infer"]);
}

#[test]
fn a_press_that_names_no_card_goes_to_the_newest_button_that_is_ready() {
    let mut plays = plays(&["Archer Queen", "Monk"]);
    let presses = [440, 450, 460].map(|tick| json!({"tick": tick, "side": "blue", "ability": true}));
    plays.as_array_mut().unwrap().extend(presses);
    let scenario = json!({"ticks": 500, "plays": plays}).to_string();

    let ran = threecrown_with(&[("a.json", scenario.as_bytes())], &["explain", "a.json", "--json", "--from", "440"]);
    let events = ran.json().into_iter().filter(|event| event["kind"] == "pressed");
    assert_eq!(events.map(|event| event["source"]["card"].clone()).collect::<Vec<_>>(), ["Monk", "Archer Queen"]);
    assert!(ran.stderr.contains("several buttons") && ran.stderr.contains("tick 460"), "{ran:?}");

    run(&json!({"plays": [{"tick": 200, "side": "red", "ability": true}]}), &[])
        .assert_bad_input(&["plays[0]", "no champion"]);
}

#[test]
fn a_tap_on_the_enemys_half_is_played_at_the_bank() {
    let ending = |y: f64| {
        let play = json!({"tick": 100, "side": "blue", "card": "Knight", "x": 8.5, "y": y});
        let ran = run(&json!({"deal": "infer", "ticks": 200, "plays": [play]}), &["--json"]);
        ["refused", "hash"].map(|key| ran.json()[0]["result"][key].clone())
    };
    assert_eq!(ending(20.5), ending(14.5));
    assert_ne!(ending(20.5), ending(13.5));
}
