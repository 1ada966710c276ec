use serde_json::{Value, json};

use super::{Ran, assert_holds, threecrown_with};

/// Three Rockets of 1484 leave a Golem 668 of its 5120 hit points, and a Fireball deals 688.
const GOLEM: &str = include_str!("../../../examples/scenarios/golem-falls.json");

fn explain(scenario: &str, options: &[&str]) -> Ran {
    threecrown_with(&[("a.json", scenario.as_bytes())], &[&["explain", "a.json"], options].concat())
}

fn scenario(ticks: u32, plays: &[(u32, &str, &str, f64, f64)]) -> String {
    let play = |&(tick, side, card, x, y)| json!({"tick": tick, "side": side, "card": card, "x": x, "y": y});
    json!({"ticks": ticks, "plays": plays.iter().map(play).collect::<Vec<_>>()}).to_string()
}

fn cause_of<'a>(event: &Value, events: &'a [Value]) -> Option<&'a Value> {
    event["cause"].as_u64().map(|seq| &events[seq as usize])
}

#[test]
fn each_reaction_is_indented_under_its_cause() {
    let text = explain(GOLEM, &[]).stdout;
    let line = |start: &str, words: &str| text.lines().find(|line| line.contains(start) && line.contains(words));
    let depth = |start, words| line(start, words).and_then(|line| line.find(start)).expect(&text);
    let top = depth("blue Fireball", "arrives");
    let chain = [
        ("red Golem", "loses 668 hp"),
        ("red Golem", "dies"),
        ("red Golem Blast", "appears"),
        ("red Golemite", "spawns"),
    ];

    assert_eq!(chain.map(|(start, words)| depth(start, words) - top), [2, 4, 6, 6], "{text}");
    assert!(line("blue Fireball", "arrives").unwrap().contains("[tick 130: Fireball"), "{text}");
}

#[test]
fn json_numbers_every_event_and_leads_from_a_death_back_to_the_play() {
    let events = explain(GOLEM, &["--json"]).json();
    assert!(events.iter().enumerate().all(|(seq, event)| event["seq"] == seq));

    let death = events.iter().find(|event| event["kind"] == "died");
    let chain: Vec<_> = std::iter::successors(death, |event| cause_of(event, &events)).collect();
    let kinds: Vec<_> = chain.iter().map(|event| &event["kind"]).collect();
    assert_eq!(kinds, ["died", "damaged", "arrived", "launched", "played"]);
    assert_holds(chain[1], &json!({"phase": "combat", "amount": 668, "left": 0}));
    assert_holds(&chain[1]["target"], &json!({"side": "red", "role": "unit", "name": "Golem", "card": "Golem"}));
    assert_holds(chain[4], &json!({"tick": 130, "phase": "card-plays", "at": [3.5, 18.5]}));
}

#[test]
fn routine_events_are_in_the_text_only_if_asked_for_and_always_in_json() {
    let board = scenario(130, &[(100, "blue", "Knight", 3.5, 8.5), (100, "blue", "Cannon", 9.5, 9.5)]);
    let routine = |options| {
        let text = explain(&board, options).stdout;
        text.lines().filter(|line| line.contains("moves to") || line.contains("loses")).count()
    };
    let in_json = explain(&board, &["--json"]).json().iter().filter(|event| event["routine"] == true).count();
    // Both deploy for 20 ticks, and then one steps and the other decays on each of 10.
    assert_eq!([routine(&[]), routine(&["--moves"]), in_json], [0, 20, 20]);
}

#[test]
fn a_pulse_comes_of_its_own_status_and_not_of_a_later_one() {
    let board = scenario(200, &[(100, "blue", "Poison", 3.5, 25.5), (100, "blue", "Earthquake", 3.5, 25.5)]);
    let events = explain(&board, &["--json"]).json();
    let pulses: Vec<_> = events.iter().filter(|event| event["kind"] == "damaged").collect();
    assert!(pulses.len() > 3);
    for pulse in pulses {
        assert_eq!(cause_of(pulse, &events).unwrap()["status"], pulse["source"]["card"]);
    }
}

#[test]
fn filters_pick_ticks_ids_and_cards_and_renumber_nothing() {
    let all = explain(GOLEM, &["--json"]).json();
    let check = |options: &[&str], wanted: &dyn Fn(&Value) -> bool| {
        let expected: Vec<_> = all.iter().filter(|event| wanted(event)).cloned().collect();
        assert!(
            !expected.is_empty() && explain(GOLEM, &[options, &["--json"]].concat()).json() == expected,
            "{options:?}"
        );
    };
    let involves =
        |event: &Value, key: &str, value: Value| event["source"][key] == value || event["target"][key] == value;
    check(&["--from", "100", "--to", "130"], &|event| (100..=130).contains(&event["tick"].as_u64().unwrap()));
    check(&["--unit", "1"], &|event| involves(event, "id", json!(1)));
    check(&["--unit", "golem"], &|event| involves(event, "card", json!("Golem")));
    check(&["--unit", "king tower", "--unit", "Fireball"], &|event| {
        involves(event, "card", json!("King Tower")) || involves(event, "card", json!("Fireball"))
    });
}

const FORMS: &str = r#"{
    "ticks": 300, "mode": "ramp-up", "tower_troops": {"red": "Cannoneer"},
    "plays": [
        {"tick": 100, "side": "blue", "card": "evo Knight", "x": 3.5, "y": 14.5},
        {"tick": 110, "side": "red", "card": "Knight", "x": 14.5, "y": 17.5},
        {"tick": 120, "side": "blue", "card": "hero Knight", "x": 9.5, "y": 16.5}
    ]
}"#;

#[test]
fn forms_tower_troops_and_the_mode_are_named() {
    let text = explain(FORMS, &[]).stdout;
    assert!(text.starts_with("ramp-up mode\ntick 0"), "{text}");
    for words in
        ["blue evo Knight #6 is played", "blue hero Knight at (9.5, 16.5) is refused", "red Cannoneer #4 targets"]
    {
        assert!(text.contains(words), "{words} in {text}");
    }
}

#[test]
fn a_filter_follows_one_form_or_one_tower_troop() {
    let follow = |subject, kind: &str| {
        let events = explain(FORMS, &["--unit", subject, "--json"]).json();
        events.into_iter().filter(|event| event["kind"] == kind).collect::<Vec<_>>()
    };
    let forms =
        |subject| follow(subject, "played").iter().map(|play| play["source"]["form"].clone()).collect::<Vec<_>>();
    assert_eq!([forms("knight"), forms("evo knight")], [vec!["evolution", "base"], vec!["evolution"]]);
    assert_eq!([follow("hero knight", "refused").len(), follow("evo knight", "refused").len()], [1, 0]);

    for (troop, side) in [("Cannoneer", "red"), ("Tower Princess", "blue")] {
        let arrivals = follow(troop, "arrived");
        let shot = json!({"side": side, "card": "Princess Tower", "tower_troop": troop});
        assert!(!arrivals.is_empty(), "{troop}");
        for arrival in arrivals {
            assert_holds(&arrival["source"], &shot);
        }
    }
    explain(FORMS, &["--unit", "hero Zap"]).assert_bad_input(&["--unit", "hero Zap"]);
}

#[test]
fn a_refused_play_is_in_the_trace() {
    let text = explain(&scenario(60, &[(50, "blue", "Knight", 3.5, 8.5)]), &["--unit", "Knight"]).stdout;
    assert!(text.starts_with("tick 50") && text.contains("refused: no card may be played"), "{text}");
}

#[test]
fn bad_input_is_named_and_an_empty_trace_is_remarked_on() {
    explain("{", &[]).assert_bad_input(&["a.json", "not valid JSON"]);
    threecrown_with(&[], &["explain", "nowhere.json"]).assert_bad_input(&["nowhere.json"]);
    explain(GOLEM, &["--from", "9", "--to", "8"]).assert_bad_input(&["--from 9", "--to 8"]);
    explain(GOLEM, &["--unit", "Golme"]).assert_bad_input(&["--unit", "did you mean Golem"]);
    let ran = explain(GOLEM, &["--from", "900"]);
    assert!(ran.status == Some(0) && ran.stdout.is_empty() && ran.stderr.contains("260 ticks"), "{ran:?}");
}

#[test]
fn a_status_that_lands_twice_in_a_tick_is_told_once() {
    let play = json!({"tick": 100, "side": "blue", "card": "Knight", "form": "evolution", "x": 3.5, "y": 8.5});
    let text = explain(&json!({"ticks": 105, "plays": [play]}).to_string(), &[]).stdout;

    assert_eq!(text.matches("has Guarded").count(), 1, "{text}");
}
