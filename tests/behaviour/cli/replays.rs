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

/// The result of a replay that diverges, and what is said of it.
#[track_caller]
fn diverged(replay: &Value) -> (Value, String) {
    let ran = run(replay, &["--json"]);
    let result = serde_json::from_str::<Value>(&ran.stdout).unwrap()["result"].take();
    assert_eq!((ran.status, &result["replay"]), (Some(2), &json!("diverged")), "{ran:?}");
    (result, ran.stderr)
}

#[test]
fn a_replay_that_goes_otherwise_says_from_which_second_and_how_it_had_ended() {
    let mut edited = replay("0");
    let removed = edited["plays"].as_array_mut().unwrap().remove(9);
    let landed = removed["tick"].as_u64().unwrap() + edited["command_delay"].as_u64().unwrap();
    let (result, said) = diverged(&edited);

    let second = landed / 40 * 2;
    super::assert_holds(&result["diverged"], &json!({"from_second": second, "recorded": edited["result"]}));
    assert!(said.contains(&format!("from second {second}:")) && said.contains("as recorded"), "{said}");
}

#[test]
fn a_checkpoint_or_a_result_alone_makes_a_replay_diverge() {
    let mut edited = replay("0");
    let mut hashes: Vec<_> = edited["checkpoints"].as_str().unwrap().split(' ').collect();
    hashes[3] = "00000000";
    edited["checkpoints"] = hashes.join(" ").into();
    super::assert_holds(&diverged(&edited).0["diverged"], &json!({"from_second": 6, "by_tick": 160}));

    let mut edited = replay("0");
    edited["result"]["crowns"] = json!([3, 3]);
    diverged(&edited);
}

#[test]
fn a_replay_is_played_with_its_own_version_and_overlays_whatever_their_digest() {
    let patch = br#"{"units": {"Hog Rider": {"hitpoints": 900}}}"#;
    let arguments = [&SIMULATE[..], &["--replay", "0", "--game", "15.535", "--cards", "own.json"]].concat();
    let mut replay = threecrown_with(&[("own.json", patch)], &arguments).stdout.parse::<Value>().unwrap();
    replay["card_data"] = "0000000000000001".into();

    super::assert_holds(
        &run(&replay, &["--json"]).json()[0]["result"],
        &json!({"game": "15.535", "replay": "verified"}),
    );
    let files = [("r.json", &replay.to_string().into_bytes()[..]), ("again.json", patch)];
    assert!(threecrown_with(&files, &["run", "r.json", "--cards", "again.json"]).stdout.contains("is verified"));
    run(&replay, &["--game", "16.635"]).assert_bad_input(&["15.535", "16.635"]);
}

#[test]
fn a_replay_of_other_card_data_is_not_verified_even_if_it_ends_alike() {
    let replay = replay("0");
    let ran = run(&replay, &["--json", "--cards", "patch.json"]);
    super::assert_holds(&ran.json()[0]["result"], &json!({"hash": replay["hash"], "replay": "other_card_data"}));
    assert!(ran.stderr.contains("other card data"));
}

#[test]
fn the_first_version_has_only_its_end_to_go_by_and_a_later_version_is_refused() {
    let mut sample: Value = serde_json::from_str(include_str!("../../fixtures/replay.json")).unwrap();
    sample["hash"] = "0000000000000000".into();
    let (result, said) = diverged(&sample);
    assert_eq!((&result["game"], &result["diverged"]["from_second"]), (&json!("release-0.1.0"), &Value::Null));
    assert!(said.contains("too old to tell from which second"), "{said}");

    sample["hash"] = result["hash"].clone();
    assert_eq!(run(&sample, &["--json"]).json()[0]["result"]["replay"], "verified");
    sample["version"] = 3.into();
    run(&sample, &[]).assert_bad_input(&["version 3"]);
}

#[test]
fn the_frames_of_a_position_begin_at_its_tick() {
    let lines = run(&json!({"start": {"tick": 1005}, "ticks": 1020}), &["--frames", "10"]).json();
    assert_eq!([&lines[0]["tick"], &lines[1]["tick"], &lines[2]["result"]["ticks"]], [1010, 1020, 1020]);
}
