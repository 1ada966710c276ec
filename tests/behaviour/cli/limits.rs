//! Input past each stated limit, and output that has nowhere to go.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use threecrown::formats::{LARGEST_FILE, MOST_PLAYS};

use super::Ran;

const SIMULATE: &str = "threecrown simulate --blue hog2.6 --red logbait --blue-agent random --red-agent random";

/// Runs a line of shell in a folder that holds `file`, with 1 GB of memory and 20 seconds of processor time.
fn capped(file: &str, line: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), file).unwrap();
    let script = format!(r#"ulimit -v 1000000 -t 20; threecrown() {{ "$0" "$@"; }}; {line}"#);
    let mut shell = Command::new("bash");
    shell.args(["-o", "pipefail", "-c", &script, env!("CARGO_BIN_EXE_threecrown")]).env("RAYON_NUM_THREADS", "2");
    shell.current_dir(folder.path()).output().unwrap().into()
}

/// Every way in which a command is given a file.
const READERS: [&str; 5] = ["run FILE", "tournament FILE", "decks FILE", "cards --cards FILE", "check FILE"];

#[test]
fn a_file_past_the_limit_is_refused_however_long_it_is() {
    for reader in READERS {
        let line = format!("truncate -s 50G big.json; threecrown {}", reader.replace("FILE", "big.json"));
        capped("", &line).assert_bad_input(&["big.json", "limit"]);
    }
    capped("", "threecrown run /dev/zero").assert_bad_input(&["limit"]);
}

#[test]
fn the_worst_files_within_the_limit_are_refused_within_the_caps() {
    let filled =
        |opening: &str, piece: &str| opening.to_owned() + &piece.repeat((LARGEST_FILE as usize - 20) / piece.len());
    for file in [filled("", "["), filled("[", "0,") + "0]", filled("", "a"), filled("", "a,"), filled("", "title\n")] {
        for reader in READERS {
            let line = format!("mv file file.json; threecrown {}", reader.replace("FILE", "file.json"));
            let ran = capped(&file, &line);
            let said = ran.stderr.len() + ran.stdout.len();
            assert!(ran.status == Some(2) && said < 2000, "{reader} of {}: {:?}, {said} bytes", &file[..9], ran.status);
        }
    }
}

#[test]
fn plays_are_run_up_to_their_limit_and_refused_past_it() {
    let plays = |count| {
        let play = r#"{"tick":100,"side":"red","card":"Zap","x":1,"y":1}"#;
        format!(r#"{{"ticks": 110, "plays": [{}]}}"#, vec![play; count].join(","))
    };
    assert_eq!(capped(&plays(MOST_PLAYS), "threecrown run file").status, Some(0));
    capped(&plays(MOST_PLAYS + 1), "threecrown run file").assert_bad_input(&["plays", "100000"]);
}

#[test]
fn any_number_of_ticks_ends_with_the_match() {
    let result = capped(r#"{"ticks": 4294967295}"#, "threecrown run file --json").json().remove(0);
    assert_eq!(result["result"]["winner"], "draw");
    capped(r#"{"ticks": 4294967296}"#, "threecrown run file").assert_bad_input(&["ticks", "4294967295"]);
}

#[test]
fn matches_and_threads_past_their_limits_are_refused() {
    capped("", &format!("{SIMULATE} --matches 1000000001")).assert_bad_input(&["--matches", "1000000000"]);
    capped("", "threecrown tournament --matches 1000000000").assert_bad_input(&["--matches", "limit"]);
    capped("", &format!("{SIMULATE} --threads 1025")).assert_bad_input(&["--threads", "1024"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in ["threecrown run file --frames 1", "threecrown cards --json", "threecrown schema"] {
        let ran = capped("{}", &format!("{line} | head -c 1"));
        assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""), "{line}");
    }
}

#[test]
fn a_full_disk_is_an_error_that_leaves_the_old_file_whole() {
    for line in ["threecrown run file", "threecrown cards --json", &format!("{SIMULATE} --matches 1")] {
        let ran = capped("{}", &format!("{line} > /dev/full"));
        assert!(ran.status == Some(1) && ran.stderr.contains("No space left"), "{ran:?}");
    }
    // With this limit, no file takes a byte.
    let ran = capped(
        "mine",
        &format!("trap '' XFSZ; ulimit -f 0; {SIMULATE} --out file --force; echo $? $(ls -A) $(cat file)"),
    );
    assert!(ran.stdout == "1 file mine\n" && ran.stderr.contains("file: File too large"), "{ran:?}");
}

/// Not even root can make a file in `/proc`.
#[test]
fn a_read_only_folder_is_found_before_any_work() {
    let long = format!("{SIMULATE} --matches 1000000000");
    for line in [&format!("{long} --out"), &format!("{long} --html"), "threecrown view file --out"] {
        let ran = capped("{}", &format!("{line} /proc/result"));
        assert!(ran.status == Some(1) && ran.stderr.contains("/proc/result"), "{ran:?}");
    }
}
