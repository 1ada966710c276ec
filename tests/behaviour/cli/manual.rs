//! The commands in the README and the manual run as they are written, but for their numbers of matches.
#![cfg(unix)]

use std::fs;
use std::process::Command;

use serde_json::json;

use super::Ran;
use crate::manual::{ROOT, blocks, pages};
use crate::matches::{BEATDOWN, HOG_CYCLE};

/// A page's commands: those in its blocks of shell, and in the README those of its table.
fn commands(page: &str) -> Vec<String> {
    let shell = [blocks(page, "sh"), blocks(page, "console")].concat().concat().replace("\\\n", "");
    let shell = shell.replace("cargo run --release --", "threecrown");
    let table = page.lines().filter(|row| row.contains("? | `")).filter_map(|row| row.split('`').nth(1));
    let lines = shell.lines().map(|line| line.trim_start_matches("$ ")).chain(table);
    // `play` never ends, and has tests of its own.
    lines
        .filter(|line| line.starts_with("threecrown ") && !line.starts_with("threecrown play"))
        .map(shortened)
        .collect()
}

fn shortened(line: &str) -> String {
    let mut line = line.replace(" --matches 10000", "").replace("--blue DECK", "--blue 'Hog 2.6'");
    line = line.replace(" --minutes 20", "");
    for command in ["simulate", "tournament", "compare", "train"] {
        line = line.replace(&format!("threecrown {command}"), &format!("threecrown {command} --matches 1"));
    }
    line.replace("threecrown improve", "threecrown improve --matches 100")
}

/// A log of one battle, in the shape that the game's API gives.
fn battle_log() -> String {
    let player = |name: &str, deck: &str| {
        let cards: Vec<_> = deck.split(", ").map(|card| json!({"name": card, "level": 14, "maxLevel": 16})).collect();
        json!([{"name": name, "cards": cards}])
    };
    json!([{"type": "PvP", "team": player("Me", HOG_CYCLE), "opponent": player("You", BEATDOWN)}]).to_string()
}

#[test]
fn every_command_succeeds() {
    let mut count = 0;
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("decks.csv"), "Hog 2.6\nLog Bait").unwrap();
        fs::copy(format!("{ROOT}/scripts/hog-cycle.crown"), folder.path().join("mine.crown")).unwrap();
        fs::write(folder.path().join("battlelog.json"), battle_log()).unwrap();
        // The walk-through has its reader save its one block of JSON.
        fs::write(folder.path().join("position.json"), blocks(&page, "json").concat()).unwrap();
        let copied = Command::new("cp").args(["-R", &format!("{ROOT}/examples")]).arg(folder.path()).status();
        assert!(copied.unwrap().success());
        for line in commands(&page) {
            let script = format!(r#"threecrown() {{ "$0" "$@"; }}; {line}"#);
            let mut shell = Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_threecrown")]).current_dir(folder.path());
            let ran = Ran::from(shell.output().unwrap());
            assert_eq!(ran.status, Some(0), "{line}: {}", ran.stderr);
            count += 1;
        }
    }
    assert!(count > 30, "only {count} commands were found");
}
