//! Positions whose answer any player knows.

use itertools::Itertools;
use serde_json::{Value, json};
use threecrown::advice::{Advice, Adviser, Candidate};
use threecrown::formats::{Playback, Scenario};
use threecrown::workers::WorkerPool;
use threecrown::{Catalog, Side};

/// Cards that fill a hand without being affordable.
const DEAR: [&str; 7] =
    ["Golem", "Three Musketeers", "P.E.K.K.A", "Lava Hound", "Electro Giant", "Mega Knight", "Royal Recruits"];

/// Advice for Blue, who can afford only the cards named.
fn advice(hand: &[&str], elixir: u8, red_towers: &Value, enemies: &[(&str, f64, f64)]) -> Advice {
    let blue: Vec<_> = hand.iter().chain(&DEAR).take(8).collect();
    let red = ["Hog Rider", "Balloon", "Minion Horde", "Skeleton Army", "Princess", "Musketeer", "Prince", "Wizard"];
    let units: Vec<_> =
        enemies.iter().map(|(card, x, y)| json!({"side": "red", "card": card, "x": x, "y": y})).collect();
    let start =
        json!({"tick": 600, "blue": {"elixir": elixir}, "red": {"elixir": 0, "towers": red_towers}, "units": units});
    let scenario = json!({"ticks": 600, "shuffle": false, "decks": {"blue": blue, "red": red}, "start": start});

    let cards = Catalog::built_in();
    let mut engine = cards.engine();
    let playback = Playback::start(&mut engine, Scenario::parse(&scenario.to_string(), &cards).unwrap()).unwrap();
    let advice = Adviser::new(&cards).advise(&engine.view(playback.battle(), Side::Blue), &WorkerPool::default());
    assert_eq!(advice.tried, advice.legal);
    advice
}

fn against(enemies: &[(&str, f64, f64)], hand: &[&str], elixir: u8) -> Advice {
    advice(hand, elixir, &json!({}), enemies)
}

fn crowd(card: &str, count: u8, x: f64, y: f64) -> Vec<(&str, f64, f64)> {
    (0..count).map(|index| (card, x + f64::from(index % 3) * 0.8, y + f64::from(index / 3) * 0.8)).collect()
}

#[track_caller]
fn best<'a>(advice: &'a Advice, card: &str) -> &'a Candidate {
    assert_eq!(advice.ranking[0].first.card.as_deref(), Some(card), "{advice}");
    &advice.ranking[0]
}

#[test]
fn a_fireball_finishes_a_tower() {
    let advice = advice(&["Skeletons", "Fireball"], 4, &json!({"right": 150}), &[]);
    let fireball = best(&advice, "Fireball");
    assert!(fireball.first.x > Some(9.0) && fireball.tower_damage_dealt >= 150.0, "{advice}");
}

#[test]
fn a_rocket_on_the_king_wins_the_match_before_a_hog_rider_matters() {
    let advice = advice(&["Cannon", "Rocket"], 6, &json!({"king": 300}), &[("Hog Rider", 3.5, 18.0)]);
    assert!(best(&advice, "Rocket").first.y > Some(25.0), "{advice}");
}

#[test]
fn the_cheaper_spell_finishes_a_tower_that_either_would() {
    best(&advice(&["Rocket", "Zap"], 6, &json!({"left": 30}), &[]), "Zap");
}

#[test]
fn a_cannon_pulls_a_hog_rider_to_the_middle() {
    let advice = against(&[("Hog Rider", 3.5, 18.0)], &["Cannon", "Zap"], 3);
    let cannon = best(&advice, "Cannon");
    assert!(cannon.first.x > Some(5.0) && cannon.tower_damage_taken < 400.0, "{advice}");
}

#[test]
fn a_balloon_is_met_by_the_troop_that_hits_air() {
    best(&against(&[("Balloon", 3.5, 16.0)], &["Knight", "Valkyrie", "Musketeer"], 4), "Musketeer");
}

#[test]
fn arrows_and_not_the_log_stop_a_minion_horde() {
    best(&against(&crowd("Minion Horde", 6, 2.7, 13.0), &["The Log", "Arrows"], 3), "Arrows");
}

#[test]
fn the_log_and_not_a_single_hitter_stops_a_skeleton_army() {
    best(&against(&crowd("Skeleton Army", 15, 2.7, 11.0), &["Mini P.E.K.K.A", "The Log"], 4), "The Log");
}

#[test]
fn a_swarm_stops_a_prince() {
    best(&against(&[("Prince", 14.5, 15.0)], &["Arrows", "Skeleton Army"], 3), "Skeleton Army");
}

#[test]
fn a_fireball_takes_troops_that_stand_together() {
    let enemies = [("Musketeer", 14.0, 20.0), ("Wizard", 15.0, 20.0), ("Princess", 14.5, 21.0)];
    let advice = against(&enemies, &["Skeletons", "Fireball"], 4);
    assert!(best(&advice, "Fireball").first.x > Some(11.0), "{advice}");
}

#[test]
fn a_spell_is_kept_when_there_is_nothing_to_hit() {
    let advice = against(&[], &["Arrows"], 3);
    assert_eq!(advice.ranking[0].first.action, "wait", "{advice}");
}

#[test]
fn on_a_crowded_board_a_slow_spell_still_wins_the_match() {
    let advice = advice(&["Rocket"], 6, &json!({"king": 50}), &crowd("Skeleton Army", 30, 14.0, 20.0));
    assert!(best(&advice, "Rocket").first.y > Some(24.0), "{advice}");
}

#[test]
fn two_spells_fell_a_tower_that_neither_would() {
    // A Rocket takes 342 off a tower, and a Zap 48.
    let advice = advice(&["Zap", "Rocket"], 8, &json!({"king": 380}), &[]);
    let Candidate { first, then, .. } = &advice.ranking[0];
    let mut cards: Vec<_> = [first].into_iter().chain(then).filter_map(|step| step.card.as_deref()).collect();
    cards.sort_unstable();
    assert_eq!(cards, ["Rocket", "Zap"], "{advice}");
}

#[test]
fn ideas_come_by_their_chances_and_none_is_beside_another_of_its_card() {
    let advice = against(&[("Hog Rider", 3.5, 18.0)], &["Cannon", "Musketeer"], 4);
    assert!(advice.ranking.is_sorted_by(|a, b| a.chance >= b.chance && b.chance.is_some()), "{advice}");
    for (one, other) in advice.ranking.iter().map(|idea| &idea.first).tuple_combinations() {
        let gap = |a: Option<f64>, b: Option<f64>| a.zip(b).map_or(0.0, |(a, b)| a - b);
        assert!(one.card != other.card || gap(one.x, other.x).hypot(gap(one.y, other.y)) > 2.0, "{advice}");
    }
}
