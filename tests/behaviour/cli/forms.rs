//! What a result says of its mode, its tower troops and its decks' forms.

use serde_json::{Value, json};

use super::{assert_holds, threecrown_with};

/// Skeletons and Musketeer stand in the places of an evolution and a hero, and the tower troop is the Cannoneer.
const LINK: &str = "https://link.clashroyale.com/deck/en?deck=\
                    26000010;26000014;26000021;27000000;26000038;26000030;28000000;28000011&tt=159000001";
const SPECIALS: [&str; 3] = ["evo Skeletons", "hero Musketeer", "Cannoneer"];
const GUESS: &str = "read from their places in the link: evo Skeletons, hero Musketeer";

const SIMULATE: &str = "simulate --blue link.txt --red logbait";
const SIMULATE_SCRIPT: &str = "simulate --blue link.crown --red logbait";
const TOURNAMENT: &str = "tournament decks.txt";
const COMPARE: &str = "compare random heuristic --deck link.txt --against decks.txt";

fn output(line: &str) -> String {
    let (decks, script) = (format!("Mine: {LINK}\nLog Bait"), format!("deck {LINK}\nplay Skeletons at back"));
    let files = [("link.txt", LINK), ("decks.txt", &decks), ("link.crown", &script)];
    let args: Vec<_> = line.split(' ').chain(["--matches", "4"]).collect();
    let ran = threecrown_with(&files.map(|(name, text)| (name, text.as_bytes())), &args);
    assert_eq!(ran.status, Some(0), "{ran:?}");
    ran.stdout
}

fn object(line: &str) -> Value {
    serde_json::from_str(&output(&format!("{line} --json"))).unwrap()
}

#[test]
fn every_result_names_its_mode_and_is_played_in_it() {
    for line in [SIMULATE, TOURNAMENT, COMPARE] {
        let in_mode = format!("{line} --mode triple-elixir");
        let (standard, triple) = (object(line), object(&in_mode));
        assert_eq!([&standard["mode"], &triple["mode"]], ["standard", "triple-elixir"]);
        assert_ne!(standard["hash"], triple["hash"], "{line}");
        assert!(output(&in_mode).contains("The mode is triple-elixir"), "{line}");
    }
    let rows = output(&format!("{TOURNAMENT} --mode ramp-up --csv"));
    assert_eq!(
        rows.lines().map(|row| row.rsplit(',').nth(1).unwrap()).collect::<Vec<_>>(),
        ["mode", "ramp-up", "ramp-up"]
    );
}

#[test]
fn every_result_says_which_forms_were_read_from_a_link() {
    for line in [SIMULATE, SIMULATE_SCRIPT, TOURNAMENT, COMPARE] {
        let (text, remarks) = (output(line), object(line)["remarks"].to_string());
        assert!(text.contains(GUESS) && remarks.contains(GUESS), "{line}: {text}{remarks}");
    }
}

#[test]
fn simulate_gives_each_decks_forms_and_tower_troop() {
    let report = object(SIMULATE);
    assert_holds(&report, &json!({"blue_tower_troop": "Cannoneer", "red_tower_troop": "Tower Princess"}));
    assert_eq!([0, 1, 8].map(|place| &report["blue_deck"][place]), SPECIALS);
    let deck =
        "evo Skeletons, hero Musketeer, Hog Rider, Cannon, Ice Golem, Ice Spirit, Fireball, The Log, Cannoneer\n";
    assert!(output(SIMULATE).contains(deck));

    let base = object(&format!("{SIMULATE_SCRIPT} --base-forms"));
    assert_eq!([&base["blue_deck"][0], &base["blue_tower_troop"]], ["Skeletons", "Tower Princess"]);
}

#[test]
fn a_tournament_and_a_comparison_give_them_beside_each_name() {
    let (standings, contrast) = (object(TOURNAMENT), object(COMPARE));
    for linked in [&standings["decks"][0], &contrast["a"], &contrast["b"], &contrast["opponents"][0]] {
        assert_holds(linked, &json!({"specials": SPECIALS, "tower_troop": "Cannoneer"}));
    }
    for preset in [&standings["decks"][1], &contrast["opponents"][1]] {
        assert_holds(preset, &json!({"specials": [], "tower_troop": "Tower Princess"}));
    }
    for (line, name) in [(TOURNAMENT, "Mine"), (COMPARE, "random"), (COMPARE, "Mine (learned)")] {
        let text = output(line);
        assert!(text.contains(&format!("  {name} with {}\n", SPECIALS.join(", "))), "{text}");
    }
}
