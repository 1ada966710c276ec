//! Remembers goal cells for destinations that stand still.
//!
//! The positions from which one cell is the goal form a convex region. So a goal that wins at the four corners of a
//! square wins throughout it, and one answer serves every tick that any troop spends there.

use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::rows::TOWERS;
use threecrown_cardgen::{Cell, CellMap, Point, Tables};

use super::goal::Quest;
use super::memo::scatter;
use crate::space::CellBox;
use crate::state::UnitSet;

/// A square's goal on a board with only the towers: a cell, with marks in the spare bits of its row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Answer(Cell);

impl Answer {
    /// All four corners have this goal.
    const SETTLED: u8 = 1 << 6;
    /// Alone, it marks a square whose corners differ. With `SETTLED`, the cell is the goal only for want of an open
    /// one, which no further building can change.
    const SPECIAL: u8 = 1 << 7;

    #[cold]
    fn new(quest: &Quest, water: &CellMap, boxes: &CellMap) -> Self {
        let mut goals = quest.corners().into_iter().map(|mover| Quest { mover, ..*quest }.goal(water, boxes));
        Self(match goals.next().flatten().filter(|&first| goals.all(|goal| goal == Some(first))) {
            Some(goal) => {
                let special = if water.has(goal) || boxes.has(goal) { Self::SPECIAL } else { 0 };
                Cell::new(goal.column, goal.row | Self::SETTLED | special)
            }
            None => Cell::new(0, Self::SPECIAL),
        })
    }
}

/// The answers for one destination and reach. Troops walk along columns, and so stay in one cache line.
type Field = [[Answer; Cell::ROWS]; Cell::COLUMNS];

pub struct GoalMemo {
    /// What each field is for. No question packs to zero, so a blank key matches none.
    keys: Box<[u64]>,
    fields: Box<[Field]>,
    /// The cells that the towers' boxes hold, for each set of standing towers.
    tower_maps: Box<[CellMap]>,
}

impl GoalMemo {
    pub fn new(tables: &Tables, fields: u32) -> Self {
        let boxes = CellBox::of_towers(tables);
        let map =
            |towers| CellBox::map(UnitSet::from_word(towers).into_iter().filter_map(|tower| boxes[tower.index()]));
        let count = if fields == 0 { 0 } else { (fields as usize).next_power_of_two() };
        Self {
            keys: bytemuck::zeroed_slice_box(count),
            fields: bytemuck::zeroed_slice_box(count),
            tower_maps: (0..1 << TOWERS).map(map).collect(),
        }
    }

    /// The same as [`Quest::goal`]. A mover on the ground has its water and boxes, which hold the standing towers'.
    #[inline(always)]
    pub fn goal(&mut self, quest: Quest, towers: UnitSet, ground: Option<(&CellMap, &CellMap)>) -> Option<Cell> {
        let (water, boxes) = ground.unwrap_or((&CellMap::EMPTY, &CellMap::EMPTY));
        let (towers, Point { x, y }) = (if ground.is_some() { towers.0[0] } else { 0 }, quest.destination);
        let place = u64::from(x as u32) << 16 | u64::from(y as u32);
        let key =
            (place << 16 | u64::from(quest.reach.0 as u32)) << 8 | towers << 2 | u64::from(ground.is_some()) << 1 | 1;
        let index = (scatter([key, 0]) >> 48) as usize & self.keys.len().wrapping_sub(1);
        let (Some(known), Some(field)) = (self.keys.get_mut(index), self.fields.get_mut(index)) else {
            return quest.goal(water, boxes);
        };
        if *known != key {
            (*known, *field) = (key, Field::zeroed());
        }
        let square = quest.square();
        let answer = &mut field[usize::from(square.column)][usize::from(square.row) % Cell::ROWS];
        if answer.0.row == 0 {
            *answer = Answer::new(&{ quest }, water, &self.tower_maps[towers as usize]);
        }
        let Answer(Cell { column, row }) = *answer;
        let goal = Cell::new(column, row % Answer::SETTLED);
        if row & Answer::SETTLED != 0 && (!boxes.has(goal) || row & Answer::SPECIAL != 0) {
            return Some(goal);
        }
        quest.goal(water, boxes)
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
        let mut memo = GoalMemo::new(Engine::new().tables(), 64);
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
