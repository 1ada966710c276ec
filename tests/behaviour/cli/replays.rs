use serde_json::{Value, json};

use super::{Ran, threecrown, threecrown_with};

const CHAMPIONS: &str = "aq@13, gk, Mirror, Knight, Skeletons, Zap, Cannon, Bats, towers@9";
const SIMULATE: [&str; 9] =
    ["simulate", "--blue", CHAMPIONS, "--red", "Hog 2.6", "--blue-agent", "random", "--seed", "3"];

fn replay(number: &str) -> Value {
    serde_json::from_str(&threecrown(&[&SIMULATE[..], &["--replay", number]].concat()).stdout).unwrap()
}

fn run(replay: &Value, options: &[&str]) -> Ran {
    let (replay, patch) = (replay.to_string(), br#"{"cards": {"Giant": {"elixir": 6}}}"#);
    threecrown_with(&[("r.json", replay.as_bytes()), ("patch.json", patch)], &[&["run", "r.json"], options].concat())
}

#[test]
fn the_replays_of_a_batch_are_verified_and_are_its_matches() {
    let report = threecrown(&[&SIMULATE[..], &["--matches", "2", "--json"]].concat()).json().remove(0);
    let replays = ["0", "1"].map(replay);
    let results = replays.each_ref().map(|replay| run(replay, &["--json"]).json()[0]["result"].take());

    assert!(results.iter().all(|result| result["replay"] == "verified"), "{results:?}");
    assert_eq!(report["ticks"], results.iter().map(|result| result["ticks"].as_u64().unwrap()).sum::<u64>());
    assert_eq!(report["best"]["seed"], replays[report["best"]["number"].as_u64().unwrap() as usize]["seed"]);
    assert_eq!(replays[1]["decks"]["red"][0], "Archer Queen@13");
}

#[test]
fn an_edited_replay_fails() {
    let mut edited = replay("0");
    edited["plays"].as_array_mut().unwrap().remove(0);
    let ran = run(&edited, &[]);
    assert!(ran.status == Some(2) && ran.stderr.contains("does not end as recorded"), "{ran:?}");
}

#[test]
fn a_replay_of_other_card_data_is_not_verified_even_if_it_ends_alike() {
    let replay = replay("0");
    let ran = run(&replay, &["--json", "--cards", "patch.json"]);
    super::assert_holds(&ran.json()[0]["result"], &json!({"hash": replay["hash"], "replay": "other_card_data"}));
    assert!(ran.stderr.contains("other card data"));
}

#[test]
fn the_first_versions_sample_runs_and_a_later_version_is_refused() {
    let mut sample: Value = serde_json::from_str(include_str!("../../fixtures/replay.json")).unwrap();
    sample["card_data"] = "0000000000000000".into();
    assert!(run(&sample, &["--json"]).json()[0]["result"]["winner"].is_string());
    sample["version"] = 2.into();
    run(&sample, &[]).assert_bad_input(&["version 2"]);
}

#[test]
fn the_frames_of_a_position_begin_at_its_tick() {
    let lines = run(&json!({"start": {"tick": 1005}, "ticks": 1020}), &["--frames", "10"]).json();
    assert_eq!([&lines[0]["tick"], &lines[1]["tick"], &lines[2]["result"]["ticks"]], [1010, 1020, 1020]);
}
