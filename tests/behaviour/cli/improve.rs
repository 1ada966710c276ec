//! `threecrown improve`, and `compare` on decks. The heuristic plays, since it is quicker.

use serde_json::{Value, json};
use threecrown::decks::share_link;
use threecrown::{Catalog, Deck, Dice};

use super::{Ran, assert_holds, threecrown, threecrown_with};

/// At level 1 the Knight is next to useless.
const WEAK_KNIGHT: &str =
    "Hog Rider@11, Musketeer@11, Cannon@11, Knight@1, Skeletons@11, Archers@11, Fireball@11, Zap@11";

/// The API counts levels by rarity, so that each of these but the Knight is at 11.
fn profile() -> Value {
    let card = |(name, level): (&str, u32)| json!({"name": name, "level": level, "maxLevel": level + 5});
    let rares = ["Hog Rider", "Musketeer", "Fireball", "Valkyrie"].map(|name| (name, 9));
    let commons = ["Cannon", "Skeletons", "Archers", "Zap", "A Card To Come"].map(|name| (name, 11));
    let mut cards: Vec<_> = rares.into_iter().chain(commons).map(card).collect();
    cards.push(json!({"name": "Knight", "level": 1, "maxLevel": 16}));
    cards[6]["evolutionLevel"] = 1.into();
    let deck: Vec<_> =
        cards.iter().filter(|card| card["name"] != "Valkyrie" && card["name"] != "A Card To Come").collect();
    json!({"currentDeck": deck, "cards": cards, "kingTowerLevel": 11, "supportCards": [{"name": "Tower Princess", "level": 11}]})
}

fn improve(args: &[&str]) -> Ran {
    let common = ["improve", "--agent", "heuristic", "--against", "Hog 2.6", "--against", "Log Bait"];
    threecrown_with(&[("me.json", profile().to_string().as_bytes())], &[&common, args].concat())
}

#[test]
fn a_profile_gives_the_only_card_that_can_come_in_and_the_useless_one_goes_out() {
    let result =
        &improve(&["me.json", "--keep", "Hog Rider, Zap", "--keep", "Fireball", "--matches", "1500", "--json"]).json()
            [0];
    let swaps = result["swaps"].as_array().unwrap();
    assert_holds(&swaps[0], &json!({"out": "Knight", "in": "Valkyrie", "form": "base"}));
    assert!(
        swaps[0]["gain_interval"][0].as_f64() > Some(0.0)
            && swaps[0]["deck"].as_array().unwrap().contains(&json!("Valkyrie@11"))
    );
    assert!(swaps.len() == 5 && swaps.iter().all(|swap| swap["in"] == "Valkyrie" && swap["out"] != "Zap"));
    assert!(swaps.is_sorted_by(|a, b| a["gain"].as_f64() >= b["gain"].as_f64()));
    assert_holds(&result["forms"][0], &json!({"specials": ["evo Archers"], "tower_troop": "Tower Princess"}));
    assert_eq!((&result["best_deck"], result["worst_matchups"].as_array().unwrap().len()), (&swaps[0]["deck"], 2));
    assert!(result["remarks"][0].as_str().unwrap().contains("1 of its cards"), "{result}");
}

#[test]
fn a_card_to_avoid_goes_out_and_the_next_round_goes_on_from_there_on_any_number_of_threads() {
    let args =
        |threads| ["Hog 2.6", "--avoid", "Cannon", "--rounds", "2", "--matches", "100", "--json", "--threads", threads];
    let [one, three] = ["1", "3"].map(|threads| improve(&args(threads)).json().remove(0));
    assert_eq!(one, three);
    assert!(one["swaps"].as_array().unwrap().iter().all(|swap| swap["out"] == "Cannon"));
    assert_eq!(one["later_rounds"][0]["deck"], one["swaps"][0]["deck"]);
    assert!(one["later_rounds"][0]["swaps"].as_array().unwrap().iter().all(|swap| swap["in"] != "Cannon"));
}

#[test]
fn each_card_below_the_top_level_has_an_upgrade_and_so_have_the_towers() {
    let deck = WEAK_KNIGHT.replace("Zap@11", "Zap@16");
    let result = &improve(&[&deck, "--upgrades", "--matches", "120", "--json"]).json()[0];
    let mut upgrades: Vec<_> =
        result["upgrades"].as_array().unwrap().iter().map(|one| format!("{}{}", one["card"], one["level"])).collect();
    upgrades.retain(|upgrade| !upgrade.ends_with("12"));
    assert_eq!((upgrades, result["upgrades"].as_array().unwrap().len()), (vec![r#""Knight"2"#.to_owned()], 8));
}

#[test]
fn options_that_cannot_apply_are_refused() {
    improve(&["Hog 2.6", "--keep", "Golem"]).assert_bad_input(&["Golem", "not in the deck"]);
    improve(&["Hog 2.6", "--keep", "Cannon", "--avoid", "cannon"]).assert_bad_input(&["Cannon", "both"]);
    improve(&["Hog 2.6", "--avoid", "Canon, Zapp, Xyz"]).assert_bad_input(&["--avoid"]);
    improve(&["Hog 2.6", "--upgrades", "--rounds", "2"]).assert_bad_input(&["rounds cannot apply"]);
    improve(&["Hog 2.6", "--profile", "me.json"]).assert_bad_input(&["profile lacks Ice Golem"]);
    threecrown(&["improve", "Hog 2.6", "--agent", "hog-cycle"]).assert_bad_input(&["otherwise learned"]);
    threecrown_with(&[("a.json", b"[]")], &["improve", "Hog 2.6", "--profile", "a.json"])
        .assert_bad_input(&["a.json", "\"cards\""]);
}

#[test]
fn a_share_link_reads_back_as_its_deck() {
    let (catalog, mut dice) = (Catalog::built_in(), Dice::new(0));
    for _ in 0..200 {
        let deck = Deck::random(catalog.tables(), &mut dice).unwrap().with_random_forms(catalog.tables(), &mut dice);
        let read = catalog.deck(&share_link(&deck, &catalog).unwrap()).unwrap();
        let troop = |deck: &Deck| threecrown::decks::tower_troop_name(deck, &catalog);
        let cards = |deck: Deck| deck.without_tower_troop().sorted_by_key(|card| card);
        assert_eq!((cards(read), troop(&read)), (cards(deck), troop(&deck)));
    }
}

#[test]
fn compare_takes_decks_and_a_presets_name_is_no_script() {
    let strong = WEAK_KNIGHT.replace("Knight@1,", "Knight@16,");
    let args = [
        "compare",
        &strong,
        WEAK_KNIGHT,
        "--agent",
        "heuristic",
        "--level",
        "11",
        "--against",
        "Log Bait",
        "--matches",
        "4",
        "--json",
    ];
    let result = &threecrown(&args).json()[0];
    assert_holds(result, &json!({"difference": 0.0, "only_a_wins": 0}));
    assert_holds(&result["opponents"][0], &json!({"name": "Log Bait", "agent": "heuristic"}));

    let result = &threecrown(&["compare", "LavaLoon", "lavaloon", "--matches", "1", "--json"]).json()[0];
    assert_eq!([&result["a"]["agent"], &result["b"]["agent"]], ["learned", "lavaloon"]);
    threecrown(&["compare", "Hog 2.6", "Log Bait", "--deck", "LavaLoon"]).assert_bad_input(&["A is a deck", "--deck"]);
}
