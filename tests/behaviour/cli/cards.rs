use serde_json::json;
use threecrown::Catalog;

use super::{assert_holds, threecrown};

#[test]
fn the_list_has_every_card() {
    let catalog = Catalog::built_in();
    let (table, sheets) = (threecrown(&["cards"]).stdout, threecrown(&["cards", "--json"]).json().remove(0));
    for name in catalog.tables().cards().map(|card| catalog.name(card)) {
        assert!(table.lines().any(|line| line.starts_with(name)), "{name}");
        assert!(sheets.as_array().unwrap().iter().any(|sheet| sheet["name"] == name), "{name}");
    }
}

#[test]
fn a_cards_figures_are_those_of_the_level_asked_for() {
    for (level, hitpoints, damage) in [("1", 690, 79), ("11", 1766, 202)] {
        let sheet = threecrown(&["cards", "Knight", "--level", level, "--json"]).json().remove(0);
        assert_holds(&sheet, &json!({"name": "Knight", "elixir": 3}));
        assert_eq!(sheet["units"][0]["hitpoints"], hitpoints);
        assert_eq!(sheet["units"][0]["attack"]["damage"], damage);
    }
}

#[test]
fn a_spell_shows_what_it_deals_to_towers() {
    let shown = threecrown(&["cards", "Fireball"]).stdout;
    assert!(shown.contains("688") && shown.contains("159"), "{shown}");
}

#[test]
fn letter_case_and_punctuation_in_a_name_do_not_matter() {
    for name in [&["mini pekka"][..], &["MINI_P.E.K.K.A."], &["Mini-Pekka"], &["mini", "pekka"]] {
        assert_eq!(threecrown(&[&["cards", "--json"], name].concat()).json()[0]["name"], "Mini P.E.K.K.A");
    }
}

#[test]
fn a_misspelt_card_gets_a_suggestion_and_a_strange_one_a_pointer_to_the_list() {
    threecrown(&["cards", "Valkirie"]).assert_bad_input(&["Valkirie", "did you mean Valkyrie"]);
    threecrown(&["cards", "Quux Xylophone"]).assert_bad_input(&["Quux Xylophone", "threecrown cards"]);
}

#[test]
fn a_sheet_tells_of_a_cards_mechanisms() {
    let told: [(&str, &[&str]); 9] = [
        ("Poison", &["every 1 s: 92 damage", "85% speed"]),
        ("Void", &["3 times", "696 damage", "2 to 4"]),
        ("Golem", &["on death", "2 x Golemite", "1039", "225 damage"]),
        ("Hunter", &["10 x Hunter Shot", "84 damage"]),
        ("Dark Prince", &["shield", "240", "when charged: 532 damage"]),
        ("Inferno Tower", &["after 4 s of attacking: 847 damage"]),
        ("Monk", &["button: 1 elixir", "takes 35% of damage"]),
        ("Mirror", &["last card again", "level +1"]),
        ("Spirit Empress", &["under 6 elixir: costs 3"]),
    ];
    for (card, phrases) in told {
        let shown = threecrown(&["cards", card]).stdout;
        assert!(phrases.iter().all(|phrase| shown.contains(phrase)), "{shown} lacks one of {phrases:?}");
    }
}
