//! The state of a battle: plain data with no pointers and no padding.

#[macro_use]
mod stored;
#[macro_use]
mod table;

mod actor;
mod battle;
mod dice;
mod hash;
mod objects;
mod packed;
mod player;
mod prefetch;
mod route;
mod set;
mod sets;
mod side_tables;
mod units;
mod usage;

pub use actor::{Actor, Id};
pub use battle::Battle;
#[cfg(feature = "serde")]
pub(crate) use battle::StoredBattle;
pub use dice::Dice;
pub(crate) use objects::{Area, Delayed, Ledger, Memo, Order, Shot, Status};
pub(crate) use packed::{Bearing, Heading, Reach, Spot};
pub(crate) use player::{DECK, HAND, Player};
pub(crate) use route::{Path, PathBuilder, Route};
pub(crate) use set::{SLOTS, Slot, UnitSet};
pub(crate) use sets::{Afflicted, Sets};
pub(crate) use side_tables::{Button, Knockback, Machine, Rider, Travel, Way};
pub(crate) use units::{Column, Gait, Identity, Life, Units, Weapon};
pub use usage::Usage;
