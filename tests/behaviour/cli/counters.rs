//! `threecrown counters`.

use super::threecrown;

#[test]
fn a_hog_rider_is_stopped_by_a_cannon_and_not_by_a_golem_or_a_clone() {
    let report = &threecrown(&["counters", "hog rider", "--json"]).json()[0];
    let counters = report["counters"].as_array().unwrap();
    let place = |name: &str| counters.iter().position(|counter| counter["card"] == name).unwrap();
    let cannon = &counters[place("Cannon")];
    assert_eq!((cannon["damage"].as_i64(), cannon["trade"].as_f64()), (Some(0), Some(1.0)));
    assert_eq!(counters[place("Clone")]["damage"], report["unanswered_damage"]);
    assert!(place("Cannon") < 15 && place("Golem") > 80);
}

#[test]
fn a_card_without_units_or_a_misspelt_one_is_bad_input() {
    threecrown(&["counters", "Fireball"]).assert_bad_input(&["Fireball", "no units"]);
    threecrown(&["counters", "Hog Ridr"]).assert_bad_input(&["Hog Rider"]);
}
