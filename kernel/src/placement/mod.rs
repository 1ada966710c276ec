//! Where a card may be played, and where its units then stand.

mod formation;
mod line;
mod mask;
mod point;
mod tap;

pub use formation::{birth, nudge, stand};
pub use mask::{TapMasks, legal_tiles};
use threecrown_cardgen::rows::{CardKind, CardRow, Territory};
use threecrown_cardgen::{Mt, Point, Tables, Tile};

use crate::{Battle, Refusal, Side};

/// The point at which a card tapped here takes effect.
pub fn resolve(battle: &Battle, tables: &Tables, side: Side, card: &CardRow, tap: Point) -> Result<Point, Refusal> {
    let ground =
        Ground { battle, tables, side, anywhere: matches!(card.territory, Territory::Land | Territory::Anywhere) };
    ground.judge_tap(card, tap)?;
    match card.kind {
        CardKind::Troop if card.line_width > Mt::ZERO => ground.line_point(tap, card),
        CardKind::Troop => ground.troop_point(tap),
        CardKind::Building => {
            let kind = tables[card.members][0].unit;
            ground.building_point(tap, &tables[tables[kind].surfaces_as.get().unwrap_or(kind)])
        }
        CardKind::Spell => Some(Tile::of(tap).centre()),
    }
    .ok_or(Refusal::Occupied)
}

/// The board, as one side may play on it.
struct Ground<'a> {
    battle: &'a Battle,
    tables: &'a Tables,
    side: Side,
    /// Whether the card takes no notice of territory and no-deploy cells.
    anywhere: bool,
}

impl Ground<'_> {
    /// How far a `y` lies short of the side's own bank of the river.
    fn behind_bank(&self, y: i32) -> i32 {
        (self.tables.arena().banks[self.side as usize] - y) * self.side.forward()
    }
}
