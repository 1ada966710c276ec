//! The cells under buildings, which cost a route more to enter.

use threecrown_cardgen::{CellBox, Tables};

use crate::world::World;
use crate::{Battle, Side, areas};

/// Marks the boxes afresh if a building or a bomb has come or gone, and has that side's troops plan again.
#[inline]
pub fn update_boxes(world: &mut World) {
    if world.battle.players.0.iter().any(|player| player.buildings_changed != 0) {
        mark_boxes(world.battle, world.tables);
    }
}

/// Marks them afresh. By itself it has nobody plan again, which is right for a building that has only moved.
#[cold]
pub fn mark_boxes(battle: &mut Battle, tables: &Tables) {
    let units = &mut battle.units;
    for side in Side::BOTH {
        if std::mem::take(&mut battle.players[side].buildings_changed) != 0 {
            units.sets.replan |= units.sets.side[side] & units.sets.troops;
        }
    }
    let units = &battle.units;
    let buildings = units.sets.buildings.into_iter().map(|slot| (units.position(slot), units.radius(slot)));
    let bombs = areas::obstacles(battle, tables).map(|(_, centre, radius)| (centre, radius));
    let boxes = CellBox::map(buildings.chain(bombs).filter_map(|(centre, radius)| CellBox::of(centre, radius)));
    battle.earlier_boxes = std::mem::replace(&mut battle.boxes, boxes);
}
