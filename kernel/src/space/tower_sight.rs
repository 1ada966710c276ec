//! Which towers could see a unit in each part of the arena, so that the others need not look.

use threecrown_cardgen::rows::TOWERS;
use threecrown_cardgen::{ARENA, Mt, Point, Tables, UnitKind};

use crate::state::{Slot, UnitSet, Units};
use crate::{BySide, Side};

/// A square is `1 << SHIFT` thousandths of a tile wide.
const SHIFT: u32 = 9;
/// Enough for every `u16`, so that indexing needs no check.
const SQUARES: usize = 1 << (u16::BITS - SHIFT);
const ENEMY_TOWERS: BySide<u8> = BySide([0b111_000, 0b000_111]);

/// Every kind of unit that can be a crown tower.
pub fn tower_kinds(tables: &Tables) -> impl Iterator<Item = UnitKind> {
    tables.arena().sites.iter().map(|site| site.unit).chain(tables.tower_troops().iter().map(|troop| troop.unit))
}

pub struct TowerSight {
    /// For each square, a bit for each tower that could see the largest unit there.
    watchers: [[u8; SQUARES]; SQUARES],
    /// The towers that could see an enemy tower, which takes unusual card data.
    vigilant: u8,
}

impl TowerSight {
    pub fn new(tables: &Tables) -> Self {
        let sites = &tables.arena().sites;
        let largest = tables.unit_kinds().map(|kind| tables[kind].radius).max().unwrap_or(Mt::ZERO);
        let troop_sight = tables.tower_troops().iter().map(|troop| tables[troop.unit].sight).max().unwrap_or(Mt::ZERO);
        let watchers_of = |row: usize, column: usize| {
            let low = Point::new((column as i32) << SHIFT, (row as i32) << SHIFT);
            let high = low + Point::new(1 << SHIFT, 1 << SHIFT);
            let sees = sites.iter().zip(0..TOWERS).map(|(site, slot)| {
                let troop_sight = if slot % 3 == 0 { Mt::ZERO } else { troop_sight };
                let reach = tables[site.unit].sight.max(troop_sight) + tables[site.unit].radius + largest;
                site.centre.within(site.centre.confined(low, high).confined(Point::ZERO, ARENA), reach)
            });
            sees.rev().fold(0, |bits, sees| bits << 1 | u8::from(sees))
        };
        let mut sight = Self { watchers: [[0; SQUARES]; SQUARES], vigilant: 0 };
        for row in 0..=ARENA.y as usize >> SHIFT {
            (0..=ARENA.x as usize >> SHIFT).for_each(|column| sight.watchers[row][column] = watchers_of(row, column));
        }
        for (side, towers) in Side::BOTH.into_iter().zip(sites.chunks(sites.len() / 2)) {
            sight.vigilant |= towers.iter().fold(0, |all, site| all | sight.watching(site.centre)) & ENEMY_TOWERS[side];
        }
        sight
    }

    #[inline(always)]
    fn watching(&self, Point { x, y }: Point) -> u8 {
        self.watchers[usize::from(y as u16 >> SHIFT)][usize::from(x as u16 >> SHIFT)]
    }

    /// The enemy towers that could see a unit.
    #[inline(always)]
    fn watchers_of(&self, units: &Units, slot: Slot) -> u8 {
        self.watching(units.position(slot)) & ENEMY_TOWERS[units.side(slot)]
    }

    /// Whether an enemy tower could see a unit.
    #[inline(always)]
    pub fn may_see(&self, units: &Units, slot: Slot) -> bool {
        self.watchers_of(units, slot) != 0
    }

    /// Whether a tower could see an enemy tower.
    #[inline(always)]
    pub fn is_vigilant(&self) -> bool {
        self.vigilant != 0
    }

    /// The towers that certainly see no enemy.
    pub fn blind(&self, units: &Units) -> UnitSet {
        let mut watching = self.vigilant;
        for slot in units.alive() - UnitSet::TOWERS {
            watching |= self.watchers_of(units, slot);
        }
        UnitSet::TOWERS - UnitSet::from_word(watching.into())
    }
}

#[cfg(test)]
mod tests {
    use crate::testing;

    #[test]
    fn a_tower_that_is_let_sleep_has_no_enemy_in_sight() {
        testing::sample_boards(|world, _| {
            let units = &world.battle.units;
            for tower in world.scratch.tower_sight.blind(units) & units.towers() {
                let mut enemies = units.sets.side[!units.side(tower)].into_iter();
                assert!(!enemies.any(|enemy| units.within(tower, enemy, world.row(tower).sight)));
            }
        });
    }
}
