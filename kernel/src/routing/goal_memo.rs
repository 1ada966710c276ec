//! Remembers the goal cells of walks to crown towers.
//!
//! The positions from which one cell is the goal form a convex region. So a goal that wins at the four corners of a
//! square wins throughout it, and one answer serves every tick that any troop spends there.

use bytemuck::{Pod, Zeroable};
use fearless_simd::Level;
use threecrown_cardgen::rows::{TOWERS, Traits, UnitRow};
use threecrown_cardgen::{Cell, CellBox, CellMap, Point, Tables, UnitKind};

use super::goal::Approach;
use crate::space::Portable;
use crate::state::Slot;

/// A square's goal on a board with only the one tower: a cell, with marks in the spare bits of its row. It is all zero
/// until it has been worked out.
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
    fn new(approach: &Approach, vectors: Level, ground: Option<(&CellMap, Option<CellBox>)>) -> Self {
        let (water, own_box) = ground.unwrap_or((&CellMap::EMPTY, None));
        let boxes = &CellBox::map(own_box);
        let mut goals = approach
            .corners()
            .into_iter()
            .map(|mover| Approach { mover, ..*approach }.goal(Portable, vectors, water, boxes));
        Self(match goals.next().flatten().filter(|&first| goals.all(|goal| goal == Some(first))) {
            Some(goal) => {
                let special = if water.has(goal) || boxes.has(goal) { Self::SPECIAL } else { 0 };
                Cell::new(goal.column, goal.row | Self::SETTLED | special)
            }
            None => Cell::new(0, Self::SPECIAL),
        })
    }
}

/// The answers for one tower and one class. Troops walk along columns, and so stay in one cache line.
type Field = [[Answer; Cell::ROWS]; Cell::COLUMNS];

pub struct GoalMemo {
    pub vectors: Level,
    /// For each kind of unit, its class: the kinds of one reach and one layer have the same goals.
    classes: Box<[u16]>,
    fields: Box<[[Field; TOWERS]]>,
    centres: [Point; TOWERS],
    boxes: [Option<CellBox>; TOWERS],
}

impl GoalMemo {
    pub fn new(tables: &Tables, is_on: bool, vectors: Level) -> Self {
        let class_of = |row: &UnitRow| (Approach::reach_of(row), row.is(Traits::FLYING));
        let mut distinct: Vec<_> = tables.units().iter().map(class_of).collect();
        distinct.sort_unstable();
        distinct.dedup();
        let number = |row| distinct.partition_point(|&class| class < class_of(row)) as u16;
        Self {
            vectors,
            classes: tables.units().iter().map(number).collect(),
            fields: bytemuck::zeroed_slice_box(if is_on { distinct.len() } else { 0 }),
            centres: tables.arena().sites.map(|site| site.centre),
            boxes: CellBox::of_towers(tables),
        }
    }

    /// The goal of a kind of troop on its way to a standing tower, if one cell is that throughout its square. On the
    /// ground it has the water and the boxes to keep out of.
    #[inline(always)]
    pub fn recall(
        &mut self,
        approach: Approach,
        kind: UnitKind,
        tower: Slot,
        ground: Option<(&CellMap, &CellMap)>,
    ) -> Option<Cell> {
        if self.centres.get(tower.index()) != Some(&approach.destination) {
            return None;
        }
        let (square, fields) = (approach.square(), self.fields.get_mut(usize::from(self.classes[kind.index()]))?);
        let answer = &mut fields[tower.index()][usize::from(square.column)][usize::from(square.row) % Cell::ROWS];
        if answer.0.row == 0 {
            *answer =
                Answer::new(&{ approach }, self.vectors, ground.map(|(water, _)| (water, self.boxes[tower.index()])));
        }
        let Answer(Cell { column, row }) = *answer;
        let goal = Cell::new(column, row % Answer::SETTLED);
        let is_open = !ground.map_or(&CellMap::EMPTY, |(_, boxes)| boxes).has(goal);
        (row & Answer::SETTLED != 0 && (is_open || row & Answer::SPECIAL != 0)).then_some(goal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::space::confine;
    use crate::{Engine, testing};

    #[test]
    fn a_remembered_goal_is_the_one_worked_out_afresh() {
        let (mut memo, mut recalled) = (GoalMemo::new(Engine::new().tables(), true, Level::new()), 0);
        testing::sample_boards(|world, dice| {
            let units = &world.battle.units;
            let Some(troop) = units.sets.troops.youngest() else { return };
            let (row, kind) = (world.row(troop), units.identity[troop].kind);
            let ground = (!row.is(Traits::FLYING)).then_some((world.water, &world.battle.boxes));
            let (water, boxes) = ground.unwrap_or((&CellMap::EMPTY, &CellMap::EMPTY));
            for tower in units.towers() {
                // Ties happen on cell borders and centres.
                let (grain, destination) = ([1, 250][dice.below(2) as usize], units.position(tower));
                let mover = confine(destination + testing::offset(dice, 8000)).ratio(1, grain).ratio(grain, 1);
                let approach = Approach { mover, destination, reach: Approach::reach_of(row) };
                if let Some(goal) = memo.recall(approach, kind, tower, ground) {
                    assert_eq!(Some(goal), approach.goal(Portable, memo.vectors, water, boxes), "{approach:?}");
                    recalled += 1;
                }
            }
        });
        assert!(recalled > 10_000);
    }
}
