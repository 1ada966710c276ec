//! `threecrown advise`.

use serde_json::json;

use super::{Ran, assert_holds, threecrown, threecrown_with};

const LAST_HIT: &str = r#"{
    "ticks": 5960, "shuffle": false, "decks": {"blue": "Hog 2.6", "red": "Golem Beatdown"},
    "start": {"tick": 5960, "blue": {"towers": {"left": 20}},
              "red": {"elixir": 3, "towers": {"left": 10}, "hand": ["Golem", "Lightning", "Night Witch", "Tornado"]}}
}"#;

fn advise(scenario: &str, args: &[&str]) -> Ran {
    threecrown_with(&[("a.json", scenario.as_bytes())], &[&["advise", "a.json"], args].concat())
}

#[test]
fn the_side_named_is_advised() {
    let advice = &advise(LAST_HIT, &["--side", "red", "--json"]).json()[0];
    assert_holds(advice, &json!({"tick": 5960, "side": "red", "legal": 576, "tried": 576}));
    assert_holds(&advice["ranking"][0], &json!({"action": "play", "card": "Tornado", "chance": 1.0}));
    assert!(advice["ranking"][0]["gain"].as_f64() > Some(3.0), "{advice}");
}

#[test]
fn an_evolution_that_is_due_and_a_heros_button_are_named() {
    let cycle = ["Barbarians", "Knight", "Zap", "Skeletons", "Ice Spirit"];
    let play = |(turn, card)| json!({"tick": 100 + 60 * turn, "side": "blue", "card": card, "x": 8.5, "y": 0.5});
    let deck = "evo Barbarians, hero Knight, Zap, Skeletons, Ice Spirit, Golem, Rocket, Giant";
    let advised_after = |plays: usize| {
        let scenario = json!({
            "ticks": 100 + 60 * plays + 60, "mode": "triple-elixir", "shuffle": false,
            "decks": {"blue": deck, "red": "Log Bait"}, "plays": cycle[..plays].iter().enumerate().map(play).collect::<Vec<_>>(),
        });
        advise(&scenario.to_string(), &["--side", "blue"]).stdout
    };
    let (first, second) = (advised_after(0), advised_after(cycle.len()));
    assert!(first.contains("triple-elixir mode"), "{first}");
    assert!(first.contains("\nBarbarians at") && first.contains("\nhero Knight at"), "{first}");
    assert!(second.contains("\nevo Barbarians at") && second.contains("\npress hero Knight"), "{second}");
}

#[test]
fn with_no_legal_play_the_advice_is_to_wait() {
    let ran = advise(r#"{"ticks": 10}"#, &["--side", "Blue"]);
    assert!(ran.stdout.contains("0 of 0 legal") && ran.stdout.contains("\nwait "), "{ran:?}");
}

#[test]
fn a_finished_match_a_bad_side_and_a_bad_file_are_bad_input() {
    advise("{}", &["--side", "blue"]).assert_bad_input(&["a.json", "over", "\"ticks\""]);
    advise(LAST_HIT, &["--side", "green"]).assert_bad_input(&["green", r#""blue" or "red""#]);
    advise("{", &["--side", "blue"]).assert_bad_input(&["a.json"]);
}

#[test]
fn a_replay_is_advised_on_at_a_tick_by_what_had_been_played() {
    let replay = threecrown(&["simulate", "--blue", "Hog 2.6", "--red", "Log Bait", "--replay", "0"]).stdout;
    let at_start = |more: &[&str]| advise(&replay, &[&["--side", "blue", "--tick", "100", "--json"], more].concat());
    let (unknown, known) =
        (at_start(&[]).json(), at_start(&["--enemy-deck", "Log Bait", "--enemy-hand", "Rocket"]).json());
    assert!(unknown[0]["tick"] == 100 && known[0]["tick"] == 100 && unknown != known);
    advise(&replay, &["--side", "blue", "--tick", "9000"]).assert_bad_input(&["--tick 9000", "from tick 0 to"]);
}

#[test]
fn what_is_said_of_the_enemy_must_be_possible() {
    let said = |option, cards| advise(LAST_HIT, &["--side", "blue", option, cards]);
    said("--enemy-deck", "Hog Ridr, Zap").assert_bad_input(&["--enemy-deck", "Hog Rider"]);
    said("--enemy-deck", "Hog Rider").assert_bad_input(&["would have 9 cards"]);
    said("--enemy-hand", "Golem, Lightning, Night Witch, Tornado, Baby Dragon")
        .assert_bad_input(&["four cards, not 5"]);
    advise(r#"{"ticks": 10}"#, &["--side", "blue", "--enemy-deck", "Zap"]).assert_bad_input(&["sandbox"]);
}
