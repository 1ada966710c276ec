use threecrown::Catalog;
use threecrown::decks::{Forms, read_decks};

use super::{threecrown, threecrown_with};

const PROFILE: &[u8] = include_bytes!("../../fixtures/api-profile.json");
const EVOLVED: &str = "evo skellies, musketeer, cannon, hog, ice golem, ice spirit, fireball, log";

fn simulate(blue: &str, options: &[&str]) -> super::Ran {
    let args = ["simulate", "--blue", blue, "--red", "Log Bait", "--matches", "1"];
    threecrown_with(&[("me.json", PROFILE)], &[&args, options].concat())
}

#[test]
fn a_files_levels_are_played_unless_one_is_asked_for() {
    let [own, even] =
        [&["--json"][..], &["--json", "--level", "11"]].map(|options| simulate("me.json", options).json());
    assert_eq!([&own[0]["blue_deck"][3], &even[0]["blue_deck"][3]], ["Hog Rider@14", "Hog Rider"]);
    assert!(even[0]["remarks"].to_string().contains("set aside"));
    simulate("you.json", &[]).assert_bad_input(&["--blue", "you.json"]);
}

#[test]
fn an_evolution_is_played_or_else_mentioned_beside_the_result() {
    assert!(simulate(EVOLVED, &[]).stdout.contains("evo Skeletons"));
    assert!(simulate(EVOLVED, &["--base-forms"]).stdout.contains("in place of evo Skeletons"));
}

#[test]
fn the_list_of_presets_is_a_file_of_decks() {
    let catalog = Catalog::built_in();
    for args in [&["decks"][..], &["decks", "--json"]] {
        let listed = read_decks(&threecrown(args).stdout, Forms::Exact, &catalog).unwrap();
        let listed: Vec<_> = listed.iter().map(|reading| (reading.name.as_deref().unwrap(), reading.deck)).collect();
        assert_eq!(listed, [catalog.presets().unwrap(), catalog.classic_presets().unwrap()].concat());
    }
}

#[test]
fn decks_shows_how_a_whole_file_is_read() {
    let file = [&b"G\xe9ant;Log Bait;checked\nMine: "[..], EVOLVED.as_bytes(), b", Cannoneer@12"].concat();
    let shown = threecrown_with(&[("decks.csv", &file)], &["decks", "decks.csv"]);
    assert!(shown.stdout.starts_with("Géant: Goblin Barrel,") && shown.stdout.ends_with("The Log, Cannoneer@12\n"));
    assert!(shown.stderr.contains("Géant: not read: \"checked\""), "{}", shown.stderr);
    let listed = threecrown_with(&[("decks.csv", &file)], &["decks", "decks.csv", "--json"]).json();
    assert_eq!([&listed[0][1]["name"], &listed[0][1]["cards"][0]], ["Mine", "evo Skeletons"]);
}

#[test]
fn the_towers_have_sheets_as_cards_do() {
    let sheet = |name| threecrown(&["cards", name]).stdout;
    assert!(sheet("king tower").contains("4824") && sheet("princess tower").contains("3052"));
}
