//! Works out a route afresh: the table gives its end, and the search the rest.

use bytemuck::Zeroable;
use fearless_simd::Level;
use threecrown_cardgen::{CellMap, Tables};

use super::memo::Region;
use super::search::{Request, Search};
use super::table::Table;
use crate::state::{Path, UnitSet};

pub struct Planner {
    table: Option<Table>,
    pub search: Search,
}

impl Planner {
    pub fn new(tables: &Tables, uses_table: bool, vectors: Level) -> Self {
        Self { table: Table::new(tables, vectors).filter(|_| uses_table), search: Search::new(tables.arena(), vectors) }
    }

    /// The path, if the table alone can tell it at a glance.
    #[inline]
    pub fn look_up(&self, request: Request, boxes: &CellMap, fallen: UnitSet) -> Option<Path> {
        self.table.as_ref()?.path(self.search.slopes(), request, boxes, fallen)
    }

    /// The path, and a region. Every board that agrees with this one in and next to that region has the same path.
    pub fn work_out(&mut self, request: Request, boxes: &CellMap, fallen: UnitSet) -> (Path, Region) {
        let mut region = Region::zeroed();
        let table = self.table.as_ref().filter(|_| request.is_long());
        let path =
            match table.and_then(|table| table.ending(self.search.slopes(), request, (boxes, fallen), &mut region)) {
                Some(ending) if ending.junction == request.start => ending.steps.finish(),
                ending => self.search.run(request, boxes, ending, Some(&mut region)),
            };
        (path, region)
    }
}

#[cfg(test)]
mod tests {
    use threecrown_cardgen::{Cell, CellBox};

    use super::super::Traveller;
    use super::*;
    use crate::space::confine;
    use crate::testing;

    #[test]
    fn routes_that_the_table_ends_or_settles_are_those_of_a_whole_search() {
        let tables = threecrown_data::tables();
        let (mut planner, towers) = (Planner::new(&tables, true, Level::new()), CellBox::of_towers(&tables));
        let (mut asked, mut settled, mut ended) = (0, 0, 0);
        testing::sample_boards(|world, dice| {
            let units = &world.battle.units;
            let fallen = UnitSet::TOWERS.such_that(|_| dice.below(8) == 0);
            let buildings = (units.sets.buildings - UnitSet::TOWERS).into_iter();
            let buildings =
                buildings.filter_map(|building| CellBox::of(units.position(building), units.radius(building)));
            let standing = (UnitSet::TOWERS - fallen).into_iter().filter_map(|tower| towers[tower.index()]);
            let boxes = &CellBox::map(buildings.chain(standing));

            let start = Cell::all().nth(dice.below((Cell::ROWS * Cell::COLUMNS) as u32) as usize).unwrap();
            let goal = Cell::of(confine(start.centre() + testing::offset(dice, [8000, 20_000][asked / 2 % 2])));
            let request = Request { start, goal, traveller: [Traveller::Walker, Traveller::Crosser][asked % 2] };
            let whole = planner.search.run(request, boxes, None, None);
            assert_eq!(planner.work_out(request, boxes, fallen).0, whole, "{request:?}");
            settled += planner.look_up(request, boxes, fallen).inspect(|&path| assert_eq!(path, whole)).iter().count();

            let (table, region) = (planner.table.as_ref().unwrap(), &mut Region::zeroed());
            let ending = table.ending(planner.search.slopes(), request, (boxes, fallen), region);
            ended += usize::from(ending.is_some_and(|ending| ending.junction != start && ending.junction != goal));
            asked += 1;
        });
        assert!(settled > asked / 5 && ended > asked / 10, "{settled} and {ended} of {asked}");
    }
}
