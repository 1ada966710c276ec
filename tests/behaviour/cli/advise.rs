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
