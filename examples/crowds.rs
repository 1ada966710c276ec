//! Measures crowded boards: how full the worst legal decks make each table, and how a tick's time grows with a crowd.
//!
//! `cargo run --profile checked --example crowds -- MATCHES`

#[path = "../tests/behaviour/crowding.rs"]
mod crowding;

use std::error::Error;
use std::time::Instant;

use threecrown::{Battle, Catalog, Dice, Engine, Placement, Point, Setup, Side, Usage};

const BOARDS: u64 = 20;
const TICKS: usize = 40;

fn print_peaks(catalog: &Catalog, engine: &mut Engine, matches: u64) {
    let (mut peaks, mut overflowed) = (Vec::<(Usage, u64)>::new(), Vec::new());
    for seed in 0..matches {
        let (end, usage) = crowding::play_crowded(catalog, engine, seed);
        peaks.resize(usage.len(), (Usage { used: 0, ..usage[0] }, 0));
        for (peak, now) in peaks.iter_mut().zip(usage).filter(|(peak, now)| now.used >= peak.0.used) {
            *peak = (now, seed);
        }
        overflowed.extend((end.overflows() > 0).then_some(seed));
    }
    for (Usage { name, used, capacity }, seed) in peaks {
        println!("{name:18} {used:4} of {capacity:4}  in match {seed}");
    }
    println!("{} of {matches} matches overflowed: {overflowed:?}\n", overflowed.len());
}

/// Knights, set down at random in a square of six tiles, so that more of them touch more.
fn crowd(catalog: &Catalog, engine: &mut Engine, size: usize, seed: u64) -> Result<Battle, Box<dyn Error>> {
    let (mut battle, mut dice, card) = (engine.start(&Setup::sandbox())?, Dice::new(seed), catalog.card("Knight")?);
    let kind = catalog.tables()[catalog.tables()[card].members][0].unit;
    for _ in 0..size {
        let at = Point::new(6000 + dice.below(6000) as i32, 7000 + dice.below(6000) as i32);
        engine.place(&mut battle, &Placement { side: Side::Blue, card, kind, at, hp: None, level: None })?;
    }
    Ok(battle)
}

fn touching_pairs(catalog: &Catalog, battle: &Battle) -> usize {
    let bodies: Vec<_> = battle.units().map(|unit| (unit.position(), catalog.tables()[unit.kind()].radius)).collect();
    let touched = |(index, &(at, radius)): (usize, &(Point, _))| {
        bodies[..index].iter().filter(|&&(other, size)| at.within(other, size + radius)).count()
    };
    bodies.iter().enumerate().map(touched).sum()
}

fn main() -> Result<(), Box<dyn Error>> {
    let matches = std::env::args().nth(1).ok_or("usage: crowds MATCHES")?.parse()?;
    let catalog = Catalog::built_in();
    let mut engine = catalog.engine();
    print_peaks(&catalog, &mut engine, matches);

    println!("troops  touching pairs  median tick, ns  for each troop and pair");
    for size in [15, 30, 60, 120, 240] {
        let (mut times, mut pairs) = (Vec::new(), 0);
        for seed in 0..BOARDS {
            let mut battle = crowd(&catalog, &mut engine, size, seed)?;
            for _ in 0..TICKS {
                pairs += touching_pairs(&catalog, &battle);
                let started = Instant::now();
                engine.step(&mut battle, &mut ());
                times.push(started.elapsed().as_nanos() as usize);
            }
        }
        times.sort_unstable();
        let (pairs, time) = (pairs / times.len(), times[times.len() / 2]);
        println!("{size:6} {pairs:15} {time:16} {:24}", time / (size + pairs));
    }
    Ok(())
}
