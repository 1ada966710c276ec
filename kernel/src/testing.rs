//! Boards from real play, on which the fast paths are compared with their plain twins.

use threecrown_cardgen::{Point, Tile};

use crate::world::World;
use crate::{Dice, Engine, Setup, Side};

const MATCHES: u64 = 2000;
const BOARDS_A_MATCH: u32 = 30;

/// Shows `visit` the boards of seeded matches, from quiet ones to swarms.
pub fn sample_boards(mut visit: impl FnMut(&mut World, &mut Dice)) {
    let mut engine = Engine::new();
    let cards: Vec<_> = engine.tables().cards().collect();
    for seed in 0..MATCHES {
        let (mut dice, mut battle) = (Dice::new(seed), engine.start(&Setup::sandbox()).unwrap());
        let attempts = if seed % 50 == 0 { 8 } else { 1 };
        engine.advance(&mut battle, 90);
        for _ in 0..BOARDS_A_MATCH {
            for _ in 0..attempts {
                let (side, card) = (Side::BOTH[dice.below(2) as usize], cards[dice.below(cards.len() as u32) as usize]);
                // About half the taps are refused, which does no harm.
                let _ = engine.play(&mut battle, side, card, Tile::from_index(dice.below(Tile::COUNT as u32) as usize));
            }
            engine.advance(&mut battle, 1 + dice.below(60));
            let mut unobserved = ();
            let mut world = engine.world(&mut battle, &mut unobserved);
            world.scratch.nearby.survey(&world.battle.units);
            visit(&mut world, &mut dice);
        }
    }
}

/// A vector of up to `most` either way on each axis.
pub fn offset(dice: &mut Dice, most: u32) -> Point {
    let [x, y] = [(); 2].map(|()| dice.below(2 * most + 1) as i32 - most as i32);
    Point::new(x, y)
}
