//! Remembers goal cells for destinations that stand still.
//!
//! The positions from which one cell is the goal form a convex region. So a goal that wins at the four corners of a
//! square wins throughout it, and one entry serves every tick that any troop spends there.

use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::rows::TOWERS;
use threecrown_cardgen::{Cell, CellMap, Point, Tables};

use super::Quest;
use super::memo::scatter;
use crate::space::CellBox;
use crate::state::UnitSet;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    /// No question packs to zero, so a blank entry matches none.
    key: u64,
    /// The goal on a board with only the towers.
    goal: Cell,
    /// Whether all four corners have that goal.
    is_settled: u16,
    /// Whether it is the goal only for want of an open cell, which no further building can change.
    is_last_resort: u32,
}

pub struct GoalMemo {
    entries: Box<[Entry]>,
    /// The cells that the towers' boxes hold, for each set of standing towers.
    tower_maps: Box<[CellMap]>,
}

impl GoalMemo {
    pub fn new(tables: &Tables, goals: u32) -> Self {
        let boxes = CellBox::of_towers(tables);
        let map =
            |towers| CellBox::map(UnitSet::from_word(towers).into_iter().filter_map(|tower| boxes[tower.index()]));
        let count = if goals == 0 { 0 } else { (goals as usize).next_power_of_two() };
        Self { entries: bytemuck::zeroed_slice_box(count), tower_maps: (0..1 << TOWERS).map(map).collect() }
    }

    /// The same as [`Quest::goal`]. A mover on the ground has its water and boxes, which hold the standing towers'.
    #[inline(always)]
    pub fn goal(&mut self, quest: Quest, towers: UnitSet, ground: Option<(&CellMap, &CellMap)>) -> Option<Cell> {
        let (water, boxes) = ground.unwrap_or((&CellMap::EMPTY, &CellMap::EMPTY));
        let towers = if ground.is_some() { towers.0[0] } else { 0 };
        let (square, _) = quest.square();
        let Point { x, y } = quest.destination;
        let fields = [(1, 1), (x, 15), (y, 15), (quest.reach.0, 14), (square.column.into(), 6), (square.row.into(), 6)];
        let key = fields
            .iter()
            .fold(towers << 1 | u64::from(ground.is_some()), |key, &(value, bits)| key << bits | value as u64);

        let index = (scatter([key, 0]) >> 32) as usize & self.entries.len().wrapping_sub(1);
        let Some(entry) = self.entries.get_mut(index) else { return quest.goal(water, boxes) };
        if entry.key != key {
            *entry = Entry::new(key, quest, water, &self.tower_maps[towers as usize]);
        }
        if entry.is_settled != 0 && (!boxes.has(entry.goal) || entry.is_last_resort != 0) {
            return Some(entry.goal);
        }
        quest.goal(water, boxes)
    }
}

impl Entry {
    #[inline(never)]
    fn new(key: u64, quest: Quest, water: &CellMap, boxes: &CellMap) -> Self {
        let mut goals = quest.square().1.into_iter().map(|mover| Quest { mover, ..quest }.goal(water, boxes));
        match goals.next().flatten().filter(|&first| goals.all(|goal| goal == Some(first))) {
            Some(goal) => {
                Self { key, goal, is_settled: 1, is_last_resort: (water.has(goal) || boxes.has(goal)).into() }
            }
            None => Self { key, ..Self::zeroed() },
        }
    }
}

#[cfg(test)]
mod tests {
    use threecrown_cardgen::Mt;

    use super::*;
    use crate::space::confine;
    use crate::{Engine, testing};

    #[test]
    fn a_remembered_goal_is_the_one_worked_out_afresh() {
        let mut memo = GoalMemo::new(Engine::new().tables(), 1 << 12);
        testing::sample_boards(|world, dice| {
            let (units, water, boxes) = (&world.battle.units, &world.tables.arena().water, &world.battle.boxes);
            for building in units.alive() & units.sets.buildings {
                let (destination, reach) = (units.position(building), Mt([1250, 1700, 6500][dice.below(3) as usize]));
                // Ties happen on cell borders and centres.
                let grain = [1, 250][dice.below(2) as usize];
                let mover = confine(destination + testing::offset(dice, 8000)).ratio(1, grain).ratio(grain, 1);
                let quest = Quest { mover, destination, reach };
                let on_foot = memo.goal(quest, units.towers(), Some((water, boxes)));
                assert_eq!(on_foot, quest.goal(water, boxes), "{quest:?}");
                let in_the_air = memo.goal(quest, units.towers(), None);
                assert_eq!(in_the_air, quest.goal(&CellMap::EMPTY, &CellMap::EMPTY), "{quest:?}");
            }
        });
    }
}
