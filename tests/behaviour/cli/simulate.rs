use serde_json::Value;

use super::{Ran, threecrown};
use crate::matches::{BEATDOWN, HOG_CYCLE};

fn simulate(blue: &str, options: &[&str]) -> Ran {
    threecrown(&[&["simulate", "--blue", blue, "--red", BEATDOWN], options].concat())
}

fn twelve_matches(blue: &str, options: &[&str]) -> Value {
    simulate(blue, &[&["--matches", "12", "--json"], options].concat()).json().remove(0)
}

#[test]
fn the_json_result_accounts_for_every_match() {
    let result = twelve_matches(HOG_CYCLE, &[]);
    let count = |key: &str| result[key].as_u64().unwrap();

    assert_eq!((count("matches"), count("blue_wins") + count("red_wins") + count("draws")), (12, 12));
    assert!((12 * 90..=12 * 6300).contains(&count("ticks")), "{result}");
    assert!(result["seconds"].is_f64() && result["hash"].as_str().unwrap().len() == 16, "{result}");
}

#[test]
fn the_table_shows_the_decks_and_the_same_hash() {
    let table = simulate(HOG_CYCLE, &["--matches", "12"]).stdout;
    let result = twelve_matches(HOG_CYCLE, &[]);
    assert!([HOG_CYCLE, BEATDOWN, result["hash"].as_str().unwrap()].iter().all(|part| table.contains(part)), "{table}");
}

#[test]
fn the_hash_follows_the_seed_and_the_level_but_not_the_threads() {
    let hash = |option, value| twelve_matches(HOG_CYCLE, &[option, value])["hash"].take();
    let one_thread = hash("--threads", "1");

    assert_eq!(hash("--threads", "2"), one_thread);
    assert_eq!(hash("--threads", "7"), one_thread);
    assert_ne!(hash("--seed", "1"), one_thread);
    assert_ne!(hash("--level", "12"), one_thread);
}

#[test]
fn a_deck_may_be_typed_loosely() {
    let loose = "hog-rider,MUSKETEER; cannon,\r\nknight\tskeletons , archers,fire ball,zap,";
    assert_eq!(twelve_matches(loose, &[])["hash"], twelve_matches(HOG_CYCLE, &[])["hash"]);
}

#[test]
fn a_deck_that_is_not_eight_different_cards_is_refused() {
    simulate("Knight, Zap", &[]).assert_bad_input(&["--blue", "8 cards, not 2"]);
    simulate(&format!("{HOG_CYCLE}, Giant"), &[]).assert_bad_input(&["--blue", "8 cards, not 9"]);
    simulate(&HOG_CYCLE.replace("Zap", "knight"), &[]).assert_bad_input(&["--blue", "Knight", "twice"]);
}

#[test]
fn a_misspelt_card_gets_a_suggestion() {
    simulate(&HOG_CYCLE.replace("Rider", "Ridr"), &[]).assert_bad_input(&["Hog Ridr", "did you mean Hog Rider"]);
}

#[test]
fn an_option_out_of_range_is_named() {
    for (option, value) in [("--matches", "0"), ("--threads", "0"), ("--level", "17"), ("--red-agent", "randm")] {
        simulate(HOG_CYCLE, &[option, value]).assert_bad_input(&[option, value]);
    }
}
