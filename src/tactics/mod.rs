//! What agents ask of cards and of the board: what is this card good for, where would this spell do most, and how
//! would this fight go?
//!
//! Lengths are in tiles, times in seconds and worth in elixir. They are floats, but only operations that IEEE 754
//! fixes exactly are used on them, so every answer is the same on every platform.

mod aim;
mod almanac;
mod board;
mod card;
mod delay;
mod effects;
mod features;
mod piece;
mod place;
mod shares;
mod skirmish;
mod unit;

pub use aim::Aim;
pub use almanac::Almanac;
pub use board::Board;
pub(crate) use board::{PIECES, income};
pub use card::{CardProfile, Role};
pub(crate) use delay::{Cast, free_hand, has_just_acted, waiting_cards};
pub use effects::Blast;
pub(crate) use effects::{Effects, Struck};
pub(crate) use features::Features;
pub use piece::Piece;
pub use place::{Lane, Place};
pub use skirmish::{Forecast, Skirmish};
pub use unit::UnitProfile;

use crate::{Mt, Ticks};

const TICKS_A_SECOND: f32 = 20.0;

pub(crate) fn tiles(length: Mt) -> f32 {
    length.0 as f32 * 0.001
}

pub(crate) fn tiles_a_second(step: Mt) -> f32 {
    tiles(step) * TICKS_A_SECOND
}

pub(crate) fn seconds(time: Ticks) -> f32 {
    f32::from(time.0) / TICKS_A_SECOND
}
