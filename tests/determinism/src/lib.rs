//! Plays the batches of `tests/behaviour/pinned.txt` on the kernel alone, which builds for any platform.

#[path = "../../../src/builtin/random.rs"]
mod random;

use threecrown_kernel::{CardId, Command, Deck, Dice, Engine, Form, Setup, Side, Tables, Ticks, Tile, View};
use xxhash_rust::xxh64::xxh64;

const PINNED: &str = include_str!("../../behaviour/pinned.txt");
const MATCHES: u64 = 7;

trait Agent {
    fn decide(&mut self, view: &View) -> Option<Command>;
    #[allow(dead_code, reason = "it is asked in every tick here")]
    fn idle_until(&self) -> Ticks;
}

fn read_deck(text: &str, tables: &Tables) -> Deck {
    let read = |item: &str| {
        let (name, form) = match item.split_once(' ') {
            Some(("evo", name)) => (name, Form::Evolution),
            Some(("hero", name)) => (name, Form::Hero),
            _ => (item, Form::Base),
        };
        Some((tables.cards().find(|&card| &tables[tables[card].name] == name)?, form))
    };
    let (cards, forms): (Vec<_>, Vec<_>) = text.split(", ").filter_map(read).unzip();
    let in_form = |deck: Deck, (&card, form)| deck.with_form(card, form).unwrap();
    let deck = cards.iter().zip(forms).fold(Deck::new(&cards).unwrap(), in_form);
    let mut troops = tables.tower_troops().iter().map(|troop| troop.unit);
    troops.find(|&troop| text.ends_with(&tables[tables[troop].name])).map_or(deck, |troop| deck.with_tower_troop(troop))
}

/// The seeds, the seats and the hash are those of a `Batch`.
fn play(engine: &mut Engine, decks: [Deck; 2], seed: u64, index: u64) -> u64 {
    let seed_for = |purpose: u64| xxh64([index, purpose].map(u64::to_le_bytes).as_flattened(), seed);
    let [blue, red] = [index, index + 1].map(|seat| decks[seat as usize % 2]);
    let mut battle = engine.start(&Setup::ladder(blue, red).seed(seed_for(0))).unwrap();
    let mut agents = [1, 2].map(|purpose| random::Random::new(seed_for(purpose)));
    while battle.outcome().is_none() {
        let commands = Side::BOTH.map(|side| (side, agents[side as usize].decide(&engine.view(&battle, side))));
        for (side, command) in commands {
            command.map(|command| engine.submit(&mut battle, side, command)).transpose().unwrap();
        }
        engine.step(&mut battle, &mut ());
    }
    xxh64(&battle.hash().to_le_bytes(), index)
}

/// How many batches there are.
#[unsafe(no_mangle)]
pub extern "C" fn batches() -> u32 {
    PINNED.lines().count() as u32
}

/// The hash of the batch on this line, from 1.
#[unsafe(no_mangle)]
pub extern "C" fn hash_of_batch(line: u32) -> u64 {
    let (mut engine, cells) = (Engine::new(), PINNED.lines().nth(line as usize - 1).unwrap());
    let decks = [1, 2].map(|cell| read_deck(cells.split(" | ").nth(cell).unwrap(), engine.tables()));
    (0..MATCHES).map(|index| play(&mut engine, decks, line.into(), index)).fold(0, u64::wrapping_add)
}
