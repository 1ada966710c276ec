//! What the simulator takes from the heap. It is a program of its own because it replaces the allocator.

use allocation_counter::measure;
use threecrown::agents::{self, Random};
use threecrown::batch::{Batch, Contender};
use threecrown::script::{Script, Shipped};
use threecrown::{BySide, Catalog, Deck, Dice, Event, Observer, Setup};

const SWARM: &str = "Skeleton Army, Minion Horde, Goblin Gang, Bats, Barbarians, Skeletons, Spear Goblins, Goblins";
const MIXED: &str = "Skeleton Army, Minion Horde, Hog Rider, Wizard, Cannon, Fireball, Arrows, Zap";

/// Listens to everything, so that every event is built.
struct EventCount(u64);

impl Observer for EventCount {
    fn observe(&mut self, _: &Event) {
        self.0 += 1;
    }
}

#[test]
fn no_tick_of_a_swarm_match_allocates() {
    let catalog = Catalog::built_in();
    let mut engine = catalog.engine();
    for (seed, rival) in (0..10).zip([SWARM, MIXED].into_iter().cycle()) {
        let setup = Setup::ladder(catalog.deck(SWARM).unwrap(), catalog.deck(rival).unwrap()).seed(seed);
        let (mut battle, mut events) = (engine.start(&setup).unwrap(), EventCount(0));
        let (mut blue, mut red) = (Random::new(seed), Random::new(!seed));

        let heap = measure(|| agents::play_out(&mut engine, &mut battle, BySide([&mut blue, &mut red]), &mut events));
        assert!(events.0 > 1000, "hardly anything happened with seed {seed}");
        assert_eq!(heap.count_total, 0, "seed {seed}");
    }
}

#[test]
fn no_card_or_form_makes_a_tick_allocate() {
    let mut engine = Catalog::built_in().engine();
    let cards: Vec<_> = engine.tables().cards().collect();
    let tables = engine.tables().clone();
    let deck = |first: usize| {
        let deck = Deck::new(&[0, 1, 2, 3, 4, 5, 6, 7].map(|k| cards[(first + k) % cards.len()])).unwrap();
        deck.with_random_forms(&tables, &mut Dice::new(first as u64))
    };
    for first in (0..cards.len()).step_by(4) {
        let mut battle = engine.start(&Setup::ladder(deck(first), deck(first + 60))).unwrap();
        let (mut blue, mut red, mut events) = (Random::new(1), Random::new(2), EventCount(0));

        let heap = measure(|| agents::play_out(&mut engine, &mut battle, BySide([&mut blue, &mut red]), &mut events));
        assert_eq!(heap.count_total, 0, "with the cards from {first}");
    }
}

#[test]
fn no_decision_of_a_shipped_script_allocates() {
    let catalog = Catalog::built_in();
    let mut engine = catalog.engine();
    for Shipped { name, text } in Shipped::ALL {
        let script = Script::compile(name, text, &catalog).unwrap();
        let mut battle = engine.start(&Setup::ladder(script.deck().deck, catalog.deck(SWARM).unwrap())).unwrap();
        let (mut blue, mut red) = (script.agent(0), Random::new(1));

        let heap = measure(|| agents::play_out(&mut engine, &mut battle, BySide([&mut blue, &mut red]), &mut ()));
        assert_eq!(heap.count_total, 0, "{name}");
    }
}

#[test]
fn the_matches_of_a_batch_leave_nothing_on_the_heap() {
    let catalog = Catalog::built_in();
    let contender = Contender::new(catalog.deck(MIXED).unwrap(), Random::new);
    let (batch, mut engine) = (Batch::new(&catalog, contender.clone(), contender), catalog.engine());

    let heap = measure(|| (0..10).for_each(|index| _ = batch.play(&mut engine, index, &mut ()).unwrap()));
    assert!(heap.count_total > 0, "each match boxes its agents, so the counter is not counting");
    assert_eq!(heap.bytes_current, 0);
}
