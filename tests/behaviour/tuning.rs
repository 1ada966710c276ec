//! No result may depend on the route memo or on how neighbours are found. A fast path can agree with the plain one
//! for hundreds of matches and then differ, so with `FULL_SWEEP=1`, as in the workflow, these play two thousand.
//! Without it they play a tenth of those.

use std::ops::Range;

use threecrown::{Battle, Dice, Engine, Setup, Side, Tile, Tuning, built_in_tables};

use crate::matches::{HOG_CYCLE, RandomMatch, SWARM, ladder};

/// Plays each seed with no memo and no grid, with a tiny memo and always the grid, and as users do.
fn every_tuning_agrees(seeds: Range<u64>, play: impl Fn(&mut Engine, u64) -> Battle) {
    let plain = Tuning { memo_routes: 0, grid_from_units: usize::MAX };
    let cramped = Tuning { memo_routes: 16, grid_from_units: 0 };
    let mut engines = [plain, cramped, Tuning::default()].map(|tuning| Engine::with(built_in_tables(), tuning));
    let stride = if std::env::var_os("FULL_SWEEP").is_some() { 1 } else { 10 };
    for seed in seeds.step_by(stride) {
        let [plain, cramped, warm] = engines.each_mut().map(|engine| play(engine, seed));
        assert_eq!([cramped.hash(), warm.hash()], [plain.hash(); 2], "seed {seed}");
        assert!(cramped == plain && warm == plain, "seed {seed}");
    }
}

fn any_decks(engine: &mut Engine, seed: u64) -> Battle {
    RandomMatch::with_any_decks(engine, seed).finish(engine, &mut ())
}

// Two halves, so that they run side by side.
#[test]
fn tuning_changes_no_match_between_any_decks() {
    every_tuning_agrees(0..700, any_decks);
}

#[test]
fn tuning_changes_no_further_match_between_any_decks() {
    every_tuning_agrees(700..1400, any_decks);
}

#[test]
fn tuning_changes_no_match_between_swarms() {
    let setup = ladder(SWARM, SWARM);
    every_tuning_agrees(0..150, |engine, seed| RandomMatch::start(engine, setup, seed).finish(engine, &mut ()));
}

#[test]
fn tuning_changes_no_match_with_buildings_on_both_sides() {
    let setup = ladder(HOG_CYCLE, HOG_CYCLE);
    every_tuning_agrees(0..400, |engine, seed| RandomMatch::start(engine, setup, seed).finish(engine, &mut ()));
}

#[test]
fn tuning_changes_no_sandbox_crowded_with_buildings() {
    let catalog = threecrown::Catalog::built_in();
    let cards = ["Cannon", "Cannon", "Giant", "Hog Rider", "Barbarians", "Fireball"].map(|n| catalog.card(n).unwrap());
    every_tuning_agrees(0..50, |engine, seed| {
        let (mut battle, mut dice) = (engine.start(&Setup::sandbox()).unwrap(), Dice::new(seed));
        let mut draw = |bound: usize| dice.below(bound as u32) as usize;
        for _ in 0..200 {
            let (side, card, tile) =
                (Side::BOTH[draw(2)], cards[draw(cards.len())], Tile::from_index(draw(Tile::COUNT)));
            let _illegal = engine.play(&mut battle, side, card, tile);
            engine.advance(&mut battle, 5);
        }
        battle
    });
}
