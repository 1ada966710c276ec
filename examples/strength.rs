//! Mirror matches between two agents with every preset deck, seats taking turns.
//!
//! `cargo run --release --example strength -- heuristic random 200` plays 200 with each deck.

use std::error::Error;

use rayon::prelude::*;
use threecrown::agents::{Agent, AgentKind, play_out};
use threecrown::{BySide, Catalog, Deck, Engine, Outcome, Setup, SetupError, Side};

/// Far from the seeds that the agents were tuned on.
const FIRST_SEED: u64 = 1 << 40;

fn first_wins(
    cards: &Catalog,
    engine: &mut Engine,
    kinds: &[AgentKind; 2],
    deck: Deck,
    seed: u64,
) -> Result<u32, SetupError> {
    let mut battle = engine.start(&Setup::ladder(deck, deck).seed(seed))?;
    let (mut first, mut second) = (kinds[0].agent(2 * seed, cards), kinds[1].agent(2 * seed + 1, cards));
    let (mut seats, seat) = (BySide::<&mut dyn Agent>([&mut first, &mut second]), (seed % 2) as usize);
    seats.0.rotate_left(seat);
    play_out(engine, &mut battle, seats, &mut ());
    Ok((battle.outcome() == Some(Outcome::Won(Side::BOTH[seat]))).into())
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [first, second, matches] = args.as_slice() else { return Err("give two agents and the matches a deck".into()) };
    let (kinds, matches): (_, u32) = ([first.parse()?, second.parse()?], matches.parse()?);

    let cards = Catalog::built_in();
    let decks = cards.classic_presets()?;
    let wins_with = |engine: &mut Engine, (place, &(_, deck)): (usize, &(&str, Deck))| {
        let seeds = (0..matches).map(|index| FIRST_SEED * (place as u64 + 1) + u64::from(index));
        seeds.map(|seed| first_wins(&cards, engine, &kinds, deck, seed)).sum()
    };
    let wins: Vec<u32> =
        decks.par_iter().enumerate().map_init(|| cards.engine(), wins_with).collect::<Result<_, _>>()?;
    for ((name, _), wins) in decks.iter().zip(&wins) {
        println!("{name:<30}{wins:>5} of {matches}");
    }
    println!("{:<30}{:>5} of {}", "all", wins.iter().sum::<u32>(), matches as usize * decks.len());
    Ok(())
}
