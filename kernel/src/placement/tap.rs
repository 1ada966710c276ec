//! Whether a tap is legal. The tests use the tap as given, before any snapping.

use threecrown_cardgen::rows::{CardKind, CardRow, Territory};
use threecrown_cardgen::{ARENA, Cell, Point};

use super::Ground;
use crate::Refusal;

impl Ground<'_> {
    pub fn judge_tap(&self, card: &CardRow, tap: Point) -> Result<(), Refusal> {
        if tap.x <= 0 || tap.x >= ARENA.x || tap.y <= 0 || tap.y >= ARENA.y {
            return Err(Refusal::OutOfArena);
        }
        let arena = self.tables.arena();
        // A tap on a boundary touches the cells on both sides.
        let (low, high) = (Cell::of(tap - Point::new(1, 1)), Cell::of(tap));
        // To a troop, the high edges of a King's block are outside it.
        let beside_block =
            card.kind == CardKind::Troop && arena.king_blocks.meets(low, high) && !arena.king_blocks.has(high);
        match card.territory {
            Territory::Anywhere => Ok(()),
            _ if arena.water.meets(low, high) => Err(Refusal::Water),
            Territory::Land => Ok(()),
            _ if arena.no_deploy.meets(low, high) && !beside_block => Err(Refusal::NoDeploy),
            Territory::Unguarded if self.is_guarded(tap) => Err(Refusal::OutOfTerritory),
            Territory::OwnHalf if self.behind_bank(tap.y) <= 0 => Err(Refusal::OutOfTerritory),
            _ => Ok(()),
        }
    }

    /// Whether a living enemy tower keeps troops from this point.
    pub fn is_guarded(&self, point: Point) -> bool {
        let units = &self.battle.units;
        (units.towers() & units.sets.side[!self.side]).into_iter().any(|tower| {
            let site = &self.tables.arena().sites[tower.index()];
            point == point.confined(site.centre - site.guard, site.centre + site.guard)
        })
    }
}
