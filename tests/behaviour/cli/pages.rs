//! Where pages are written, and what is refused. What they show is tested in a browser, in `python/tests/browser`.

use std::fs;

use tempfile::TempDir;
use threecrown::viewer::is_page;

use super::threecrown_in;

const SCENARIO: &str =
    r#"{"ticks": 150, "plays": [{"tick": 100, "side": "blue", "card": "Knight", "x": 3.5, "y": 8.5}]}"#;
const SIMULATE: [&str; 5] = ["simulate", "--blue", "Hog 2.6", "--red", "Log Bait"];

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.json"), SCENARIO).unwrap();
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_page_goes_beside_its_scenario_and_replaces_an_earlier_page() {
    let folder = folder();
    assert_eq!(threecrown_in(folder.path(), &["view", "a.json"]).stdout, "a.html\n");
    let first = read(&folder, "a.html");

    fs::write(folder.path().join("a.json"), SCENARIO.replace("Knight", "Giant")).unwrap();
    assert_eq!(threecrown_in(folder.path(), &["view", "a.json", "--out", "a.html"]).status, Some(0));
    assert!(is_page(&first) && read(&folder, "a.html") != first);
}

#[test]
fn no_other_file_is_replaced() {
    let folder = folder();
    for command in [
        &["view", "a.json", "--out"][..],
        &["advise", "a.json", "--side", "red", "--html"],
        &[&SIMULATE[..], &["--html"]].concat(),
        &["tournament", "--html"],
    ] {
        threecrown_in(folder.path(), &[command, &["a.json"]].concat()).assert_bad_input(&["a.json", "not a page"]);
    }
    threecrown_in(folder.path(), &[&SIMULATE[..], &["--out", "run", "--html", "./run"]].concat())
        .assert_bad_input(&["--html and --out"]);
    assert_eq!(read(&folder, "a.json"), SCENARIO);
}

#[test]
fn a_missing_folder_is_found_before_any_match_is_played() {
    let options = ["--matches", "1000000000", "--html", "nowhere/page.html"];
    let ran = threecrown_in(folder().path(), &[&SIMULATE[..], &options].concat());
    assert!(ran.status == Some(1) && ran.stderr.contains("nowhere/page.html"), "{ran:?}");
}

#[test]
fn a_bad_scenario_leaves_no_page() {
    let folder = folder();
    fs::write(folder.path().join("a.json"), SCENARIO.replace("Knight", "Knigt")).unwrap();
    threecrown_in(folder.path(), &["view", "a.json"]).assert_bad_input(&["a.json", "Knigt"]);
    assert!(!folder.path().join("a.html").exists());
}

#[test]
fn one_match_of_a_batch_is_written_as_a_page_in_place_of_its_json() {
    let folder = folder();
    let ran = threecrown_in(folder.path(), &[&SIMULATE[..], &["--replay", "3", "--html", "3.html"]].concat());
    assert!(ran.status == Some(0) && ran.stdout.is_empty() && is_page(&read(&folder, "3.html")), "{ran:?}");
}
