//! What a troop walks toward.

use threecrown_cardgen::rows::Traits;
use threecrown_cardgen::{ARENA, Ticks};

use super::Mover;
use crate::Side;
use crate::state::Slot;
use crate::world::World;

/// For this many ticks of walking, a troop heads for its lane's tower wherever it stands.
const LANE_TICKS: Ticks = Ticks(10);

/// Its target, or else its default tower.
#[inline]
pub fn of(world: &World, mover: Mover) -> Slot {
    let units = &world.battle.units;
    if let Some(target) = units.target(mover.slot) {
        return target;
    }
    let side = units.side(mover.slot);
    let is_shooter = mover.row.is(Traits::SHOOTER);
    let stands = |tower| units.sets.buildings.has(tower) && !(is_shooter && world.scratch.doomed.has(tower));

    let of_lane = Slot::princess(!side, units.sets.right_lane.has(mover.slot));
    let of_half = Slot::princess(!side, mover.position.x + i32::from(side == Side::Red) > ARENA.x / 2);
    let princess = if world.battle.now < units.active_from[mover.slot] + LANE_TICKS { of_lane } else { of_half };
    if stands(of_lane) && stands(princess) { princess } else { Slot::king(!side) }
}
