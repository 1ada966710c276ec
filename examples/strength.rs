//! Mirror matches between two agents with every preset deck, seats taking turns.
//!
//! `cargo run --release --example strength -- heuristic random 200` plays 200 with each deck.

use std::error::Error;

use threecrown::Catalog;
use threecrown::agents::AgentKind;
use threecrown::batch::{Batch, Contender};

/// Far from the seeds that the agents were tuned on.
const FIRST_SEED: u64 = 1 << 40;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [first, second, matches] = args.as_slice() else { return Err("give two agents and the matches a deck".into()) };
    let (kinds, matches): ([AgentKind; 2], u64) = ([first.parse()?, second.parse()?], matches.parse()?);

    let (cards, mut all_wins) = (Catalog::built_in(), 0);
    let decks = cards.presets()?;
    for (seed, &(name, deck)) in (FIRST_SEED..).zip(&decks) {
        let [first, second] = kinds.clone().map(|kind| Contender::built_in(deck, kind));
        let [wins, _] = Batch::new(&cards, first, second).seed(seed).run(0..matches, 0, || ())?.wins;
        println!("{name:<40}{wins:>5} of {matches}");
        all_wins += wins;
    }
    println!("{:<40}{all_wins:>5} of {}", "all", matches * decks.len() as u64);
    Ok(())
}
