//! How often a side wins, by the chance of winning that the network gave it.
//!
//! `cargo run --release --example calibration -- 2000` plays so many matches of `learned` between presets, and asks for
//! each side's chance every ten seconds.

use std::error::Error;

use threecrown::agents::{Agent, Learned, Model, play_for};
use threecrown::matches::MatchSettings;
use threecrown::workers::{WorkerPool, with_engine};
use threecrown::{BySide, Catalog, Dice, Side};

/// Far from the seeds of any training.
const FIRST_SEED: u64 = 1 << 40;
const STRIDE: u32 = 200;

/// The chance in a player's own view, the chance by both players' views as in `review`, and what came of it.
type Forecast = [f64; 3];

fn main() -> Result<(), Box<dyn Error>> {
    let matches: u64 = std::env::args().nth(1).ok_or("give the number of matches")?.parse()?;
    let (catalog, model) = (Catalog::built_in(), Model::shipped());
    let (decks, tables) = (catalog.presets()?, catalog.tables());
    let play = |seed: u64| {
        let mut dice = Dice::new(seed);
        let pair = BySide::from_fn(|_| decks[dice.below(decks.len() as u32) as usize].1);
        let setup = MatchSettings::default().setup(pair, seed, tables).expect("the presets can be played");
        with_engine(tables, |engine| {
            let mut battle = engine.start(&setup).expect("the presets can be played");
            let ([mut blue, mut red], mut opinions) =
                ([seed, !seed].map(|seed| Learned::new(seed, &model, tables)), Vec::new());
            while opinions.is_empty() || battle.outcome().is_none() {
                let by_both = model.chance_by_both_views(engine, &battle, Side::Blue);
                let [blue_view, red_view] = Side::BOTH.map(|side| model.chance_of_winning(&engine.view(&battle, side)));
                opinions.push([blue_view, red_view, by_both]);
                play_for(engine, &mut battle, STRIDE, &mut BySide::<&mut dyn Agent>([&mut blue, &mut red]), &mut ());
            }
            let won = model.chance_of_winning(&engine.view(&battle, Side::Blue));
            let of_both = |[blue, red, by_both]: [f64; 3]| [[blue, by_both, won], [red, 1.0 - by_both, 1.0 - won]];
            opinions.into_iter().flat_map(of_both).collect::<Vec<Forecast>>()
        })
    };
    let forecasts = WorkerPool::default().map((FIRST_SEED..FIRST_SEED + matches).collect(), play).concat();

    for (kind, title) in ["in a player's view", "in a review"].into_iter().enumerate() {
        println!("{title}\n   said     won  moments");
        for tenth in 0..10 {
            let bin: Vec<_> = forecasts.iter().filter(|one| ((10.0 * one[kind]) as u32).min(9) == tenth).collect();
            let [said, won] =
                [kind, 2].map(|column| 100.0 * bin.iter().map(|one| one[column]).sum::<f64>() / bin.len() as f64);
            println!("{said:6.1}% {won:6.1}% {:8}", bin.len());
        }
    }
    Ok(())
}
