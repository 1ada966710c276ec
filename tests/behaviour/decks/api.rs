//! Profiles and battle logs in the shapes of the game's API. The players are made up.

use serde_json::{Value, json};
use threecrown::decks::{DeckReading, Forms, deck_items, read_decks_json};
use threecrown::{Catalog, Setup};

use super::{PROFILE, items};

/// Commons, whose levels need no converting.
const FIRST: &str = "Knight, Archers, Bats, Zap, Arrows, Cannon, Tesla, Bomber";
const SECOND: &str = "Goblins, Minions, Skeletons, Mortar, Rascals, Barbarians, Firecracker, Ice Spirit";

fn cards(names: &str, level: u32) -> Vec<Value> {
    names.split(", ").map(|name| json!({"name": name, "level": level, "maxLevel": 16, "rarity": "common"})).collect()
}

fn player(name: &str, cards: &[Value]) -> Value {
    json!({"name": name, "cards": cards, "supportCards": [], "kingTowerHitPoints": 0, "princessTowersHitPoints": null})
}

fn battle(kind: &str, team: &[Value], opponent: &[Value]) -> Value {
    json!({"type": kind, "battleTime": "20260101T000000.000Z", "team": team, "opponent": opponent})
}

fn read(log: &[Value]) -> Vec<DeckReading> {
    read_decks_json(&log.into(), Forms::Exact, &Catalog::built_in()).unwrap()
}

fn cannoneer_at_8() -> Value {
    json!([{"name": "Cannoneer", "id": 159_000_001, "level": 3, "maxLevel": 11, "rarity": "epic"}])
}

#[test]
fn every_real_deck_of_a_log_is_read_and_the_rest_is_counted() {
    let (first, second) = (cards(FIRST, 14), cards(SECOND, 14));
    let both = [&first[..], &second].concat();
    let mut four_forms = first.clone();
    four_forms[..4].iter_mut().for_each(|card| card["evolutionLevel"] = 1.into());
    let mut event_card = first.clone();
    event_card[0]["id"] = 26_000_999.into();
    let mut in_rounds = player("Cy", &both);
    in_rounds["rounds"] = json!([{"cards": first}, {"cards": second}]);
    let log = [
        battle("boatBattle", &[player("Ann", &both[..12])], &[player("Bo", &second)]),
        battle("trail", &[player("Ann", &[])], &[player("Bo", &four_forms)]),
        battle("riverRaceDuel", &[player("Ann", &both)], &[in_rounds]),
        battle(
            "clanMate2v2",
            &[player("Ann", &first), player("Di", &first)],
            &[player("Ed", &event_card), player("Flo", &first)],
        ),
    ];
    let decks = read(&log);
    let names: Vec<_> = decks.iter().map(|reading| reading.name.as_deref().unwrap()).collect();
    assert_eq!(names, ["Bo", "Ann", "Ann (2)", "Cy", "Cy (2)", "Di", "Flo"]);
    for count in ["2 with other than eight", "1 with more special forms", "1 with a card or form"] {
        assert!(decks[0].remarks.concat().contains(count), "{:?}", decks[0].remarks);
    }
    assert!(items(&json!(log).to_string()).starts_with("Knight@14"));
}

#[test]
fn the_towers_levels_follow_from_all_that_a_battle_gives() {
    for (king, towers, support, expected) in [
        (7728, json!([100]), json!([]), "Towers@16"),
        (7500, json!([100]), json!([]), "Towers@16"),
        (0, json!(null), json!([]), "Towers@13"),
        (4824, json!([3052, 3052]), json!([]), "Towers@11"),
        (7032, json!([4032, 1]), json!([]), "Towers@14, King Tower@15"),
        (9201, json!([6104, 6104]), json!([]), "Towers@13"),
        (5832, json!([100]), cannoneer_at_8(), "Cannoneer@8, King Tower@13"),
        (5800, json!([100]), cannoneer_at_8(), "Cannoneer@8, King Tower@13"),
    ] {
        let mut own = player("Ann", &cards(FIRST, 13));
        (own["kingTowerHitPoints"], own["princessTowersHitPoints"], own["supportCards"]) =
            (king.into(), towers, support);
        let deck = read(&[battle("riverRacePvP", &[own], &[])])[0].deck;
        assert_eq!(deck_items(&deck, &Catalog::built_in())[8..].join(", "), expected, "{king}");
    }
}

#[test]
fn a_profiles_king_and_tower_troop_play_at_their_own_levels() {
    let mut profile: Value = serde_json::from_str(PROFILE).unwrap();
    (profile["kingTowerLevel"], profile["currentDeckSupportCards"]) = (13.into(), cannoneer_at_8());
    let catalog = Catalog::built_in();
    let deck = catalog.deck(&profile.to_string()).unwrap();
    assert_eq!(catalog.deck_of(deck_items(&deck, &catalog)), Ok(deck));
    let battle = catalog.engine().start(&Setup::ladder(deck, deck)).unwrap();
    assert_eq!(battle.units().take(3).map(|unit| unit.max_hp().0).collect::<Vec<_>>(), [5832, 2016, 2016]);

    profile["kingTowerLevel"] = 0.into();
    assert!(items(&profile.to_string()).ends_with("Cannoneer@8"));
}
