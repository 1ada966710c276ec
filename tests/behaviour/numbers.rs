//! The numbers of cards and units in observations never change.

use std::collections::HashMap;

use serde_json::{Value, json};
use threecrown::observation::{Layout, Observations};
use threecrown::{Catalog, Setup, Side, Source, workers};

fn lists(text: &str) -> [Vec<String>; 2] {
    let mut lists: HashMap<String, Vec<String>> = serde_json::from_str(text).unwrap();
    ["cards", "units"].map(|key| lists.remove(key).unwrap())
}

/// The names of the cards and of the units, from number 1.
fn names(cards: &Catalog) -> [Vec<String>; 2] {
    [cards.card_names_by_number(), cards.unit_names_by_number()]
        .map(|names| names[1..].iter().map(|&name| name.to_owned()).collect())
}

/// An overlay of champions, each with a unit of its own name. Their ids in the game come before all others.
fn champions(names: &[&str]) -> Value {
    let mut overlay = json!({});
    for &name in names {
        let id = name.as_bytes()[0];
        overlay["cards"][name] =
            json!({"id": id, "kind": "troop", "elixir": 3, "rarity": "champion", "units": [{"unit": name}]});
        overlay["units"][name] = json!({"like": "Monk"});
    }
    overlay
}

fn overlaid(overlays: &[Value]) -> Catalog {
    let source = |overlay: &Value| Source { file: "overlay".to_owned(), text: overlay.to_string() };
    Catalog::with_overlays(&overlays.iter().map(source).collect::<Vec<_>>()).unwrap()
}

#[test]
fn every_built_in_card_and_unit_has_a_permanent_number() {
    let (file, text) = threecrown_data::NUMBERS;
    for ((all, listed), key) in names(&Catalog::built_in()).into_iter().zip(lists(text)).zip(["cards", "units"]) {
        let missing = &all[listed.len()..];
        assert!(missing.is_empty(), "add {missing:?} to the end of {key:?} in {file}");
    }
}

#[test]
fn the_released_numbers_still_hold() {
    for (now, released) in
        names(&Catalog::built_in()).into_iter().zip(lists(include_str!("../fixtures/0.1.0/numbers.json")))
    {
        assert_eq!(now[..released.len()], released, "trained models rely on these; only add to the end");
    }
}

#[test]
fn overlays_add_numbers_at_the_end_in_the_order_written() {
    let added = names(&overlaid(&[champions(&["Zealot", "Abbot"]), champions(&["Deacon"])]));
    for (with, without) in added.into_iter().zip(names(&Catalog::built_in())) {
        assert_eq!(with[..without.len()], without);
        assert_eq!(with[without.len()..], ["Zealot", "Abbot", "Deacon"]);
    }
}

#[test]
fn a_removed_card_leaves_its_number_unused() {
    let [mut expected, _] = names(&Catalog::built_in());
    expected.iter_mut().find(|name| *name == "Mirror").unwrap().clear();
    assert_eq!(names(&overlaid(&[json!({"cards": {"Mirror": null}})]))[0], expected);
}

#[test]
fn the_deck_and_the_buttons_are_in_the_order_of_the_numbers() {
    // These two compile to the same rows, and so a thread's engine for one must not serve the other.
    for added in [["Zealot", "Abbot"], ["Abbot", "Zealot"]] {
        let cards = overlaid(&[champions(&added)]);
        let deck = cards.deck("Zap, Abbot, Giant, Zealot, Knight, Archers, Cannon, Fireball").unwrap();
        let seen = workers::with_engine(cards.tables(), |engine| {
            let battle = engine.start(&Setup::ladder(deck, deck).shuffle(false)).unwrap();
            Observations::of(&engine.view(&battle, Side::Blue), Layout::default())
        });
        let names = cards.card_names_by_number();
        let cards_in = |table: &[i16], width| table.chunks(width).map(|row| names[row[0] as usize]).collect::<Vec<_>>();
        assert_eq!(cards_in(&seen.hand, 6), ["Zap", "Abbot", "Giant", "Zealot", "Knight"]);
        assert_eq!(
            cards_in(&seen.deck, 4),
            ["Knight", "Archers", "Giant", "Cannon", "Fireball", "Zap", added[0], added[1]]
        );
        assert_eq!(cards_in(&seen.buttons, 3), added);
    }
}
