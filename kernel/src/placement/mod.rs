//! Where a card may be played, and where its units then stand.

mod formation;
mod point;
mod tap;

pub use formation::birth;
use threecrown_cardgen::rows::{CardKind, CardRow};
use threecrown_cardgen::{Point, Tables, Tile};

use crate::{Battle, Refusal, Side};

/// The point at which a card tapped here takes effect.
pub fn resolve(battle: &Battle, tables: &Tables, side: Side, card: &CardRow, tap: Point) -> Result<Point, Refusal> {
    let ground = Ground { battle, tables, side };
    ground.judge_tap(card.kind, tap)?;
    match card.kind {
        CardKind::Troop => ground.troop_point(tap),
        CardKind::Building => ground.building_point(tap, &tables[tables[card.members][0].unit]),
        CardKind::Spell => Some(Tile::of(tap).centre()),
    }
    .ok_or(Refusal::Occupied)
}

/// The board, as one side may play on it.
struct Ground<'a> {
    battle: &'a Battle,
    tables: &'a Tables,
    side: Side,
}

impl Ground<'_> {
    /// How far a `y` lies short of the side's own bank of the river.
    fn behind_bank(&self, y: i32) -> i32 {
        (self.tables.arena().banks[self.side as usize] - y) * self.side.forward()
    }
}
