//! Plays matches between random decks on all cores, and lists each seed that ends in a panic, a broken invariant, an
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
use threecrown::Engine;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
}

fn fails(seed: u64) -> bool {
    let verdict = panic::catch_unwind(|| ENGINE.with_borrow_mut(|engine| soak::play_checked(engine, seed)));
    let verdict = verdict.unwrap_or_else(|panic| {
        // A panic leaves the tick's buffers half full.
        ENGINE.take();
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
