//! The `threecrown` command, as a user runs it.

mod advise;
mod cards;
mod counters;
mod deals;
mod decks;
mod explain;
mod forms;
mod games;
mod improve;
mod limits;
mod long_runs;
mod manual;
mod overlays;
mod pages;
mod play;
mod positions;
mod released;
mod replays;
mod review;
mod run;
mod scripts;
mod settings;
mod simulate;
mod tournament;
mod train;

use std::path::Path;
use std::process::Output;

use assert_cmd::Command;
use serde_json::Value;

/// What a finished command left behind.
#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

/// Runs the command in a new folder that holds these files.
fn threecrown_with(files: &[(&str, &[u8])], args: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    threecrown_in(folder.path(), args)
}

fn threecrown_in(folder: &Path, args: &[&str]) -> Ran {
    Command::new(env!("CARGO_BIN_EXE_threecrown")).current_dir(folder).args(args).output().unwrap().into()
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

fn threecrown(args: &[&str]) -> Ran {
    threecrown_with(&[], args)
}

impl Ran {
    /// The JSON Lines of a command that succeeded.
    #[track_caller]
    fn json(&self) -> Vec<Value> {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn assert_bad_input(&self, words: &[&str]) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(2), ""), "{self:?}");
        assert!(words.iter().all(|word| self.stderr.contains(word)), "{:?} lacks one of {words:?}", self.stderr);
    }
}

/// Checks the keys that `expected` has. More are welcome.
#[track_caller]
fn assert_holds(object: &Value, expected: &Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(object.get(key), Some(value), "{key} of {object}");
    }
}

#[test]
fn an_unknown_command_or_option_is_named() {
    threecrown(&["simulat"]).assert_bad_input(&["simulat", "simulate"]);
    threecrown(&["cards", "--jason"]).assert_bad_input(&["--jason"]);
}
