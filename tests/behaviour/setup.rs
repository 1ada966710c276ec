use threecrown::Side::Blue;
use threecrown::{Catalog, Deck, Engine, Hp, Placement, Setup, SetupError, limits};
use threecrown_cardgen::compile::Source;

use crate::scene::{Scene, at};

/// An engine on the built-in data and these further records.
fn engine_with(records: &str) -> Engine {
    Catalog::with_overlays(&[Source { file: "more.json".to_owned(), text: records.to_owned() }]).unwrap().engine()
}

#[test]
fn an_engine_takes_a_battle_of_equal_tables_compiled_apart() {
    let mut battle = Engine::new().start(&Setup::sandbox()).unwrap();
    engine_with("{}").advance(&mut battle, 5);
    assert_eq!(battle.tick().0, 5);
}

#[test]
#[should_panic(expected = "other card data")]
fn an_engine_refuses_a_battle_of_other_tables() {
    let mut battle = Engine::new().start(&Setup::sandbox()).unwrap();
    engine_with(r#"{"units": {"Knight": {"hitpoints": 700}}}"#).advance(&mut battle, 1);
}

#[test]
fn a_unit_set_down_in_one_battle_leaves_nothing_for_the_next() {
    let breeder = r#"{"units": {"Knight": {"reactions": [{"on": "created", "do": [{"spawn": {"unit": "Bat"}}]}]}}}"#;
    let mut engine = engine_with(breeder);
    let [mut first, mut second] = [(); 2].map(|()| engine.start(&Setup::sandbox()).unwrap());
    engine.place(&mut first, &Scene::sandbox().placement(Blue, "Knight", at(3500, 10500))).unwrap();
    engine.advance(&mut second, 1);
    assert_eq!(second.units().count(), 6);
}

#[test]
fn a_level_or_a_command_delay_out_of_range_is_refused() {
    let error = |setup: Setup| Engine::new().start(&setup).err();
    let longest = limits::COMMAND_DELAY as u32;

    for level in [0, 17, 256 + 11] {
        assert_eq!(error(Setup::sandbox().level(level)), Some(SetupError::Level(level)));
    }
    assert_eq!(error(Setup::sandbox().command_delay(longest)), None);
    assert_eq!(error(Setup::sandbox().command_delay(longest + 1)), Some(SetupError::CommandDelay(longest + 1)));
}

#[test]
fn a_deck_is_eight_different_cards() {
    let mut cards: Vec<_> = Engine::new().tables().cards().take(9).collect();
    assert_eq!(Deck::new(&cards), Err(SetupError::DeckSize(9)));
    assert_eq!(Deck::new(&cards[..7]), Err(SetupError::DeckSize(7)));
    cards[5] = cards[2];
    assert_eq!(Deck::new(&cards[..8]), Err(SetupError::RepeatedCard(2, 5)));
}

#[test]
fn a_unit_cannot_be_set_down_outside_the_arena_or_its_hit_points() {
    let mut scene = Scene::sandbox();
    let (knight, before) = (scene.placement(Blue, "Knight", at(3500, 10500)), scene.battle);
    let mut error = |placement| scene.engine.place(&mut scene.battle, &placement).err();

    assert_eq!(error(Placement { at: at(18000, 10500), ..knight }), Some(SetupError::OutOfArena));
    for hp in [0, 1767] {
        assert_eq!(error(Placement { hp: Some(Hp(hp)), ..knight }), Some(SetupError::HitPoints(Hp(1766))));
    }
    assert_eq!(scene.battle, before);
}
