//! Where a card may be played, and where its units then stand.

mod formation;
mod ground;
mod mask;
mod point;

pub use formation::{birth, nudge, stand};
use ground::Ground;
pub use mask::{TapMasks, legal_tiles};
use threecrown_cardgen::rows::{CardKind, CardRow};
use threecrown_cardgen::{Point, Tables};

use crate::{Battle, Refusal, Side};

/// The point at which a card tapped here takes effect.
pub fn resolve(battle: &Battle, tables: &Tables, side: Side, card: &CardRow, tap: Point) -> Result<Point, Refusal> {
    let ground = Ground { battle, tables, side, card };
    ground.judge_tap(tap)?;
    ground.nearest_fit(tap).ok_or(Refusal::Occupied)
}

/// Where the game moves a tap that [`resolve`] refuses, if it does: any outside the territory, and a spell's on water.
pub fn move_stray(battle: &Battle, tables: &Tables, side: Side, card: &CardRow, tap: Point) -> Option<Point> {
    let ground = Ground { battle, tables, side, card };
    match ground.judge_tap(tap) {
        Err(Refusal::OutOfTerritory) => ground.nearest_fit(tap),
        Err(Refusal::Water) if card.kind == CardKind::Spell => ground.nearest_fit(tap),
        _ => None,
    }
}
