use serde_json::{Value, json};
use threecrown::formats::LARGEST_FILE;

use super::{Ran, assert_holds, threecrown, threecrown_with};

const KNIGHT: &str = r#"{
  "ticks": 130,
  "plays": [{"tick": 100, "side": "blue", "card": "Knight", "x": 3.5, "y": 8.5}]
}"#;

fn run(scenario: impl AsRef<[u8]>, options: &[&str]) -> Ran {
    threecrown_with(&[("a.json", scenario.as_ref())], &[&["run", "a.json"], options].concat())
}

fn result(scenario: impl AsRef<[u8]>) -> Value {
    run(scenario, &["--json"]).json()[0]["result"].take()
}

fn play(tick: u32, side: &str, card: &str, x: f64, y: f64) -> Value {
    json!({"tick": tick, "side": side, "card": card, "x": x, "y": y})
}

#[test]
fn frames_come_every_n_ticks_from_zero_and_then_the_result() {
    let lines = run(KNIGHT, &["--frames", "65"]).json();
    let [first, second, third, last] = &lines[..] else { panic!("{lines:?}") };

    assert_eq!([first, second, third].map(|frame| frame["tick"].as_u64().unwrap()), [0, 65, 130]);
    assert_holds(&first["units"][0], &json!({"side": "blue", "card": "King Tower", "x": 9.0, "y": 3.0, "hp": 4824}));
    let knight = json!({"side": "blue", "card": "Knight", "x": 3.402, "y": 9.083, "hp": 1766, "max_hp": 1766});
    assert_holds(&third["units"][6], &knight);
    let ending = json!({"file": "a.json", "ticks": 130, "winner": null, "crowns": [0, 0], "refused": 0});
    assert_holds(&last["result"], &ending);
}

#[test]
fn without_options_the_result_is_a_sentence() {
    let hash = result(KNIGHT)["hash"].take();
    let towers = "king 4824, left 3052, right 3052";
    let sentence = format!(
        "a.json: undecided after 130 ticks, crowns 0-0, 0 refused, hash {}; towers of blue: {towers}; of red: {towers}; game 16.635\n",
        hash.as_str().unwrap()
    );
    assert_eq!(run(KNIGHT, &[]).stdout, sentence);
}

#[test]
fn a_scenario_without_a_length_runs_to_the_end_of_the_match() {
    assert_holds(&result("{}"), &json!({"ticks": 6148, "winner": "draw"}));
    let fireballs = json!({"plays": vec![play(100, "red", "Fireball", 3.5, 6.5); 20]});
    assert_holds(&result(fireballs.to_string()), &json!({"ticks": 3600, "winner": "red", "crowns": [0, 1]}));
}

#[test]
fn a_refused_play_is_reported_and_counted_and_the_run_goes_on() {
    let plays = [play(50, "blue", "Knight", 3.5, 8.5), play(100, "red", "Giant", 9.5, 16.5)];
    let ran = run(json!({"ticks": 200, "plays": plays}).to_string(), &["--json"]);

    assert_holds(&ran.json()[0]["result"], &json!({"ticks": 200, "refused": 2}));
    assert!(["tick 50", "opening", "tick 100", "water"].iter().all(|word| ran.stderr.contains(word)), "{ran:?}");
}

#[test]
fn with_decks_a_play_must_be_in_the_hand() {
    let deck = ["Knight", "Zap", "Giant", "Archers", "Cannon", "Bats", "Wizard", "Arrows"];
    let refused = |card| {
        let plays = [play(100, "blue", card, 9.5, 9.5)];
        let scenario = json!({"ticks": 110, "decks": {"blue": deck, "red": deck}, "shuffle": false, "plays": plays});
        result(scenario.to_string())["refused"].take()
    };
    assert_eq!(["Knight", "Arrows"].map(refused), [0, 1]);
}

#[test]
fn the_order_in_which_plays_are_listed_changes_nothing() {
    let mut plays = [
        play(100, "blue", "Knight", 3.5, 14.5),
        play(100, "red", "Bats", 3.5, 17.5),
        play(120, "red", "Zap", 3.5, 14.5),
    ];
    let forward = result(json!({"ticks": 200, "plays": plays}).to_string());
    plays.reverse();
    assert_eq!(result(json!({"ticks": 200, "plays": plays}).to_string()), forward);
}

#[test]
fn every_setting_takes_effect() {
    let plain = result(KNIGHT);
    for setting in [r#"{"seed": 1,"#, r#"{"level": 12,"#, r#"{"command_delay": 5,"#] {
        assert_ne!(result(KNIGHT.replacen('{', setting, 1))["hash"], plain["hash"], "{setting}");
    }
}

#[test]
fn byte_order_marks_line_ends_and_letter_case_do_not_matter() {
    let marked = format!("\u{feff}{KNIGHT}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shouted = KNIGHT.replace("blue", "Blue").replace("Knight", " KNIGHT ");
    for variant in [marked.into_bytes(), utf16, KNIGHT.replace('\n', "\r\n").into_bytes(), shouted.into_bytes()] {
        assert_eq!(result(variant), result(KNIGHT));
    }
}

#[test]
fn bad_input_names_the_file_and_the_cause() {
    let faults: [(String, &[&str]); 11] = [
        (String::new(), &["not valid JSON"]),
        (KNIGHT.replace("]\n}", ""), &["not valid JSON", "line 3"]),
        (KNIGHT.replace("ticks", "tics"), &["unknown field `tics`"]),
        (KNIGHT.replace("\"x\"", "\"z\""), &["plays[0]", "unknown field `z`"]),
        (KNIGHT.replace(", \"y\": 8.5", ""), &["plays[0]", "\"y\""]),
        (KNIGHT.replace("100", "-1"), &["plays[0].tick", "-1"]),
        (KNIGHT.replace("blue", "green"), &["plays[0]", "green"]),
        (KNIGHT.replace("Knight", "Knigth"), &["plays[0]", "Knigth", "did you mean Knight"]),
        (json!({"level": 17}).to_string(), &["level is 17"]),
        (json!({"mode": "quidditch"}).to_string(), &["mode", "quidditch"]),
        (json!({"decks": {"blue": ["Knight"], "red": []}}).to_string(), &["decks.blue", "not 1"]),
    ];
    for (scenario, words) in faults {
        run(scenario, &["--json"]).assert_bad_input(&[&["a.json"], words].concat());
    }
}

#[test]
fn a_file_that_is_missing_or_too_large_is_bad_input() {
    threecrown(&["run", "nowhere.json"]).assert_bad_input(&["nowhere.json"]);
    run(vec![b' '; LARGEST_FILE as usize + 1], &[]).assert_bad_input(&["a.json", "larger than"]);
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let files = [("good.json", KNIGHT.as_bytes()), ("bad.json", b"{")];
    let ran = threecrown_with(&files, &["run", "good.json", "bad.json", "good.json", "--json"]);
    assert_eq!((ran.status, ran.stdout.lines().count()), (Some(2), 2), "{ran:?}");
}

#[test]
fn an_overflow_is_reported() {
    let armies = json!({"ticks": 101, "plays": vec![play(100, "blue", "Skeleton Army", 9.5, 10.5); 20]});
    let ran = run(armies.to_string(), &["--json"]);
    assert_eq!(ran.json()[0]["result"]["overflows"], 6 + 20 * 15 - threecrown::limits::UNITS);
    assert!(ran.stderr.contains("the board was full"), "{ran:?}");
}

#[test]
fn an_array_does_not_pass_for_an_object() {
    run("[0, 10, 11, null, null, null, null, null, null]", &[]).assert_bad_input(&["a.json", "expected a scenario"]);
    let plays = json!({"plays": [[100, "blue", "Knight", 3.5, 8.5, null, null]]});
    run(plays.to_string(), &[]).assert_bad_input(&["plays[0]", "expected a play"]);
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    let pointed = KNIGHT.replace("130", "130.0, \"seed\": 0.0, \"level\": 11.0").replace("100", "1e2");
    assert_eq!(result(pointed), result(KNIGHT));
    run(KNIGHT.replace("130", "130.5"), &[]).assert_bad_input(&["ticks", "130.5", "whole number"]);
}
