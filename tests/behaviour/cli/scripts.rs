//! Scripts on the command line.

use serde_json::{Value, json};

use super::{Ran, assert_holds, threecrown, threecrown_in, threecrown_with};

const DECK: &str = "Hog Rider, Musketeer, Cannon, Knight, Skeletons, Archers, Valkyrie, Minions";
const SCRIPT: &str = "deck Hog Rider, Musketeer, Cannon, Knight, Skeletons, Archers, Valkyrie, Minions
answer enemy incoming with Musketeer or Knight or Valkyrie or Cannon
play Hog Rider at bridge if elixir >= 7  # the attack
play Skeletons or Archers or Minions or Knight or Musketeer or Valkyrie or Cannon at back if elixir >= 9
wait if crowns = 3
";
const IDLE: &str = "deck Hog Rider, Musketeer, Cannon, Knight, Skeletons, Archers, Valkyrie, Minions\nwait";

/// Runs a line in a folder of scripts.
fn run(line: &str) -> Ran {
    let decks = format!("\u{feff}Hog 2.6\r\nmine.crown\r{DECK}\n");
    let bad = SCRIPT.replace("Hog Rider at", "Hog Ridr at").replace("at back", "at bak");
    let files = [("mine.crown", SCRIPT), ("idle.crown", IDLE), ("bad.crown", &bad), ("decks.txt", &decks)];
    threecrown_with(&files.map(|(name, text)| (name, text.as_bytes())), &line.split(' ').collect::<Vec<_>>())
}

fn object(line: &str) -> Value {
    run(&format!("{line} --json")).json().remove(0)
}

#[test]
fn check_passes_a_sound_script_and_gives_every_error_of_a_bad_one() {
    let sound = run("check mine.crown golem");
    assert_eq!((sound.status, sound.stderr.as_str()), (Some(0), ""));
    assert!(sound.stdout.starts_with("mine.crown: 4 rules, no errors and 0 warnings\ngolem: "));

    let caret =
        "bad.crown:3:6: no card is called \"Hog Ridr\"; did you mean Hog Rider?\n  |\n3 | play Hog Ridr at bridge";
    run("check bad.crown").assert_bad_input(&[caret, "\n  |      ^\n", "bad.crown:4:86:", "2 errors"]);
    run("check none.crown bad.crown").assert_bad_input(&["none.crown: No such file", "2 errors"]);
    run("simulate --blue-agent bad.crown --red-agent random").assert_bad_input(&[caret, "--blue-agent"]);
}

#[test]
fn a_warning_does_not_fail_a_check() {
    let report = object("check idle.crown");
    assert_holds(&report, &json!({"ok": true, "rules": [{"line": 2, "text": "wait"}]}));
    assert_holds(&report["diagnostics"][0], &json!({"line": 1, "column": 1, "severity": "warning"}));
}

#[test]
fn a_script_saved_as_utf_16_is_read() {
    let bytes: Vec<u8> = format!("\u{feff}{SCRIPT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(threecrown_with(&[("A.CROWN", &bytes)], &["check", "A.CROWN"]).status, Some(0));
}

#[test]
fn a_script_brings_its_deck_and_its_rules_are_counted() {
    // With a delay, a rule's last play may not land before the match ends.
    let report = object("simulate --blue-agent mine.crown --red-agent random --matches 6 --command-delay 0");
    let deck: Vec<_> = DECK.split(", ").collect();
    assert_holds(&report, &json!({"blue_deck": deck, "red_deck": deck, "blue_agent": "mine.crown", "red_rules": []}));

    let (rules, cards) = (report["blue_rules"].as_array().unwrap(), &report["cards"].as_array().unwrap()[..8]);
    let attack = "play Hog Rider at bridge if elixir >= 7";
    assert_eq!(rules[1], json!({"line": 3, "rule": attack, "times": cards[0]["plays"], "matches": 6}));
    let sum = |rows: &[Value], key: &str| rows.iter().map(|row| row[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!(sum(rules, "times"), sum(cards, "plays"));

    let again = object("simulate --blue mine.crown --red-agent random --matches 6 --threads 1 --command-delay 0");
    assert_holds(&again, &json!({"hash": report["hash"], "blue_rules": rules}));
    let text = run("simulate --blue mine.crown --red-agent random --matches 2").stdout;
    assert!(
        text.contains(&format!("100.0%     3  {attack}\n")) && text.contains("never              5  wait"),
        "{text}"
    );
}

#[test]
fn a_deck_that_is_not_the_scripts_is_remarked_on_or_if_the_hand_would_jam_refused() {
    let deck = DECK.replace("Cannon", "Tesla").replace(' ', "");
    let report = object(&format!("simulate --blue {deck} --blue-agent mine.crown --red-agent random --matches 1"));
    assert_eq!(report["remarks"], json!(["--blue: mine.crown has no rules for Tesla, which it therefore never plays"]));
    run("simulate --blue lavaloon --blue-agent mine.crown --red logbait").assert_bad_input(&["--blue", "Lava Hound"]);
    run("simulate --blue-agent random --red logbait").assert_bad_input(&["--blue is needed"]);
}

#[test]
fn a_shipped_script_goes_by_name_and_can_be_printed() {
    assert_eq!(threecrown(&["scripts"]).stdout.lines().count(), 6);
    let text = threecrown(&["scripts", "X-Bow"]).stdout;
    let hash = |agent| {
        let args = ["simulate", "--blue-agent", agent, "--red-agent", "golem", "--matches", "2", "--json"];
        threecrown_with(&[("copy.crown", text.as_bytes())], &args).json()[0]["hash"].clone()
    };
    assert_eq!(hash("x-bow"), hash("copy.crown"));
    threecrown(&["scripts", "xbo"]).assert_bad_input(&["xbo", "x-bow"]);
}

#[test]
fn a_tournament_takes_scripts_beside_decks() {
    let standings = object("tournament decks.txt idle.crown golem --agent random --matches 2");
    let column =
        |key: &str| standings["decks"].as_array().unwrap().iter().map(|deck| deck[key].clone()).collect::<Value>();
    assert_eq!(column("name"), json!(["Hog 2.6", "Deck 2", "mine.crown", "idle.crown", "golem"]));
    assert_eq!(column("agent"), json!(["random", "random", "mine.crown", "idle.crown", "golem"]));
    assert_holds(&standings["decks"][3]["rules"][0], &json!({"rule": "wait", "matches": 8}));
    run("tournament mine.crown golem --agent random").assert_bad_input(&["--agent random has no deck"]);
}

#[test]
fn a_replay_keeps_the_rule_of_each_play_and_explain_names_it() {
    let replay = run("simulate --blue mine.crown --red-agent random --replay 0").stdout;
    let rule = "mine.crown:3: play Hog Rider at bridge if elixir >= 7";
    for play in serde_json::from_str::<Value>(&replay).unwrap()["plays"].as_array().unwrap() {
        assert_eq!(play["rule"].is_string(), play["side"] == "blue");
        assert_eq!(play["rule"] == rule, play["side"] == "blue" && play["card"] == "Hog Rider");
    }
    let with_replay = |args: &[&str]| threecrown_with(&[("match.json", replay.as_bytes())], args);
    assert_eq!(with_replay(&["run", "match.json", "--json"]).json()[0]["result"]["replay"], "verified");
    let story = with_replay(&["explain", "match.json", "--to", "900", "--unit", "Hog Rider"]).stdout;
    assert!(story.contains(&format!("for 4 elixir, by {rule}\n")), "{story}");
}

#[test]
fn explain_finds_the_rule_of_a_mirrored_or_delayed_play() {
    let play = |tick, card, rule| json!({"tick": tick, "side": "red", "card": card, "x": 9, "y": 20, "rule": rule});
    let scenario =
        json!({"ticks": 200, "command_delay": 20, "plays": [play(100, "Zap", "one"), play(150, "Mirror", "two")]});
    let events =
        threecrown_with(&[("a.json", scenario.to_string().as_bytes())], &["explain", "a.json", "--json"]).json();
    let ruled =
        events.iter().filter(|event| event.get("rule").is_some()).map(|event| json!([event["tick"], event["rule"]]));
    assert_eq!(ruled.collect::<Value>(), json!([[120, "one"], [170, "two"]]));
}

#[test]
fn a_saved_run_notices_a_changed_rule_and_not_a_changed_comment() {
    for line in ["simulate --blue a.crown --red-agent random", "compare a.crown random --agent random"] {
        let folder = tempfile::tempdir().unwrap();
        let run_with = |script: &str| {
            std::fs::write(folder.path().join("a.crown"), script).unwrap();
            let line = format!("{line} --matches 2 --json --out run.json --resume");
            threecrown_in(folder.path(), &line.split(' ').collect::<Vec<_>>())
        };
        let mut first = run_with(SCRIPT).json().remove(0);
        first.as_object_mut().unwrap().remove("seconds");
        assert_holds(&run_with(&SCRIPT.replace("the attack", "go")).json()[0], &first);
        run_with(&SCRIPT.replace(">= 7", ">= 8")).assert_bad_input(&["script_digest"]);
    }
}

#[test]
fn compare_plays_the_matches_of_simulate_and_pairs_them() {
    let options = "--matches 12 --seed 4";
    let contrast = object(&format!("compare mine.crown idle.crown --against-deck logbait --agent random {options}"));
    for (key, script) in [("a", "mine.crown"), ("b", "idle.crown")] {
        let alone = object(&format!("simulate --blue {script} --red logbait --red-agent random {options}"));
        assert_holds(
            &contrast[key],
            &json!({"agent": script, "wins": alone["blue_wins"], "rules": alone["blue_rules"]}),
        );
    }
    let wins = contrast["a"]["wins"].as_f64().unwrap();
    assert_holds(&contrast, &json!({"difference": wins / 12.0, "only_a_wins": wins as u64, "only_b_wins": 0}));
    assert!(contrast["difference_interval"][0].as_f64().unwrap() > 0.0);
    assert!(run(&format!("compare idle.crown mine.crown --agent random {options}")).stdout.contains("B is better"));
}

#[test]
fn a_script_compared_with_itself_differs_in_no_match() {
    let contrast = object("compare mine.crown mine.crown --against golem --against decks.txt --matches 10");
    assert_holds(&contrast, &json!({"matches": 10, "difference": 0.0, "only_a_wins": 0, "only_b_wins": 0}));
    let shares = contrast["opponents"].as_array().unwrap().iter().map(|one| json!([one["agent"], one["a"]["matches"]]));
    assert_eq!(shares.collect::<Value>(), json!([["golem", 4], ["learned", 2], ["learned", 2], ["mine.crown", 2]]));
    run("compare random heuristic").assert_bad_input(&["--deck"]);
}
