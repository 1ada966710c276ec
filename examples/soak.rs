//! Plays matches between random decks, in both game versions and on all cores, and lists each seed that ends in a panic, a broken invariant, an
//! exceeded capacity or a stuck troop.
//!
//! `cargo run --profile checked --example soak -- MATCHES [FIRST_SEED]`. That profile catches integer overflow too, as
//! the slower dev profile does. A long soak can be split, or taken up again, by its seeds.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/behaviour/matches.rs"]
mod matches;
#[path = "../tests/behaviour/soak.rs"]
mod soak;

use std::cell::RefCell;
use std::panic;
use std::process::ExitCode;

use rayon::prelude::*;
use threecrown::{Catalog, Engine};

/// Even seeds play the first game version, and odd ones the second.
const GAMES: [&str; 2] = ["16.635", "15.535"];

thread_local! {
    static ENGINES: RefCell<[Engine; 2]> = RefCell::new(new_engines());
}

fn new_engines() -> [Engine; 2] {
    GAMES.map(|name| Catalog::of(Catalog::game_named(name).expect("it is built in")).engine())
}

fn fails(seed: u64) -> bool {
    let play = |engines: &mut [Engine; 2]| soak::play_checked(&mut engines[seed as usize % 2], seed);
    let verdict = panic::catch_unwind(|| ENGINES.with_borrow_mut(play));
    let verdict = verdict.unwrap_or_else(|panic| {
        // A panic leaves the tick's buffers half full.
        ENGINES.set(new_engines());
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(format!("a panic: {}", message.unwrap_or("no message")))
    });
    let report = |fault: &String| println!("seed {seed}: {fault}\n  cargo run --example soak -- 1 {seed}");
    verdict.inspect_err(report).is_err()
}

fn main() -> ExitCode {
    let numbers: Result<Vec<u32>, _> = std::env::args().skip(1).map(|word| word.parse()).collect();
    let (count, first) = match numbers.as_deref() {
        Ok(&[count]) => (count, 0),
        Ok(&[count, first]) => (count, u64::from(first)),
        _ => {
            eprintln!("usage: soak MATCHES [FIRST_SEED]");
            return ExitCode::from(2);
        }
    };
    let failed = (first..first + u64::from(count)).into_par_iter().filter(|&seed| fails(seed)).count();
    println!("{failed} of {count} matches failed");
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
