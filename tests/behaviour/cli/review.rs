//! `threecrown review`.

use serde_json::{Value, json};

use super::{Ran, assert_holds, threecrown_with};

/// Blue answers a Hog Rider with a Rocket on the enemy's King, and Red's other play is sound.
fn blunder() -> Value {
    let play = |tick, side, card, x, y| json!({"tick": tick, "side": side, "card": card, "x": x, "y": y});
    json!({
        "ticks": 500, "shuffle": false,
        "decks": {"blue": "Rocket, Cannon, Knight, Archers, Zap, Miner, Bats, Skeletons", "red": "Hog 2.6"},
        "plays": [play(200, "red", "Hog Rider", 3.5, 17.5), play(225, "blue", "Rocket", 8.5, 29.5)],
    })
}

fn review(scenario: &Value, args: &[&str]) -> Ran {
    threecrown_with(&[("a.json", scenario.to_string().as_bytes())], &[&["review", "a.json"], args].concat())
}

#[test]
fn a_wasted_rocket_costs_most_and_the_chances_fall_after_it() {
    let review = &review(&blunder(), &["--json"]).json()[0];
    let worst = &review["mistakes"][0];
    assert_holds(worst, &json!({"tick": 225, "side": "blue"}));
    assert!(worst["played"]["card"] == "Rocket" && worst["better"]["card"] != "Rocket", "{worst}");
    assert!(worst["cost_interval"][0].as_f64() > Some(0.05), "{worst}");

    let chances = review["chances"].as_array().unwrap();
    let blue = |second: usize| chances[second]["blue"].as_f64().unwrap();
    assert_eq!((chances.len(), &review["plays"], &review["winner"]), (26, &json!(2), &Value::Null));
    assert!(blue(25) < blue(9) - 0.1 && (blue(25) + chances[25]["red"].as_f64().unwrap() - 1.0).abs() < 1e-9);
}

#[test]
fn one_side_can_be_judged_alone_and_on_any_number_of_threads() {
    let [one, three] = ["1", "3"].map(|threads| review(&blunder(), &["--side", "red", "--threads", threads]).stdout);
    assert!(one == three && one.starts_with("1 play,") && !one.contains("Rocket"), "{one}");
}

#[test]
fn a_sandbox_has_no_review() {
    review(&json!({"ticks": 100}), &[]).assert_bad_input(&["a.json", "sandbox", "\"decks\""]);
}
