use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use super::{Ran, threecrown, threecrown_in, threecrown_with};

const SIMULATE: &str = "simulate --blue hog2.6 --red logbait --blue-agent random --red-agent random --json";
const TOURNAMENT: &str = "tournament decks.txt --agent random --matches 25 --json";

fn folder_with_decks() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("decks.txt"), "Hog 2.6\nLog Bait\nLavaLoon").unwrap();
    folder
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Starts a run that saves to `run.json`, and returns once it has saved some more matches, or has ended.
fn under_way(folder: &Path, line: &str) -> Child {
    let saved = || {
        fs::read_to_string(folder.join("run.json"))
            .ok()
            .filter(|text| text.contains(r#""ticks":"#) && !text.contains(r#""ticks":0"#))
    };
    let (before, mut command) = (saved(), Command::new(env!("CARGO_BIN_EXE_threecrown")));
    command.current_dir(folder).args(words(line)).args(["--out", "run.json", "--resume", "--threads", "2"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while saved() == before && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

fn result(ran: &Ran) -> Value {
    let mut result = ran.json().remove(0);
    result["seconds"].take();
    result
}

#[test]
fn a_run_that_is_killed_again_and_again_ends_as_an_unbroken_one() {
    for line in [&format!("{SIMULATE} --matches 80"), TOURNAMENT] {
        let folder = folder_with_decks();
        for pause in [0, 7, 49] {
            let mut child = under_way(folder.path(), line);
            std::thread::sleep(Duration::from_millis(pause));
            child.kill().unwrap();
            child.wait().unwrap();
        }
        let resumed = threecrown_in(folder.path(), &words(&format!("{line} --out run.json --resume")));
        assert_eq!(result(&resumed), result(&threecrown_in(folder.path(), &words(line))));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_result_of_the_matches_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let child = under_way(folder.path(), &format!("{SIMULATE} --matches 1000000"));
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let ran = Ran::from(child.wait_with_output().unwrap());
    let partial: Value = serde_json::from_str(&ran.stdout).unwrap();

    assert_eq!((ran.status, &partial["complete"]), (Some(130), &false.into()), "{ran:?}");
    let as_many = result(&threecrown(&words(&format!("{SIMULATE} --matches {}", partial["matches"]))));
    assert_eq!([&partial["hash"], &partial["cards"]], [&as_many["hash"], &as_many["cards"]]);
}

#[test]
fn a_run_resumes_only_with_its_own_settings_and_card_data() {
    let folder = folder_with_decks();
    fs::write(folder.path().join("patch.json"), r#"{"cards": {"Giant": {"elixir": 6}}}"#).unwrap();
    let line = format!("{SIMULATE} --matches 2 --out run.json");
    let first = result(&threecrown_in(folder.path(), &words(&line)));
    let resume = |line: &str| threecrown_in(folder.path(), &words(&format!("{line} --resume")));

    resume(&format!("{line} --seed 1")).assert_bad_input(&["run.json", "seed is 0, not 1"]);
    resume(&format!("{line} --level 12")).assert_bad_input(&["level"]);
    resume(&format!("{line} --cards patch.json")).assert_bad_input(&["other card data"]);
    resume(&line.replace("--matches 2", "--matches 3")).assert_bad_input(&["matches"]);
    resume(&line.replace("logbait", "lavaloon")).assert_bad_input(&["red.deck"]);
    resume(&line.replace("--red-agent random", "--red-agent heuristic")).assert_bad_input(&["red.agent"]);
    resume(&format!("{TOURNAMENT} --out run.json")).assert_bad_input(&["simulate", "tournament"]);
    assert_eq!(result(&resume(&line)), first);
}

#[test]
fn no_file_is_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes.txt");
    fs::write(&notes, "mine").unwrap();
    let simulate =
        |options: &str| threecrown_in(folder.path(), &words(&format!("{SIMULATE} --out notes.txt {options}")));

    simulate("--matches 1").assert_bad_input(&["notes.txt", "--force"]);
    simulate("--replay 1").assert_bad_input(&["notes.txt", "--force"]);
    simulate("--resume").assert_bad_input(&["notes.txt", "not a threecrown saved run"]);
    assert_eq!(fs::read_to_string(&notes).unwrap(), "mine");
    assert_eq!(simulate("--replay 1 --force").status, Some(0));
    assert!(threecrown_in(folder.path(), &["run", "notes.txt"]).stdout.contains("verified"));
}

#[test]
fn a_file_that_cannot_be_written_fails_before_any_match() {
    let ran = threecrown_with(&[], &words(&format!("{SIMULATE} --matches 1000000000 --out nowhere/run.json")));
    assert!(ran.status == Some(1) && ran.stderr.contains("nowhere/run.json"), "{ran:?}");
}

#[test]
fn a_saved_run_brings_its_version_and_overlays_and_outlasts_a_corrected_rule() {
    let folder = folder_with_decks();
    let (patch, saved) = (folder.path().join("patch.json"), folder.path().join("run.json"));
    fs::write(&patch, r#"{"cards": {"Hog Rider": {"elixir": 3}}}"#).unwrap();
    let run = |options: &str| {
        threecrown_in(folder.path(), &words(&format!("{SIMULATE} --matches 2 --out run.json {options}")))
    };
    let first = result(&run("--game 15.535 --cards patch.json"));
    fs::remove_file(patch).unwrap();

    assert_eq!(result(&run("--resume")), first);
    run("--resume --game 16.635").assert_bad_input(&["run.json", "15.535", "16.635"]);

    let mut stored: Value = fs::read_to_string(&saved).unwrap().parse().unwrap();
    stored["card_data"] = "0000000000000001".into();
    fs::write(&saved, stored.to_string()).unwrap();
    let mut later = result(&run("--resume"));
    assert!(later["remarks"].to_string().contains("since been corrected"), "{later}");
    later["remarks"] = first["remarks"].clone();
    assert_eq!(later, first);
}
