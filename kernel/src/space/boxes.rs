//! The cells under buildings, which cost a route more to enter.

use threecrown_cardgen::rows::TOWERS;
use threecrown_cardgen::{ARENA, Cell, CellMap, Mt, Point, Tables};

use crate::{Battle, Side};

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

/// Marks the boxes afresh if a building has come or gone, and has that side's troops plan again.
#[inline]
pub fn update_boxes(battle: &mut Battle) {
    if battle.players.0.iter().any(|player| player.buildings_changed != 0) {
        mark_boxes(battle);
    }
}

#[cold]
fn mark_boxes(battle: &mut Battle) {
    let units = &mut battle.units;
    for side in Side::BOTH {
        if std::mem::take(&mut battle.players[side].buildings_changed) != 0 {
            units.sets.replan |= units.sets.side[side] & units.sets.troops;
        }
    }
    let boxes =
        units.sets.buildings.into_iter().filter_map(|slot| CellBox::of(units.position(slot), units.radius(slot)));
    battle.earlier_boxes = std::mem::replace(&mut battle.boxes, CellBox::map(boxes));
}
