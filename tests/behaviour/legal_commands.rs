//! The masks and the list of legal commands, against the judging of one command.

use threecrown::agents::{Agent, Random, take_turn};
use threecrown::{BySide, CardId, Catalog, Command, Placement, Setup, Side, Tile, TileSet, View};

fn judged_one_by_one(view: &View, card: CardId) -> TileSet {
    Tile::all().filter(|tile| view.check(Command::Play { card, at: tile.centre() }).is_ok()).collect()
}

#[test]
fn the_list_holds_what_the_rules_accept_all_through_matches() {
    let cards = Catalog::built_in();
    let (decks, mut engine) = (cards.classic_presets().unwrap(), cards.engine());
    let (mut with_fallen_towers, mut presses) = (0, 0);
    for (seed, pair) in (0..).zip(decks.chunks(2)) {
        let mut battle = engine.start(&Setup::ladder(pair[0].1, pair[1].1).seed(seed)).unwrap();
        let (mut blue, mut red) = (Random::new(seed), Random::new(seed + 100));
        while battle.outcome().is_none() {
            take_turn(&mut engine, &mut battle, &mut BySide::<&mut dyn Agent>([&mut blue, &mut red]), &mut ());
            for side in Side::BOTH.into_iter().filter(|_| battle.tick().0 % 151 == 0) {
                let view = engine.view(&battle, side);
                let plays = |card| Tile::all().map(move |tile| Command::Play { card, at: tile.centre() });
                let buttons = cards.tables().cards().map(|card| Command::Press { card });
                let all = view.hand().into_iter().flatten().flat_map(plays).chain(buttons);
                let accepted: Vec<_> = all.filter(|&command| view.check(command).is_ok()).collect();
                assert_eq!(view.legal_commands().collect::<Vec<_>>(), accepted, "{side} in {battle:?}");
                with_fallen_towers += usize::from(battle.crowns(side) > 0);
                presses += view.legal_presses().count();
            }
        }
    }
    assert!(with_fallen_towers > 0 && presses > 0, "the matches must reach both cases");
}

#[test]
fn every_cards_mask_is_right_for_both_sides() {
    let cards = Catalog::built_in();
    let mut engine = cards.engine();
    let mut battle = engine.start(&Setup::sandbox()).unwrap();
    engine.advance(&mut battle, 100);
    for (side, card) in Side::BOTH.into_iter().flat_map(|side| cards.tables().cards().map(move |card| (side, card))) {
        let view = engine.view(&battle, side);
        assert_eq!(view.legal_tiles(card), judged_one_by_one(&view, card), "{side} {}", cards.name(card));
    }
    assert_eq!(engine.view(&battle, Side::Red).legal_tiles(cards.card("Fireball").unwrap()).len(), 18 * 32);
}

#[test]
fn a_building_has_no_tile_on_a_half_that_is_built_over() {
    let cards = Catalog::built_in();
    let (mut engine, card) = (cards.engine(), cards.card("Cannon").unwrap());
    let mut battle = engine.start(&Setup::sandbox()).unwrap();
    engine.advance(&mut battle, 100);
    assert!(!engine.view(&battle, Side::Blue).legal_tiles(card).is_empty());

    let kind = cards.tables()[cards.tables()[card].members][0].unit;
    for tile in Tile::all().filter(|tile| tile.row < 15 && tile.row % 3 == 1 && tile.column % 3 == 1) {
        engine
            .place(&mut battle, &Placement { side: Side::Blue, card, kind, at: tile.centre(), hp: None, level: None })
            .unwrap();
    }
    assert_eq!(engine.view(&battle, Side::Blue).legal_tiles(card), TileSet::EMPTY);
}
