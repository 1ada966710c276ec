//! Profiles and battle logs in the shapes of the game's API. The players are made up.

use serde_json::{Value, json};
use threecrown::decks::{DeckReading, Forms, MOST_DECKS, deck_items, read_decks_json};
use threecrown::{Catalog, Setup};

use super::{PROFILE, assert_refused, file, items};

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
        // These would be whole towers of levels 1 and 9.
        (7728, json!([1400]), json!([]), "Towers@16"),
        (4008, json!(null), json!([]), "Towers@13"),
        (0, json!(null), json!([{"id": 159_000_002, "level": 5}]), "Dagger Duchess@13"),
        (0, json!(null), json!([{"name": "Dagger Duchess", "level": 13}]), "Dagger Duchess@13"),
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

fn with_keys(json: &Value, respell: fn(&str) -> String) -> Value {
    match json {
        Value::Object(keys) => keys.iter().map(|(key, value)| (respell(key), with_keys(value, respell))).collect(),
        Value::Array(items) => items.iter().map(|item| with_keys(item, respell)).collect(),
        _ => json.clone(),
    }
}

/// The same deck in a log and in a profile.
fn log_and_profile() -> [Value; 2] {
    let mut own = player("Ann", &cards(FIRST, 13));
    (own["cards"][0]["evolutionLevel"], own["kingTowerHitPoints"]) = (1.into(), 5832.into());
    own["supportCards"] = cannoneer_at_8();
    let profile = json!({
        "name": "Ann", "kingTowerLevel": 13, "cards": cards(SECOND, 9), "currentDeck": own["cards"],
        "currentDeckSupportCards": cannoneer_at_8(),
    });
    [json!([battle("PvP", &[own], &[])]), profile]
}

#[test]
fn answers_read_alike_however_a_program_spells_and_wraps_them() {
    const DECK: &str = "evo Knight@13, Archers@13, Bats@13, Zap@13, Arrows@13, Cannon@13, Tesla@13, Bomber@13, \
                        Cannoneer@8, King Tower@13";
    let snake = |key: &str| {
        let part = |letter: char| if letter.is_uppercase() { format!("_{letter}") } else { letter.into() };
        key.chars().map(part).collect::<String>().to_lowercase()
    };
    let [log, profile] = log_and_profile();
    let royale_api = with_keys(&log, |key| key.replace("cards", "deck"));
    let both = json!({"player": profile, "battles": log});
    let saved = [log, profile].into_iter().flat_map(|answer| {
        [
            with_keys(&answer, snake),
            with_keys(&answer, |key| key[..1].to_uppercase() + &key[1..]),
            json!({"status": 200, "body": answer}),
            json!({"tag": "#X", "last_battles": {"items": answer, "paging": {}}}),
        ]
    });
    for text in saved.chain([royale_api, both]).map(|json| json.to_string()) {
        assert_eq!(file(&text), Ok(vec![("Ann".to_owned(), DECK.to_owned())]), "{text}");
        assert_eq!(items(&text), DECK, "{text}");
    }
}

#[test]
fn a_deck_beside_a_wrapped_answer_is_read_too() {
    let [_, profile] = log_and_profile();
    let decks = file(&json!({"player": profile, "Rival": "Log Bait"}).to_string()).unwrap();
    assert_eq!(decks.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["Ann", "Rival"]);
}

#[test]
fn a_deck_of_several_battles_is_read_once_with_the_surest_king() {
    let [log, _] = log_and_profile();
    let mut lost = log[0].clone();
    lost["team"][0]["kingTowerHitPoints"] = 0.into();
    lost["team"][0]["cards"].as_array_mut().unwrap().swap(6, 7);
    let decks = read(&[lost, log[0].clone()]);
    assert_eq!(decks.iter().map(|reading| reading.deck.king_level()).collect::<Vec<_>>(), [Some(13)]);
}

#[test]
fn a_long_log_gives_its_first_decks_and_counts_the_rest() {
    let mut log: Vec<_> = (0..MOST_DECKS + 2)
        .map(|number| battle("PvP", &[player(&format!("Player {number}"), &cards(FIRST, 11))], &[]))
        .collect();
    log.extend([battle("trail", &[player("Ann", &cards(FIRST, 0))], &[]), battle("unknown", &[], &[])]);
    let decks = read(&log);
    assert_eq!(decks.len(), MOST_DECKS);
    for count in ["2 with no room", "1 with a level out of range", "1 with other than eight"] {
        assert!(decks[0].remarks.concat().contains(count), "{:?}", decks[0].remarks);
    }
}

#[test]
fn modifiers_and_forms_that_are_not_played_get_a_remark() {
    let [mut log, mut profile] = log_and_profile();
    log[0]["modifiers"] = json!([{"tag": "#X", "modifiers": ["Zap1"]}]);
    profile["currentDeck"][3]["evolutionLevel"] = 1.into();
    assert!(read(&[log])[0].remarks.concat().contains("modifiers"));
    assert!(read(&[profile])[0].remarks.concat().ends_with("no such form: evo Zap"));
}

#[test]
fn a_profile_tells_which_forms_are_owned_and_the_place_picks_one() {
    let mut deck = cards("Knight, Musketeer, Wizard, Zap, Arrows, Cannon, Tesla, Bomber", 11);
    deck[..3].iter_mut().for_each(|card| card["evolutionLevel"] = 3.into());
    deck[3..].iter_mut().for_each(|card| card["evolutionLevel"] = 1.into());
    let profile = json!({"currentDeck": deck});
    let names: Vec<_> =
        items(&profile.to_string()).split(", ").map(|item| item.split('@').next().unwrap().to_owned()).collect();
    assert_eq!(names[..4], ["evo Knight", "hero Musketeer", "evo Wizard", "Zap"]);
    assert!(read(&[profile])[0].remarks.concat().contains("evo Wizard may be a hero"));
}

#[test]
fn an_error_of_the_api_is_called_one() {
    let answer = r#"{"reason": "accessDenied", "message": "Invalid authorization"}"#;
    assert_refused(answer, &["API", "accessDenied"]);
    assert!(file(answer).unwrap_err().contains("API"));
}
