//! Game versions. The figures are those of the game's data.

use serde_json::{Value, json};
use threecrown::{Catalog, Game};

use super::{Ran, threecrown, threecrown_with};

fn run(scenario: &Value, options: &[&str]) -> Ran {
    threecrown_with(&[("a.json", scenario.to_string().as_bytes())], &[&["run", "a.json", "--json"], options].concat())
}

#[test]
fn each_version_has_its_own_figures() {
    let hitpoints = |game| {
        ["Royal Ghost", "Ice Golem"].map(|card| {
            threecrown(&["cards", card, "--json", "--game", game]).json()[0]["units"][0]["hitpoints"].take()
        })
    };
    assert_eq!([hitpoints("16.635"), hitpoints("16.635.8")], [[1152, 1228]; 2]);
    assert_eq!([hitpoints("15.535"), hitpoints("15.535.29")], [[1210, 1315]; 2]);
    assert_eq!(hitpoints("release-0.1.0"), [1210, 1228]);
}

#[test]
fn an_overlay_is_laid_over_the_version() {
    let patch = br#"{"cards": {"Royal Ghost": {"elixir": 9}}}"#;
    let arguments = ["--game", "15.535", "cards", "Royal Ghost", "--json", "--cards", "patch.json"];
    let sheet = threecrown_with(&[("patch.json", patch)], &arguments).json().remove(0);
    assert_eq!([&sheet["elixir"], &sheet["units"][0]["hitpoints"]], [9, 1210]);
}

#[test]
fn an_unknown_version_and_two_at_once_are_refused() {
    threecrown(&["cards", "--game", "14.0"]).assert_bad_input(&["14.0", "16.635, 15.535"]);
    threecrown(&["--game", "15.535", "cards", "--game", "16.635"]).assert_bad_input(&["both 15.535 and 16.635"]);
    run(&json!({"game": "14.0"}), &[]).assert_bad_input(&["a.json: game", "16.635, 15.535"]);
}

#[test]
fn a_scenario_names_its_version_and_an_option_may_not_contradict_it() {
    let game = |scenario: Value, options: &[&str]| run(&scenario, options).json()[0]["result"]["game"].take();
    assert_eq!(game(json!({"ticks": 1}), &[]), "16.635");
    assert_eq!(game(json!({"ticks": 1}), &["--game", "15.535"]), "15.535");
    assert_eq!(game(json!({"ticks": 1, "game": "15.535.29"}), &[]), "15.535");
    assert_eq!(game(json!({"ticks": 1, "game": 15.535}), &["--game", "15.535"]), "15.535");
    run(&json!({"game": "15.535"}), &["--game", "16.635"]).assert_bad_input(&["15.535", "16.635", "--game"]);
}

#[test]
fn a_report_says_which_version_played() {
    let simulate = ["simulate", "--blue", "Hog 2.6", "--red", "Log Bait", "--matches", "1", "--game", "15.535"];
    assert!(threecrown(&simulate).stdout.contains("The game version is 15.535."));
    assert_eq!(threecrown(&[&simulate[..], &["--json"]].concat()).json()[0]["game"], "15.535");
}

#[test]
fn a_form_that_a_version_lacks_is_refused_by_name_and_is_the_base_card_in_a_link() {
    let link = "https://link.clashroyale.com/deck/en?deck=26000003;26000002;26000005;26000016;26000021;28000001;28000003;28000009";
    let first = |game| threecrown(&["decks", link, "--json", "--game", game]).json()[0][0]["cards"][0].take();
    assert_eq!([first("16.635"), first("15.535")], ["evo Giant", "Giant"]);
    threecrown(&["cards", "evo Giant", "--game", "15.535"]).assert_bad_input(&["Giant", "15.535"]);
}

#[test]
fn every_version_has_the_same_numbers_and_plays_the_presets() {
    let newest = Catalog::built_in();
    for cards in Game::all().map(Catalog::of) {
        assert_eq!(cards.card_names_by_number(), newest.card_names_by_number(), "{}", cards.game());
        assert_eq!(cards.unit_names_by_number(), newest.unit_names_by_number(), "{}", cards.game());
        assert_eq!(cards.presets().unwrap().len(), newest.presets().unwrap().len());
    }
}
