//! What a troop walks toward.

use threecrown_cardgen::rows::Traits;
use threecrown_cardgen::{ARENA, Ticks};

use super::Mover;
use crate::state::Slot;
use crate::world::World;
use crate::{Side, seldom};

/// For this many ticks of walking, a troop heads for its lane's tower wherever it stands.
const LANE_TICKS: Ticks = Ticks(10);

/// Its target, or else its default tower: the Princess Tower of its half, unless its lane's has fallen or the King is
/// nearer.
#[inline(always)]
pub fn of(world: &World, mover: Mover) -> Slot {
    let units = &world.battle.units;
    if let Some(target) = units.target(mover.slot) {
        return target;
    }
    let side = units.side(mover.slot);
    let (standing, king) = (units.sets.buildings, Slot::king(!side));
    let of_lane = Slot::princess(!side, units.sets.right_lane.has(mover.slot));
    let of_half = Slot::princess(!side, mover.position.x + i32::from(side == Side::Red) > ARENA.x / 2);
    let is_free = world.battle.now >= units.active_from[mover.slot] + LANE_TICKS && standing.has(of_half);
    let princess = if is_free { of_half } else { of_lane };

    let is_doomed = seldom!(world.scratch.doomed.has(princess)) && mover.row.is(Traits::SHOOTER);
    let is_nearer = || {
        let rough = (units.position(princess) - mover.position).rough_length();
        !mover.position.within(units.position(king), rough)
    };
    if standing.has(of_lane) && !is_doomed && is_nearer() { princess } else { king }
}
