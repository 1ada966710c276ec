//! The state of a battle: plain data with no pointers and no padding.

#[macro_use]
mod table;

mod actor;
mod battle;
mod dice;
mod hash;
mod objects;
mod packed;
mod player;
mod route;
mod set;
mod units;

pub use actor::{Actor, Id};
pub use battle::Battle;
pub use dice::Dice;
pub(crate) use objects::{Area, Delayed, Order, Shot, Status};
pub(crate) use packed::{Heading, Spot};
pub(crate) use player::{DECK, HAND, Player};
pub(crate) use route::{COMPASS, Path, Route};
pub(crate) use set::{SLOTS, Slot, UnitSet};
pub(crate) use units::{Column, Gait, Identity, Ladder, Life, Units, Weapon};
