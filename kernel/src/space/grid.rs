//! The spatial grid for crowded boards. It answers a box of any size with four sets.

use bytemuck::Zeroable;
use threecrown_cardgen::{ARENA, Point};

use crate::state::{UnitSet, Units};

/// A band is `1 << SHIFT` thousandths of a tile wide.
const SHIFT: u32 = 9;

#[derive(Clone, Copy, Zeroable)]
pub struct Grid {
    columns: Axis<{ (ARENA.x as usize >> SHIFT) + 1 }>,
    rows: Axis<{ (ARENA.y as usize >> SHIFT) + 1 }>,
}

impl Grid {
    pub fn fill(&mut self, units: &Units) {
        self.columns.fill(units, |position| position.x);
        self.rows.fill(units, |position| position.y);
    }

    #[inline]
    pub fn find(&self, point: Point, reach: i32) -> UnitSet {
        self.columns.find(point.x, reach) & self.rows.find(point.y, reach)
    }
}

#[derive(Clone, Copy, Zeroable)]
struct Axis<const BANDS: usize> {
    /// For each band, the units whose bodies begin in or before it.
    begun: [UnitSet; BANDS],
    /// For each band, the units whose bodies end in or after it.
    unended: [UnitSet; BANDS],
}

impl<const BANDS: usize> Axis<BANDS> {
    #[inline]
    fn band(coordinate: i32) -> usize {
        (coordinate.max(0) as usize >> SHIFT).min(BANDS - 1)
    }

    fn fill(&mut self, units: &Units, coordinate: impl Fn(Point) -> i32) {
        *self = Self::zeroed();
        for slot in units.alive() {
            let (centre, radius) = (coordinate(units.position(slot)), units.radius(slot).0);
            self.begun[Self::band(centre - radius)].insert(slot);
            self.unended[Self::band(centre + radius)].insert(slot);
        }
        accumulate(self.begun.iter_mut());
        accumulate(self.unended.iter_mut().rev());
    }

    #[inline]
    fn find(&self, centre: i32, reach: i32) -> UnitSet {
        self.begun[Self::band(centre + reach)] & self.unended[Self::band(centre - reach)]
    }
}

fn accumulate<'a>(bands: impl Iterator<Item = &'a mut UnitSet>) {
    let mut so_far = UnitSet::EMPTY;
    for band in bands {
        so_far |= *band;
        *band = so_far;
    }
}
