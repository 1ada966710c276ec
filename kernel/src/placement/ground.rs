//! The ground that is open to a card: the terrain, less what enemy towers guard and what buildings cover.

use threecrown_cardgen::rows::{CardFlags, CardKind, CardRow, Territory, footprint_half_side};
use threecrown_cardgen::{ARENA, Cell, Mt, Point, Tables, Tile};

use crate::{Battle, Refusal, Side, areas};

pub const TILE: i32 = Mt::TILE.0;

/// A rectangle of whole tiles.
#[derive(Clone, Copy)]
pub struct Plot {
    low: Point,
    high: Point,
}

impl Plot {
    /// Its edges are moved down to those of tiles.
    fn around(centre: Point, half: Point) -> Self {
        // An unsigned remainder is quicker, and no plot reaches a thousand tiles below the arena.
        let edge = |at: i32| at - ((at + 1000 * TILE) as u32 % TILE as u32) as i32;
        let floor = |Point { x, y }| Point::new(edge(x), edge(y));
        Self { low: floor(centre - half), high: floor(centre + half) }
    }

    pub fn square(centre: Point, Mt(half_side): Mt) -> Self {
        Self::around(centre, Point::new(half_side, half_side))
    }

    fn holds(self, Point { x, y }: Point) -> bool {
        (self.low.x..self.high.x).contains(&x) && (self.low.y..self.high.y).contains(&y)
    }

    /// Touching is allowed.
    fn overlaps(self, other: Self) -> bool {
        self.low.x < other.high.x && other.low.x < self.high.x && self.low.y < other.high.y && other.low.y < self.high.y
    }

    /// A bit for each of its rows.
    fn rows(self) -> u32 {
        let below = |y: i32| (1_u64 << (y.clamp(0, ARENA.y) / TILE)) - 1;
        (below(self.high.y) - below(self.low.y)) as u32
    }
}

/// The board, as one side may play one card on it.
pub struct Ground<'a> {
    pub battle: &'a Battle,
    pub tables: &'a Tables,
    pub side: Side,
    pub card: &'a CardRow,
}

impl Ground<'_> {
    /// Judges the tap as given, before any snapping.
    pub fn judge_tap(&self, tap: Point) -> Result<(), Refusal> {
        if tap.x <= 0 || tap.x >= ARENA.x || tap.y <= 0 || tap.y >= ARENA.y {
            return Err(Refusal::OutOfArena);
        }
        self.judge_terrain(Cell::of(tap), Cell::of(tap))?;
        if self.guarded().any(|plot| plot.holds(tap)) { Err(Refusal::OutOfTerritory) } else { Ok(()) }
    }

    /// Whether every tile of a plot is open to the card.
    pub fn fits(&self, plot: Plot) -> bool {
        let (Plot { low, high }, margin) = (plot, self.card.margin.0);
        let needed = if self.card.flags.contains(CardFlags::WHOLE_ROWS) {
            Plot { low: Point::new(0, low.y), high: Point::new(ARENA.x, high.y) }
        } else {
            plot
        };
        (low.x >= margin && high.x <= ARENA.x - margin && low.y >= 0 && high.y <= ARENA.y)
            && self.judge_terrain(Cell::of(low), Cell::of(high - Point::new(1, 1))).is_ok()
            && !self.guarded().any(|guarded| guarded.overlaps(needed))
            && (self.card.kind == CardKind::Spell || !self.covered().any(|covered| covered.overlaps(needed)))
    }

    /// A bit for each row of a point's column that is neither guarded nor covered. The terrain does not count.
    pub fn open_rows(&self, point: Point) -> u32 {
        let column = Plot::around(Point::new(Tile::of(point).centre().x, 0), Point::new(TILE / 2, ARENA.y));
        let closed = self.guarded().chain(self.covered()).filter(|plot| plot.overlaps(column));
        closed.fold(u32::MAX, |open, plot| open & !plot.rows())
    }

    fn judge_terrain(&self, low: Cell, high: Cell) -> Result<(), Refusal> {
        let arena = self.tables.arena();
        if self.card.territory != Territory::Anywhere && arena.water.meets(low, high) {
            Err(Refusal::Water)
        } else if self.card.kind != CardKind::Spell && arena.no_deploy.meets(low, high) {
            Err(Refusal::NoDeploy)
        } else {
            Ok(())
        }
    }

    /// What living enemy towers keep the card from.
    fn guarded(&self) -> impl Iterator<Item = Plot> {
        let units = &self.battle.units;
        let towers = (units.towers() & units.sets.side[!self.side]).into_iter();
        towers.filter(|_| self.card.territory == Territory::Unguarded).map(|tower| {
            let site = &self.tables.arena().sites[tower.index()];
            Plot::around(site.centre, site.guard)
        })
    }

    /// The footprints of both sides' buildings, and of their bombs and bottles, which the game counts as buildings.
    fn covered(&self) -> impl Iterator<Item = Plot> {
        let (battle, tables) = (self.battle, self.tables);
        let buildings = battle.units.sets.buildings.into_iter().map(|building| {
            let site = tables.arena().sites.get(building.index());
            let usual = || footprint_half_side(battle.units.radius(building));
            Plot::square(battle.units.position(building), site.map_or_else(usual, |site| site.footprint_half_side))
        });
        let bombs =
            areas::obstacles(battle, tables).map(|(_, at, radius)| Plot::square(at, footprint_half_side(radius)));
        let bottles = battle.areas.iter().filter(|area| battle.now < area.from + tables[area.kind].blocks_tile);
        buildings.chain(bombs).chain(bottles.map(|area| Plot::square(area.centre.point(), Mt(TILE / 2))))
    }
}
