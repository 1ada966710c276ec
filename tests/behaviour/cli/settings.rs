//! The settings that `simulate`, `tournament` and `compare` share, and the files that they must not destroy.

use std::fs;

use serde_json::{Value, json};

use super::{Ran, assert_holds, threecrown_in, threecrown_with};

const DECKS: &str = "Hog 2.6\nLog Bait\n";
/// Red's towers are all but down, with five seconds to go.
const LOST: &str = r#"{"clock": "0:05", "red": {"towers": {"left": 0, "right": 0}}}"#;
const COMMANDS: [&str; 3] = [
    "simulate --blue hog2.6 --red logbait --matches 4",
    "tournament decks.txt --matches 4",
    "compare heuristic random --deck hog2.6 --against-deck logbait --matches 4",
];

fn run(line: &str) -> Ran {
    let files = [("decks.txt", DECKS.as_bytes()), ("lost.json", LOST.as_bytes())];
    threecrown_with(&files, &line.split(' ').collect::<Vec<_>>())
}

fn object(line: &str) -> Value {
    run(&format!("{line} --json")).json().remove(0)
}

#[test]
fn commands_wait_21_ticks_unless_told_otherwise() {
    for line in COMMANDS {
        let [usual, same, instant] =
            ["", " --command-delay 21", " --command-delay 0"].map(|delay| object(&format!("{line}{delay}")));
        assert_eq!([&usual["command_delay"], &instant["command_delay"]], [21, 0]);
        assert!(usual["hash"] == same["hash"] && usual["hash"] != instant["hash"], "{line}");
        assert!(run(line).stdout.contains("the command delay is 21 ticks"), "{line}");
    }
    run(&format!("{} --command-delay 201", COMMANDS[0])).assert_bad_input(&["--command-delay", "201"]);
}

#[test]
fn matches_start_from_a_position_whose_blue_is_the_first_deck() {
    let [simulated, tournament, compared] = COMMANDS.map(|line| object(&format!("{line} --start lost.json")));
    assert_holds(&simulated, &json!({"blue_wins": 4, "ticks": 4 * 3600, "swapped_seats": false}));
    assert_eq!([&compared["a"]["wins"], &compared["b"]["wins"]], [4, 4]);
    // No deck of a tournament is the first, so they take turns.
    assert_eq!([&tournament["decks"][0]["wins"], &tournament["decks"][1]["wins"]], [2, 2]);

    let replay = run(&format!("{} --start lost.json --replay 1", COMMANDS[0])).stdout;
    let result = threecrown_with(&[("a.json", replay.as_bytes())], &["run", "a.json", "--json"]).json().remove(0);
    assert_holds(&result["result"], &json!({"replay": "verified", "winner": "blue", "crowns": [2, 0]}));
    run(&format!("{} --start decks.txt", COMMANDS[0])).assert_bad_input(&["--start", "decks.txt", "JSON"]);
}

#[test]
fn a_start_whose_card_a_drawn_deck_may_lack_is_refused_before_a_run_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("decks.txt"), DECKS).unwrap();
    fs::write(folder.path().join("hog.json"), r#"{"blue": {"next": "Hog Rider"}}"#).unwrap();
    let line = "simulate --blue decks.txt --red logbait --matches 1 --start hog.json --out run.json";
    threecrown_in(folder.path(), &line.split(' ').collect::<Vec<_>>())
        .assert_bad_input(&["start.blue.next", "Hog Rider is not in every deck"]);
    assert!(!folder.path().join("run.json").exists());
}

#[test]
fn decks_are_drawn_for_each_match_from_a_word_or_a_file() {
    let decks = |blue: &str, red: &str, number: u32| -> Value {
        let replay = run(&format!("simulate --blue {blue} --red {red} --replay {number}")).stdout;
        serde_json::from_str::<Value>(&replay).unwrap()["decks"].take()
    };
    for source in ["random", "presets", "decks.txt"] {
        let drawn: Vec<_> = (0..6).map(|number| decks(source, "mirror", number)).collect();
        assert!(drawn.iter().all(|pair| pair["blue"] == pair["red"]), "{source}");
        assert!(drawn.iter().any(|pair| *pair != drawn[0]), "{source}");
    }
    let report = object("simulate --blue random --red hog2.6 --matches 6");
    assert!(report["blue_deck"] == json!(["random"]) && report["cards"].as_array().unwrap().len() > 24);
    let field =
        object("tournament decks.txt random presets --matches 1 --agent random --start lost.json")["decks"].take();
    assert_eq!((&field[2]["name"], field.as_array().unwrap().len()), (&json!("random"), 2 + 1 + 32));
    run("simulate --blue mirror --blue-agent golem --red hog2.6").assert_bad_input(&["golem", "the other side"]);
    run("simulate --blue mirror --red mirror").assert_bad_input(&["both", "mirror"]);
    run("simulate --blue random --blue-agent golem --red hog2.6").assert_bad_input(&["golem cannot play random decks"]);
}

#[test]
fn a_preset_meets_a_players_deck_at_that_decks_levels() {
    let owned = "Knight@14,Archers@14,Giant@14,Zap@14,Bats@14,Cannon@14,Golem@14,Rocket@14,Towers@13";
    let red = object(&format!("simulate --blue {owned} --red hog2.6 --matches 1"))["red_deck"].take();
    assert_eq!([&red[0], &red[8]], ["Hog Rider@14", "Towers@13"]);
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    fs::write(folder.path().join("decks.txt"), DECKS).unwrap();
    let run = |line: &str| threecrown_in(folder.path(), &line.split(' ').collect::<Vec<_>>());

    run(&format!("{} --out x.out --html sub/../x.out", COMMANDS[0])).assert_bad_input(&["same file"]);
    for line in
        ["tournament decks.txt", "simulate --blue decks.txt --red mirror", "compare golem random --against decks.txt"]
    {
        run(&format!("{line} --out sub/../decks.txt --force")).assert_bad_input(&["--out", "decks.txt"]);
    }
    assert_eq!(fs::read_to_string(folder.path().join("decks.txt")).unwrap(), DECKS);
}

#[test]
fn escape_codes_in_keys_and_file_names_reach_the_terminal_as_text() {
    let unknown_key =
        threecrown_with(&[("a.json", br#"{"\u001b[2J\u009b": 1}"#)], &["run", "a.json", "gone\u{1b}[2J.json"]);
    assert!(unknown_key.stderr.contains(r"\u001b[2J\u009b") && !unknown_key.stderr.contains(['\u{1b}', '\u{9b}']));
    if cfg!(unix) {
        let named = threecrown_with(&[("\u{1b}[2J.json", br#"{"ticks": 1}"#)], &["run", "\u{1b}[2J.json"]);
        assert!(named.stdout.starts_with(r"\u001b[2J.json: undecided"), "{named:?}");
    }
}
