//! Measures crowded boards: how full the worst legal decks make each table, how a tick's time grows with a crowd, and
//! what the grid gains.
//!
//! `cargo run --profile checked --example crowds -- MATCHES`

#[path = "../tests/behaviour/crowding.rs"]
mod crowding;

use std::error::Error;
use std::time::Instant;

use threecrown::{Battle, Catalog, Dice, Engine, Placement, Point, Setup, Side, Tile, Tuning, Usage};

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

/// The seconds that Skeleton Armies take to deploy and set out, from all over the arena.
fn march(catalog: &Catalog, engine: &mut Engine, armies: usize, seed: u64) -> Result<f64, Box<dyn Error>> {
    let (mut battle, mut dice, card) =
        (engine.start(&Setup::sandbox())?, Dice::new(seed), catalog.card("Skeleton Army")?);
    engine.advance(&mut battle, 100);
    for side in Side::BOTH.into_iter().cycle().take(armies) {
        let (column, depth) = (1 + dice.below(16) as u8, 5 + dice.below(9) as u8);
        engine.play(&mut battle, side, card, Tile::new(column, if side == Side::Blue { depth } else { 31 - depth }))?;
    }
    let started = Instant::now();
    engine.advance(&mut battle, 2 * TICKS as u32);
    Ok(started.elapsed().as_secs_f64())
}

fn print_gain_of_grid(catalog: &Catalog) -> Result<(), Box<dyn Error>> {
    let engine = |grid_from_units| {
        Engine::with(catalog.tables().clone().into(), Tuning { grid_from_units, ..Tuning::default() })
    };
    let mut engines = [usize::MAX, 0].map(engine);
    println!("\narmies  time with the grid, as a share of that without");
    for armies in [6, 10, 16] {
        let mut seconds = [0.0; 2];
        for seed in 0..25 * BOARDS {
            // Whichever goes second finds the processor trained on the board, so they take turns at it.
            for place in [seed % 2, 1 - seed % 2].map(|place| place as usize) {
                seconds[place] += march(catalog, &mut engines[place], armies, seed)?;
            }
        }
        println!("{armies:6} {:7.1}%", 100.0 * seconds[1] / seconds[0]);
    }
    Ok(())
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
    print_gain_of_grid(&catalog)
}
