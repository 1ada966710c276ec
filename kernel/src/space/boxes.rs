//! The cells under buildings, which cost a route more to enter.

use threecrown_cardgen::rows::TOWERS;
use threecrown_cardgen::{ARENA, Cell, CellMap, Mt, Point, Tables};

use crate::world::World;
use crate::{Battle, Side, areas};

/// The square of cells that a building marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellBox {
    pub low: Cell,
    pub high: Cell,
}

impl CellBox {
    /// A building that reaches the arena's edge marks nothing.
    pub fn of(centre: Point, Mt(radius): Mt) -> Option<Self> {
        let round_up = |value: i32| (value + Cell::SIDE - 1) / Cell::SIDE * Cell::SIDE;
        let (centre, half) = (Point::new(round_up(centre.x), round_up(centre.y)), Point::new(radius, radius));
        let (low, high) = (centre - half, centre + half);
        (radius > 0 && low.x >= 0 && low.y >= 0 && high.x < ARENA.x && high.y < ARENA.y)
            .then(|| Self { low: Cell::of(low), high: Cell::of(high - Point::new(1, 1)) })
    }

    pub fn of_towers(tables: &Tables) -> [Option<Self>; TOWERS] {
        tables.arena().sites.map(|site| Self::of(site.centre, tables[site.unit].radius))
    }

    pub fn map(boxes: impl IntoIterator<Item = Self>) -> CellMap {
        let mut map = CellMap::EMPTY;
        for Self { low, high } in boxes {
            map.fill(low, high);
        }
        map
    }
}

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
