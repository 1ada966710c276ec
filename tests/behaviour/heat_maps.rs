use serde_json::{Value, json};
use threecrown::advice::{Adviser, HeatMap};
use threecrown::formats::{Playback, Scenario};
use threecrown::workers::WorkerPool;
use threecrown::{Catalog, Side, Tile};

fn maps(scenario: &Value) -> Vec<HeatMap> {
    let cards = Catalog::built_in();
    let (mut engine, adviser) = (cards.engine(), Adviser::new(&cards));
    let playback = Playback::start(&mut engine, Scenario::parse(&scenario.to_string(), &cards).unwrap()).unwrap();
    let view = engine.view(playback.battle(), Side::Blue);
    let pool = WorkerPool::default();
    adviser.heat_maps(&view, &adviser.advise(&view, &pool), &pool)
}

fn gain(map: &HeatMap, tile: Tile) -> Option<f64> {
    map.gains[usize::from(tile.row)][usize::from(tile.column)]
}

#[test]
fn each_card_in_hand_has_a_gain_on_its_legal_tiles_alone() {
    let blue = "Arrows, Knight, Golem, P.E.K.K.A, Giant, Prince, Wizard, Bowler";
    let horde: Vec<_> = (0..6).map(|n| json!({"side": "red", "card": "Minions", "x": 3 + n % 2, "y": 14})).collect();
    let start = json!({"tick": 600, "blue": {"elixir": 3}, "red": {"elixir": 0}, "units": horde});
    let scenario = json!({"shuffle": false, "decks": {"blue": blue, "red": "Giant Graveyard"}, "start": start});
    let [arrows, knight, golem, _] = &maps(&scenario)[..] else { panic!("a hand has four cards") };

    assert!(gain(arrows, Tile::new(3, 12)) > Some(3.0) && gain(arrows, Tile::new(16, 18)).unwrap() < 0.0);
    assert!(gain(knight, Tile::new(9, 10)).is_some() && gain(knight, Tile::new(9, 20)).is_none());
    assert!(golem.refusal.as_ref().unwrap().contains("elixir") && Tile::all().all(|tile| gain(golem, tile).is_none()));
}

#[test]
fn a_sandbox_has_maps_of_its_four_best_cards() {
    let maps = maps(&json!({"start": {"tick": 600, "units": [{"side": "red", "card": "Balloon", "x": 3, "y": 15}]}}));
    assert_eq!(maps.len(), 4);
    assert!(maps.iter().all(|map| Tile::all().any(|tile| gain(map, tile) > Some(0.0))), "{maps:?}");
}

#[test]
fn on_a_crowded_board_squares_of_tiles_share_a_gain() {
    let blue = "Zap, Knight, Golem, P.E.K.K.A, Giant, Prince, Wizard, Bowler";
    let army: Vec<_> =
        (0..40).map(|n| json!({"side": "red", "card": "Bats", "x": 1 + n % 8, "y": 9 + n / 8})).collect();
    let start = json!({"tick": 600, "blue": {"elixir": 2}, "units": army});
    let zap = &maps(&json!({"shuffle": false, "decks": {"blue": blue, "red": "Mega Knight Bait"}, "start": start}))[0];

    assert_eq!(zap.grain, 2);
    assert!(Tile::all().all(|tile| gain(zap, tile) == gain(zap, Tile::new(tile.column & !1, tile.row & !1))));
    assert!(gain(zap, Tile::new(4, 10)) > gain(zap, Tile::new(16, 18)));
}
