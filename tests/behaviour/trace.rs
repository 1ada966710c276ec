//! The trace is whole: it is enough to rebuild every frame, and no cause in it leads nowhere.

use std::collections::{BTreeMap, BTreeSet};

use threecrown::explain::{Entry, Fact, Tracer};
use threecrown::rows::Rarity;
use threecrown::{Battle, Catalog, Deck, Dice, Engine, Event, Observer, Setup, Source};

use crate::matches::RandomMatch;

/// How many times the cards are all dealt out. It is enough for each to be played, and each champion's button pressed.
const DEALS: u64 = 8;

/// With elixir to spare, since random agents seldom save up for a dear card or a button.
fn rich_catalog() -> Catalog {
    let text = r#"{"modes": {"standard": {"paces": [{"from_ms": 0, "ten_elixir_ms": 4000, "refill_ms": 350}]}}}"#;
    Catalog::with_overlays(&[Source { file: "rich.json".to_owned(), text: text.to_owned() }]).unwrap()
}

/// Matches whose decks hold every card in turn.
fn matches(engine: &mut Engine) -> Vec<RandomMatch> {
    let mut games = Vec::new();
    for deal in 0..DEALS {
        let mut cards: Vec<_> = engine.tables().cards().collect();
        Dice::new(deal).shuffle(&mut cards);
        for sixteen in cards.chunks_exact(2 * Deck::SIZE) {
            let (blue, red) = sixteen.split_at(Deck::SIZE);
            let mut dice = Dice::new(games.len() as u64);
            let [blue, red] =
                [blue, red].map(|cards| Deck::new(cards).unwrap().with_random_forms(engine.tables(), &mut dice));
            let setup = Setup::ladder(blue, red).level(5 + deal as u32);
            games.push(RandomMatch::start(engine, setup, games.len() as u64));
        }
    }
    games
}

#[derive(Debug, PartialEq)]
struct Body {
    at: (f64, f64),
    hp: i16,
    shield: i16,
}

fn bodies(battle: &Battle) -> BTreeMap<u32, Body> {
    let body = |unit: threecrown::Unit| Body { at: unit.position().tiles(), hp: unit.hp().0, shield: unit.shield().0 };
    battle.units().map(|unit| (unit.id().0, body(unit))).collect()
}

/// Adds up the amounts, so that one which disagrees with what is said to be left shows too.
fn replay(bodies: &mut BTreeMap<u32, Body>, entry: &Entry) {
    let [source, target] = [entry.source, entry.target].map(|party| party.map_or(u32::MAX, |party| party.id));
    let change = |figure: &mut i16, by: i16, left: i16| {
        *figure += by;
        assert_eq!(*figure, left, "{entry:?}");
    };
    match entry.fact {
        Fact::Spawned { at, hp, shield } => assert_eq!(bodies.insert(target, Body { at, hp, shield }), None),
        Fact::Moved { to } => bodies.get_mut(&source).unwrap().at = to,
        Fact::Damaged { amount, left } => change(&mut bodies.get_mut(&target).unwrap().hp, -amount, left),
        Fact::Healed { amount, left } => change(&mut bodies.get_mut(&target).unwrap().hp, amount, left),
        Fact::ShieldHit { amount, left } => change(&mut bodies.get_mut(&target).unwrap().shield, -amount, left),
        Fact::Shielded { shield } => bodies.get_mut(&target).unwrap().shield = shield,
        Fact::Died | Fact::Removed => assert!(bodies.remove(&target).is_some(), "{entry:?}"),
        Fact::Other { .. } => panic!("the trace has no words for {entry:?}"),
        _ => {}
    }
}

#[test]
fn the_trace_alone_rebuilds_every_units_hit_points_shield_and_position() {
    let catalog = rich_catalog();
    let (tables, mut engine) = (catalog.tables(), catalog.engine());
    let (mut played, mut pressed) = (BTreeSet::new(), BTreeSet::new());
    for (seed, mut game) in matches(&mut engine).into_iter().enumerate() {
        let (mut tracer, mut rebuilt) = (Tracer::new(tables, &game.battle), BTreeMap::new());
        while !game.is_over() {
            game.step(&mut engine, &mut tracer);
            for entry in tracer.drain() {
                replay(&mut rebuilt, &entry);
                match entry.fact {
                    Fact::Played { .. } => played.extend(entry.source.map(|play| play.card)),
                    Fact::Pressed { .. } => pressed.extend(entry.source.map(|unit| unit.card)),
                    _ => {}
                }
            }
            assert_eq!(rebuilt, bodies(&game.battle), "match {seed}, frame {}", game.battle.tick());
        }
    }

    // A Mirror's play says the card that it repeats.
    played.insert("Mirror");
    for card in tables.cards() {
        let name = catalog.name(card);
        assert!(played.contains(name), "{name} was never played");
        assert!(pressed.contains(name) || tables[card].rarity != Rarity::Champion, "{name}'s button was never pressed");
    }
}

/// Notes each event whose cause the tracer has not found before it.
struct Audit<'a> {
    tracer: Tracer<'a>,
    lost: Vec<String>,
}

impl Observer for Audit<'_> {
    fn observe(&mut self, event: &Event) {
        self.tracer.observe(event);
        let entry = self.tracer.drain().last().unwrap();
        if event.cause.is_some() != entry.cause.as_ref().is_some_and(|cause| cause.seq < entry.seq) {
            self.lost.push(format!("tick {}: {entry}, for {:?}", entry.tick, event.cause));
        }
    }
}

#[test]
fn every_cause_is_an_earlier_event() {
    let catalog = rich_catalog();
    let (mut engine, mut lost) = (catalog.engine(), BTreeMap::new());
    for (seed, game) in matches(&mut engine).into_iter().enumerate() {
        let mut audit = Audit { tracer: Tracer::new(catalog.tables(), &game.battle), lost: Vec::new() };
        game.finish(&mut engine, &mut audit);
        lost.extend((!audit.lost.is_empty()).then_some((seed, audit.lost)));
    }
    assert!(lost.is_empty(), "by match: {lost:#?}");
}
