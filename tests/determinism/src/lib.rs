//! Plays the batches of `tests/behaviour/pinned.txt` with no threads, files or clock, and so on any platform.

use threecrown::Catalog;
use threecrown::agents::AgentKind;
use threecrown::batch::{Batch, Contender};
use xxhash_rust::xxh64::xxh64;

const PINNED: &str = include_str!("../../behaviour/pinned.txt");
/// Each agent with its matches and its command delay.
const ROUNDS: [(&str, u64, u32); 2] = [("random", 7, 0), ("learned", 2, 21)];

/// How many batches there are.
#[unsafe(no_mangle)]
pub extern "C" fn batches() -> u32 {
    (ROUNDS.len() * PINNED.lines().count()) as u32
}

/// The hash of a batch, from 0. Each agent in turn plays every line.
#[unsafe(no_mangle)]
pub extern "C" fn hash_of_batch(place: u32) -> u64 {
    let mut batches = ROUNDS.iter().flat_map(|round| (1..).zip(PINNED.lines()).map(move |line| (round, line)));
    let (&(agent, matches, delay), (seed, line)) = batches.nth(place as usize).unwrap();
    let (catalog, agent) = (Catalog::built_in(), agent.parse::<AgentKind>().unwrap());
    let decks = [1, 2].map(|cell| catalog.deck(line.split(" | ").nth(cell).unwrap()).unwrap());
    let [blue, red] = decks.map(|deck| Contender::built_in(deck, agent.clone()));
    let (batch, mut engine) = (Batch::new(&catalog, blue, red).seed(seed).command_delay(delay), catalog.engine());
    let hash = |number| xxh64(&batch.play(&mut engine, number, &mut ()).unwrap().hash().to_le_bytes(), number);
    (0..matches).map(hash).fold(0, u64::wrapping_add)
}
