//! `threecrown advise`.

use serde_json::json;

use super::{Ran, assert_holds, threecrown_with};

const LAST_HIT: &str = r#"{
    "ticks": 600, "shuffle": false, "decks": {"blue": "Hog 2.6", "red": "Golem Beatdown"},
    "start": {"tick": 600, "blue": {"towers": {"left": 20}},
              "red": {"elixir": 3, "hand": ["Golem", "Lightning", "Night Witch", "Tornado"]}}
}"#;

fn advise(scenario: &str, args: &[&str]) -> Ran {
    threecrown_with(&[("a.json", scenario.as_bytes())], &[&["advise", "a.json"], args].concat())
}

#[test]
fn the_side_named_is_advised() {
    let advice = &advise(LAST_HIT, &["--side", "red", "--json"]).json()[0];
    assert_holds(advice, &json!({"tick": 600, "side": "red", "legal": 576, "tried": 576}));
    assert_holds(&advice["ranking"][0], &json!({"action": "play", "card": "Tornado"}));
    assert!(advice["ranking"][0]["gain"].as_f64() > Some(3.0), "{advice}");
}

#[test]
fn with_no_legal_play_the_advice_is_to_wait() {
    let ran = advise(r#"{"ticks": 10}"#, &["--side", "Blue"]);
    assert!(ran.stdout.contains("0 of 0 legal") && ran.stdout.contains("\nwait "), "{ran:?}");
}

#[test]
fn a_finished_match_a_bad_side_and_a_bad_file_are_bad_input() {
    advise("{}", &["--side", "blue"]).assert_bad_input(&["a.json", "over", "\"ticks\""]);
    advise(LAST_HIT, &["--side", "green"]).assert_bad_input(&["green", "blue or red"]);
    advise("{", &["--side", "blue"]).assert_bad_input(&["a.json"]);
}
