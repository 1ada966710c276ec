use serde_json::{Value, json};

use super::{Ran, assert_holds, threecrown, threecrown_with};
use crate::matches::{BEATDOWN, HOG_CYCLE};

const PATCH: &str = include_str!("../../../examples/overlays/balance-patch.json");
const FROST_KNIGHT: &str = include_str!("../../../examples/overlays/frost-knight.json");

fn with(overlay: &str, args: &[&str]) -> Ran {
    threecrown_with(&[("patch.json", overlay.as_bytes())], &[args, &["--cards", "patch.json"]].concat())
}

fn sheet(overlay: &str, card: &str) -> Value {
    with(overlay, &["cards", card, "--json"]).json().remove(0)
}

#[test]
fn a_patch_changes_its_figures_and_no_others() {
    // Level 11 is 256% of level 1.
    let knight = sheet(PATCH, "Knight");
    assert_eq!([&knight["elixir"], &knight["units"][0]["hitpoints"]], [4, 1920]);
    assert_holds(&knight["units"][0]["attack"], &json!({"damage": 256, "period_seconds": 1.2}));
    assert_holds(&sheet(PATCH, "Fireball"), &json!({"damage": 688, "tower_damage": 69}));
    assert_eq!(sheet(PATCH, "Dark Prince")["units"][0].get("shield"), None);
}

#[test]
fn a_new_card_plays_and_reacts() {
    let plays = json!({"ticks": 200, "plays": [
        {"tick": 100, "side": "blue", "card": "frost knight", "x": 9.5, "y": 14.5},
        {"tick": 100, "side": "red", "card": "Minions", "x": 9.5, "y": 17.5},
        {"tick": 100, "side": "red", "card": "Rocket", "x": 9.5, "y": 14.5},
    ]});
    let plays = plays.to_string();
    let files = [("new.json", FROST_KNIGHT.as_bytes()), ("a.json", plays.as_bytes())];
    let events = threecrown_with(&files, &["--cards", "new.json", "explain", "a.json", "--json"]).json();
    let of_burst =
        |key: &str| events.iter().find(|event| event["source"]["name"] == "Frost Burst" && !event[key].is_null());

    assert_eq!(of_burst("amount").unwrap()["amount"], 64);
    assert_eq!(of_burst("status").unwrap()["status"], "Freeze");
    assert_eq!(threecrown_with(&files, &["run", "a.json", "--cards", "new.json"]).status, Some(0));
}

#[test]
fn simulate_plays_the_overlaid_cards_and_an_empty_overlay_changes_nothing() {
    let args = ["simulate", "--blue", HOG_CYCLE, "--red", BEATDOWN, "--matches", "2", "--threads", "1", "--json"];
    let hash = |ran: Ran| ran.json()[0]["hash"].take();
    assert_eq!(hash(with("{}", &args)), hash(threecrown(&args)));
    assert_ne!(hash(with(PATCH, &args)), hash(threecrown(&args)));
}

#[test]
fn overlays_before_and_after_the_command_all_apply_in_order() {
    let files = [("a.json", PATCH.as_bytes()), ("b.json", br#"{"cards": {"KNIGHT": {"elixir": 2}}}"#)];
    let knight =
        &threecrown_with(&files, &["--cards", "a.json", "cards", "Knight", "--cards", "b.json", "--json"]).json()[0];
    assert_holds(knight, &json!({"name": "Knight", "elixir": 2}));
    assert_eq!(knight["units"][0]["hitpoints"], 1920);
}

#[test]
fn a_bad_overlay_is_named_with_its_record_and_cause() {
    with(r#"{"units": {"Knigt": {"hitpoints": 1}}}"#, &["cards"]).assert_bad_input(&[
        "patch.json",
        "Knigt",
        "\"Knight\"",
    ]);
    with(r#"{"units": {"Knight": {"hp": 1}}}"#, &["cards"]).assert_bad_input(&[
        "patch.json",
        "unit \"Knight\"",
        "`hp`",
    ]);
    threecrown(&["cards", "--cards", "nowhere.json"]).assert_bad_input(&["nowhere.json"]);
    threecrown(&["--cards", "patch.json", "schema"]).assert_bad_input(&["--cards", "schema"]);
}

#[test]
fn the_published_schemas_are_current() {
    let published = [
        (&["schema"][..], "cards", include_str!("../../../data/schema/cards.schema.json")),
        (&["schema", "--overlay"], "overlay", include_str!("../../../data/schema/overlay.schema.json")),
    ];
    for (args, name, text) in published {
        let is_current = threecrown(args).stdout.lines().eq(text.lines());
        assert!(is_current, "run: cargo run -- {} > data/schema/{name}.schema.json", args.join(" "));
    }
}

#[test]
fn the_manual_shows_the_example_overlays_as_they_are() {
    let manual = include_str!("../../../docs/cards.md");
    assert!(manual.contains(PATCH) && manual.contains(FROST_KNIGHT));
}

#[test]
fn a_tower_that_makes_units_is_refused() {
    let shot =
        r#"{"projectiles": {"Tower Arrow": {"reactions": [{"on": "arrived", "do": [{"spawn": {"unit": "Bat"}}]}]}}}"#;
    with(shot, &["cards"]).assert_bad_input(&["patch.json", r#"unit "Tower Princess""#, r#"leads to unit "Bat""#]);
}

#[test]
fn the_first_versions_sample_still_changes_and_adds_cards() {
    let sample = include_str!("../../fixtures/overlay.json");
    assert_eq!(sheet(sample, "Knight")["elixir"], 4);
    assert_eq!(sheet(sample, "Frost Knight")["units"][0]["hitpoints"], 500 * 256 / 100);
    assert_eq!(sheet(sample, "evo Giant")["cycles"], 2);
}
