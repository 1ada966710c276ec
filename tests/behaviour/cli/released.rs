//! What release 0.1.0 wrote still opens. The files, and the figures that are expected of them, are that release's.

use std::fs;

use serde_json::{Value, json};

use super::{assert_holds, threecrown, threecrown_in, threecrown_with};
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
fn its_replays_are_played_with_its_figures_and_fail_only_if_they_end_otherwise() {
    for name in ["replay-heuristic", "replay-script", "replay-sandbox"] {
        let (ran, stored) =
            (threecrown(&["run", &fixture(name), "--json"]), fs::read_to_string(fixture(name)).unwrap());
        let result = ran.stdout.parse::<Value>().unwrap()["result"].take();
        let ends_alike = result["hash"] == stored.parse::<Value>().unwrap()["hash"];
        let (verdict, status) = if ends_alike { ("verified", 0) } else { ("diverged", 2) };
        assert_holds(&result, &json!({"game": "release-0.1.0", "replay": verdict}));
        assert_eq!(ran.status, Some(status), "{name}");
    }
}

#[test]
fn its_finished_runs_print_their_results_with_the_settings_that_they_had() {
    let simulated = resumed("run-simulate", &format!("{HOG_AGAINST_BAIT}|--matches|20"));
    assert_holds(&simulated, &json!({"blue_wins": 7, "red_wins": 13, "command_delay": 0, "complete": true}));
    assert_eq!(simulated["game"], "release-0.1.0");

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
fn its_unfinished_run_prints_what_it_has_and_is_left_as_it_is() {
    let (folder, stored) = (tempfile::tempdir().unwrap(), fs::read(fixture("run-unfinished")).unwrap());
    fs::write(folder.path().join("run.json"), &stored).unwrap();
    let arguments = format!("{HOG_AGAINST_BAIT}|{RANDOM_AGENTS}|--matches|400|--out|run.json|--resume|--json");
    let ran = threecrown_in(folder.path(), &arguments.split('|').collect::<Vec<_>>());

    assert!(ran.status == Some(2) && ran.stderr.contains("84 of its 400 matches"), "{ran:?}");
    assert_holds(&ran.stdout.parse().unwrap(), &json!({"matches": 84, "complete": false}));
    assert_eq!(fs::read(folder.path().join("run.json")).unwrap(), stored);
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
