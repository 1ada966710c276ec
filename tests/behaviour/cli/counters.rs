//! `threecrown counters`.

use serde_json::json;

use super::{assert_holds, threecrown};

#[test]
fn a_hog_rider_is_stopped_by_a_cannon_and_not_by_a_golem_or_a_clone() {
    let report = &threecrown(&["counters", "hog rider", "--json"]).json()[0];
    let counters: Vec<_> = report["counters"].as_array().unwrap().iter().filter(|row| row["form"] == "base").collect();
    let place = |name: &str| counters.iter().position(|counter| counter["card"] == name).unwrap();
    let cannon = &counters[place("Cannon")];
    assert_eq!((cannon["damage"].as_i64(), cannon["trade"].as_f64()), (Some(0), Some(1.0)));
    assert_eq!(counters[place("Clone")]["damage"], report["unanswered_damage"]);
    assert!(place("Cannon") < 15 && place("Golem") > 80);
}

#[test]
fn forms_attack_and_answer_beside_a_tower_troop_and_a_press_is_paid_for() {
    let report = &threecrown(&["counters", "evo royal giant", "--tower-troop", "cannoneer", "--json"]).json()[0];
    assert_holds(report, &json!({"attacker": "Royal Giant", "form": "evolution", "tower_troop": "Cannoneer"}));
    let rows = || report["counters"].as_array().unwrap().iter();
    assert_eq!(["evolution", "hero"].map(|form| rows().filter(|row| row["form"] == form).count()), [44, 18]);

    let catalog = threecrown::Catalog::built_in();
    for row in rows().filter(|row| row["form"] == "hero") {
        let (tables, card) = (catalog.tables(), catalog.card(row["card"].as_str().unwrap()).unwrap());
        let press = if row["pressed"] == true { tables.button(card).unwrap().elixir } else { 0 };
        assert_eq!(row["elixir"], tables[card].elixir + press, "{row}");
    }
    assert!(rows().any(|row| row["pressed"] == true && row["form"] == "hero"), "{report}");
}

#[test]
fn a_card_without_units_or_a_misspelt_one_is_bad_input() {
    threecrown(&["counters", "Fireball"]).assert_bad_input(&["Fireball", "no units"]);
    threecrown(&["counters", "Hog Ridr"]).assert_bad_input(&["Hog Rider"]);
    threecrown(&["counters", "evo Golem"]).assert_bad_input(&["evo Golem"]);
    threecrown(&["counters", "Golem", "--tower-troop", "Knight"]).assert_bad_input(&["--tower-troop", "Cannoneer"]);
}

#[test]
fn a_deck_answers_a_push_with_its_own_cards_and_better_with_two() {
    let report = &threecrown(&["counters", "Giant, Musketeer", "Minions@9", "--deck", "Hog 2.6", "--json"]).json()[0];
    let (push, rows) = (report["push"].as_array().unwrap(), report["counters"].as_array().unwrap());
    assert_eq!(push.iter().map(|play| play["y"].as_f64().unwrap()).collect::<Vec<_>>(), [17.5, 19.5, 21.5]);
    assert_eq!(rows.iter().filter(|row| row["then"].is_null()).count(), 8);
    let best_alone = rows.iter().find(|row| row["then"].is_null()).unwrap();
    assert!(rows[0]["then"]["delay"].as_f64() >= rows[0]["delay"].as_f64(), "{}", rows[0]);
    assert!(rows[0]["damage"].as_i64() < best_alone["damage"].as_i64());
}

#[test]
fn kills_takes_two_levels_and_names_what_has_no_part_in_it() {
    let text = threecrown(&["kills", "Fireball", "--victims", "Wizard", "--level", "14", "--enemy-level", "13"]).stdout;
    assert!(text.lines().any(|line| line.starts_with("Wizard") && line.ends_with(" 1")), "{text}");
    threecrown(&["kills", "Mirror"]).assert_bad_input(&["Mirror deals no damage"]);
    threecrown(&["kills", "--victims", "Zap"]).assert_bad_input(&["Zap puts no units"]);
}
