use serde_json::{Value, json};
use threecrown::formats::{Playback, Scenario};
use threecrown::{Battle, Catalog, Elixir, Engine, Outcome, Side};

use crate::matches::{BEATDOWN, HOG_CYCLE};

fn load(scenario: &Value) -> Result<(Engine, Playback), String> {
    let catalog = Catalog::built_in();
    let mut engine = catalog.engine();
    let playback = Scenario::parse(&scenario.to_string(), &catalog).and_then(|read| Playback::start(&mut engine, read));
    let playback = playback.map_err(|why| why.to_string())?;
    engine.check(playback.battle()).unwrap();
    Ok((engine, playback))
}

fn with_decks(start: &Value) -> Value {
    json!({"decks": {"blue": HOG_CYCLE, "red": BEATDOWN}, "start": start})
}

fn after(ticks: u32, scenario: &Value) -> Battle {
    let (mut engine, playback) = load(scenario).unwrap();
    let mut battle = *playback.battle();
    engine.advance(&mut battle, ticks);
    battle
}

fn unit(side: &str, card: &str, x: f64, y: f64) -> Value {
    json!({"side": side, "card": card, "x": x, "y": y})
}

#[test]
fn the_clock_elixir_and_cards_are_as_given() {
    let blue = json!({"elixir": 7.5, "hand": ["Zap", "hog", "Knight", "Cannon"], "next": "Fireball"});
    let (engine, playback) = load(&with_decks(&json!({"clock": "0:45", "blue": blue}))).unwrap();
    let (view, card) = (engine.view(playback.battle(), Side::Blue), |name| Catalog::built_in().card(name).ok());

    assert_eq!((view.tick().0, view.elixir()), (2700, Elixir(210_000)));
    assert_eq!(view.hand(), ["Zap", "Hog Rider", "Knight", "Cannon"].map(card));
    assert_eq!(view.next_card(), card("Fireball"));
    assert_eq!(after(0, &json!({"start": {"clock": "1:00", "overtime": true}})).tick().0, 4800);
}

#[test]
fn a_fallen_tower_gives_a_crown_that_wins_at_full_time() {
    let battle = after(100, &json!({"start": {"tick": 3590, "red": {"towers": {"left": 0, "right": 77}}}}));
    assert_eq!((battle.tick().0, battle.outcome()), (3600, Some(Outcome::Won(Side::Blue))));
    let hit_points: Vec<_> = battle.units().map(|tower| tower.hp().0).collect();
    assert_eq!((battle.crowns(Side::Blue), hit_points), (1, vec![4824, 3052, 3052, 4824, 77]));
}

#[test]
fn the_king_is_awake_if_it_is_hurt_or_a_tower_has_fallen() {
    let takes_a_target = |towers: Value| {
        let start = json!({"tick": 500, "blue": {"towers": towers}, "units": [unit("red", "Golem", 9.0, 9.0)]});
        after(2, &json!({"start": start})).units().next().unwrap().target().is_some()
    };
    let towers = [json!({"left": 1}), json!({"left": 0}), json!({"king": 4823})];
    assert_eq!(towers.map(takes_a_target), [false, true, true]);
}

#[test]
fn a_unit_has_the_kind_level_and_hit_points_given() {
    let golemite = json!({"side": "red", "card": "Golem", "unit": "golemite", "x": 3.25, "y": 20, "hp": 500});
    let knight = json!({"side": "blue", "card": "Knight", "x": 14, "y": 10, "level": 12});
    let battle = after(0, &json!({"tower_levels": {"red": 1}, "start": {"units": [golemite, knight]}}));
    let figures: Vec<_> =
        battle.units().skip(5).map(|unit| (unit.hp().0, unit.max_hp().0, unit.position().x)).collect();
    assert_eq!(figures, [(1400, 1400, 14_500), (500, 1039, 3250), (1938, 1938, 14_000)]);
}

#[test]
fn a_unit_on_the_board_does_not_arrive_again() {
    let units = [unit("red", "Giant", 9.0, 20.0), unit("blue", "Mega Knight", 9.0, 18.5)];
    let battle = after(3, &json!({"start": {"tick": 500, "units": units}}));
    let giant = battle.units().nth(6).unwrap();
    assert_eq!(giant.hp(), giant.max_hp());
}

#[test]
fn every_card_with_units_can_be_set_down_and_played_on() {
    let catalog = Catalog::built_in();
    let mut engine = catalog.engine();
    for card in catalog.tables().cards().filter(|&card| !catalog.tables()[card].members.is_empty()) {
        let units = [unit("blue", catalog.name(card), 3.5, 13.0), unit("red", catalog.name(card), 3.5, 19.0)];
        let scenario =
            Scenario::parse(&json!({"start": {"tick": 4000, "units": units}}).to_string(), &catalog).unwrap();
        let mut battle = engine.start_at(&scenario.setup, &scenario.position).unwrap();
        assert!(battle.units().count() >= 8);
        for _ in 0..100 {
            engine.step(&mut battle, &mut ());
            assert_eq!(engine.check(&battle), Ok(()), "{}", catalog.name(card));
        }
    }
}

#[test]
fn a_position_that_no_match_could_reach_is_refused_with_place_and_cause() {
    let giant = |key: &str, value: Value| {
        let mut giant = unit("red", "Giant", 9.0, 20.0);
        giant[key] = value;
        with_decks(&json!({"units": [unit("blue", "Knight", 3.0, 3.0), giant]}))
    };
    let blue = |standing: Value| with_decks(&json!({"blue": standing}));
    let early_play = json!([{"tick": 100, "side": "red", "card": "Zap", "x": 1, "y": 1}]);
    for (scenario, place, cause) in [
        (json!({"start": {"tick": 6000}}), "start.tick", "tiebreak"),
        (json!({"start": {"clock": "3:01"}}), "start.clock", "3:00"),
        (json!({"start": {"tick": 1, "clock": "1:00"}}), "start", "either"),
        (json!({"start": {"tick": 3600, "red": {"towers": {"left": 0}}}}), "start.tick", "overtime"),
        (json!({"start": {"red": {"elixir": 3}}}), "start.red.elixir", "sandbox"),
        (json!({"start": {"tick": 200}, "ticks": 100}), "ticks", "before the start"),
        (json!({"start": {"tick": 200}, "plays": early_play}), "plays[0]", "before the start"),
        (blue(json!({"elixir": 10.5})), "start.blue.elixir", "0 to 10"),
        (blue(json!({"hand": ["Zap"]})), "start.blue.hand", "not 1"),
        (blue(json!({"hand": ["Zap", "Giant", "Knight", "Cannon"]})), "start.blue.hand[1]", "not in that side's deck"),
        (blue(json!({"hand": ["Zap", "hog", "Knight", "Cannon"], "next": "Zap"})), "start.blue.next", "already"),
        (blue(json!({"towers": {"king": 0}})), "start.blue.towers.king", "over"),
        (blue(json!({"towers": {"right": 70_000}})), "start.blue.towers.right", "3052"),
        (blue(json!({"elixer": 1})), "start.blue", "elixer"),
        (giant("card", json!("Golem")), "start.units[1]", "not in that side's deck"),
        (giant("card", json!("Arrows")), "start.units[1]", "no unit"),
        (giant("unit", json!("Golemite")), "start.units[1]", "it has Giant"),
        (giant("y", json!(16)), "start.units[1]", "water"),
        (giant("x", json!(1e30)), "start.units[1]", "outside"),
        (giant("hp", json!(0)), "start.units[1]", "from 1"),
        (giant("level", json!(17)), "start.units[1]", "17"),
    ] {
        let message = load(&scenario).err().unwrap_or_else(|| panic!("{scenario} was taken"));
        assert!(message.starts_with(place) && message.contains(cause), "{message}");
    }
}
