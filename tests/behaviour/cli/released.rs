//! What release 0.1.0 wrote still opens. The files, and the figures that are expected of them, are that release's.

use std::fs;

use serde_json::{Value, json};

use super::{assert_holds, threecrown, threecrown_with};
use crate::manual::ROOT;

const HOG_AGAINST_BAIT: &str = "simulate|--blue|Hog 2.6|--red|Log Bait";
const RANDOM_AGENTS: &str = "--blue-agent|random|--red-agent|random";

fn fixture(name: &str) -> String {
    format!("{ROOT}/tests/fixtures/0.1.0/{name}.json")
}

/// The result of the command that saved a run, with `--resume`.
fn resumed(name: &str, command: &str) -> Value {
    let arguments: Vec<_> = command.split('|').chain(["--out", "run.json", "--resume", "--json"]).collect();
    threecrown_with(&[("run.json", &fs::read(fixture(name)).unwrap())], &arguments).json().remove(0)
}

#[test]
fn its_replays_are_verified() {
    for name in ["replay-heuristic", "replay-script", "replay-sandbox"] {
        assert_eq!(threecrown(&["run", &fixture(name), "--json"]).json()[0]["result"]["replay"], "verified", "{name}");
    }
}

#[test]
fn its_finished_runs_print_their_results_with_the_settings_that_they_had() {
    let simulated = resumed("run-simulate", &format!("{HOG_AGAINST_BAIT}|--matches|20"));
    assert_holds(&simulated, &json!({"blue_wins": 7, "red_wins": 13, "command_delay": 0, "complete": true}));

    let owned =
        "Hog Rider@14, Musketeer@14, Cannon@13, Ice Golem@14, Skeletons@15, Ice Spirit@14, Fireball@14, The Log@14";
    let levelled =
        resumed("run-levels", &format!("simulate|--blue|{owned}|--red|Log Bait|{RANDOM_AGENTS}|--matches|10"));
    assert_eq!((&levelled["blue_wins"], &levelled["red_deck"][0]), (&json!(2), &json!("Goblin Barrel")));

    let tournament = resumed("run-tournament", "tournament|--matches|1|--agent|random");
    assert_eq!((&tournament["matches"], &tournament["decks"][0]["name"]), (&json!(276), &json!("Hog 2.6")));
    assert_eq!(tournament["seeds"][3][4], 0);

    assert_eq!(resumed("run-compare", "compare|hog-cycle|heuristic|--against-deck|Log Bait|--matches|6")["matches"], 6);
}

#[test]
fn its_unfinished_run_ends_as_it_would_have() {
    let report = resumed("run-unfinished", &format!("{HOG_AGAINST_BAIT}|{RANDOM_AGENTS}|--matches|400"));
    assert_holds(&report, &json!({"matches": 400, "hash": "68a0f48ea480807b"}));
}

#[test]
fn its_run_is_not_resumed_with_another_delay() {
    let arguments = format!("{HOG_AGAINST_BAIT}|--matches|20|--out|run.json|--resume|--command-delay|21");
    threecrown_with(
        &[("run.json", &fs::read(fixture("run-simulate")).unwrap())],
        &arguments.split('|').collect::<Vec<_>>(),
    )
    .assert_bad_input(&["command_delay is 0, not 21"]);
}
