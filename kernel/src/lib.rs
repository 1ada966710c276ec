//! The simulation of threecrown, and nothing else: no I/O, no threads, and no allocation in a tick.
//!
//! A [`Battle`] is plain data. An [`Engine`] starts one from a [`Setup`], takes its [`Command`]s and runs its ticks,
//! telling an [`Observer`] what happens. Most programs want the `threecrown` crate, which re-exports these types.

mod agenda;
mod areas;
mod attack;
mod buttons;
mod command;
mod damage;
mod death;
mod deck;
mod engine;
mod event;
mod health;
mod instant;
mod invariants;
mod ledger;
pub mod limits;
mod machines;
mod movement;
mod outcome;
mod placement;
mod plays;
mod position;
mod reactions;
mod riders;
mod roster;
mod routing;
mod setup;
mod shots;
mod side;
#[cfg(feature = "serde")]
mod snapshot;
mod space;
mod spawn;
mod state;
mod status;
mod targeting;
#[cfg(test)]
mod testing;
mod tick;
mod transform;
mod upkeep;
mod view;
mod world;

pub use command::{Command, Refusal, Refused};
pub use deck::Deck;
pub use engine::{Engine, Tuning};
pub use event::{Cause, Event, Feat, Observer, Phase, Recorder, Topics, What};
pub use invariants::BrokenInvariant;
pub use outcome::Outcome;
pub use plays::Quote;
pub use position::{Part, Position, PositionError, Standing, Tower};
pub use routing::{Obstacle, RouteQuery};
pub use setup::{Placement, Setup, SetupError};
pub use side::{BySide, Side};
pub use state::{Actor, Battle, Dice, Id, Usage};
pub use threecrown_cardgen::rows::Form;
pub use threecrown_cardgen::{
    ARENA, AreaKind, CardId, Cell, Hp, ModeId, Ms, Mt, Point, ProjectileKind, ReactionId, Span, StatusKind, Tables,
    Ticks, Tile, UnitKind,
};
pub use threecrown_data::tables as built_in_tables;
pub use view::{AreaView, DeckCard, Elixir, RedrawError, ShotView, SpeedChange, TileSet, Unit, View, Waiting};

/// Names this kernel. Two of one name play every match alike, given the same tables.
pub const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("SOURCE_DIGEST"));

/// Tells the compiler that a branch is seldom taken.
#[cold]
#[inline(always)]
fn rarely() {}

/// A condition that is mostly false. The compiler moves what it guards out of the way, which keeps the usual tick
/// within the processor's cache of instructions. A function would lose that hint before it is inlined.
macro_rules! seldom {
    ($condition:expr) => {
        $condition && {
            $crate::rarely();
            true
        }
    };
}
pub(crate) use seldom;
