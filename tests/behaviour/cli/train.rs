use std::fs;

use serde_json::json;

use super::{assert_holds, threecrown, threecrown_in, threecrown_with};

const HOG: [&str; 7] = ["train", "--deck", "Hog 2.6", "--out", "hog.weights", "--matches", "2"];

#[test]
fn a_specialists_file_plays_wherever_an_agent_does_and_is_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    let run = |parts: &[&[&str]]| threecrown_in(folder.path(), &parts.concat());
    assert_holds(&run(&[&HOG, &["--json"]]).json()[0], &json!({"matches": 2, "earlier_matches": 0}));
    let weights = fs::read(folder.path().join("hog.weights")).unwrap();
    assert!(!folder.path().join("hog.checkpoint").exists());

    let simulate =
        ["simulate", "--blue", "Hog 2.6", "--red", "mirror", "--blue-agent", "hog.weights", "--matches", "1"];
    assert_eq!(run(&[&simulate, &["--json"]]).json()[0]["blue_agent"], "hog.weights");

    run(&[&HOG]).assert_bad_input(&["hog.weights is already there", "--force"]);
    run(&[&HOG, &["--resume"]]).assert_bad_input(&["is done", "--from"]);
    run(&[&HOG, &["--force", "--from", "hog.weights"]]).assert_bad_input(&["which this command reads"]);
    run(&[&simulate, &["--force", "--out", "hog.weights"]]).assert_bad_input(&["which this command reads"]);
    assert!(fs::read(folder.path().join("hog.weights")).unwrap() == weights);
}

#[test]
fn bad_settings_are_named() {
    threecrown(&["train", "--out", "hog.json"]).assert_bad_input(&["--out", ".weights"]);
    threecrown(&["train", "--from", "heuristic"]).assert_bad_input(&["--from", "has no weights"]);
    threecrown(&["train", "--deck", "random"]).assert_bad_input(&["--deck", "by name"]);
    threecrown(&["train", "--field", "mirror"]).assert_bad_input(&["--field", "no --deck"]);
    threecrown(&["train", "--deck", "Hog 2.7"]).assert_bad_input(&["--deck", "Hog 2.6"]);
}

#[test]
fn damaged_files_are_named() {
    let shipped = include_bytes!("../../../src/learned/shipped.weights");
    let simulate = ["simulate", "--blue", "Hog 2.6", "--red", "mirror", "--blue-agent", "a.weights"];
    threecrown_with(&[("a.weights", &shipped[..5000])], &simulate).assert_bad_input(&["a.weights", "cut short"]);
    threecrown_with(&[("a.weights", b"{}")], &simulate).assert_bad_input(&["a.weights", "no threecrown network"]);
    threecrown_with(&[("hog.checkpoint", shipped)], &[&HOG[..], &["--resume"]].concat())
        .assert_bad_input(&["hog.checkpoint", "no threecrown checkpoint"]);
}

#[cfg(unix)]
#[test]
fn a_training_that_is_killed_resumes_to_the_same_weights() {
    let [killed, straight] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let arguments = ["train", "--matches", "6", "--resume"];
    let mut child = std::process::Command::new(env!("CARGO_BIN_EXE_threecrown"));
    let mut child = child.args(arguments).current_dir(&killed).stderr(std::process::Stdio::null()).spawn().unwrap();
    while !killed.path().join("trained.checkpoint").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    child.kill().and_then(|()| child.wait()).unwrap();

    let [killed, straight] = [&killed, &straight].map(|folder| {
        assert_eq!(threecrown_in(folder.path(), &arguments).status, Some(0));
        fs::read(folder.path().join("trained.weights")).unwrap()
    });
    assert!(killed == straight);
}
