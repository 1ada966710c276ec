//! From a legal tap to the point where a troop or building is put.

use threecrown_cardgen::rows::UnitRow;
use threecrown_cardgen::{ARENA, Cell, Mt, Point, Tile};

use super::Ground;
use crate::state::{Slot, UnitSet};

const TILE: i32 = Mt::TILE.0;
const RINGS: i32 = 30;

/// A footprint or a tile.
#[derive(Clone, Copy)]
struct Square {
    low: Point,
    high: Point,
}

impl Square {
    fn around(centre: Point, Mt(half_side): Mt) -> Self {
        let half = Point::new(half_side, half_side);
        Self { low: centre - half, high: centre + half }
    }

    fn tile(centre: Point) -> Self {
        Self::around(centre, Mt(TILE / 2))
    }

    /// Touching is allowed.
    fn overlaps(self, other: Self) -> bool {
        self.low.x < other.high.x && other.low.x < self.high.x && self.low.y < other.high.y && other.low.y < self.high.y
    }

    fn moved_down_to_tiles(self) -> Self {
        let excess = Point::new(self.low.x.rem_euclid(TILE), self.low.y.rem_euclid(TILE));
        Self { low: self.low - excess, high: self.high - excess }
    }
}

impl Ground<'_> {
    pub fn building_point(&self, tap: Point, building: &UnitRow) -> Option<Point> {
        let half_side = building.footprint_half_side();
        // An even footprint centres on the tile's low corner.
        let to_corner = TILE / 2 - half_side.0 % TILE;
        let snapped = Tile::of(tap).centre() - Point::new(to_corner, to_corner);
        let on_own_half = |centre: Point| self.anywhere || self.behind_bank(centre.y) >= half_side.0;
        let fits = |centre: Point| on_own_half(centre) && self.is_free(Square::around(centre, half_side));
        let backward = |point: Point| if self.anywhere { -point.y * self.side.forward() } else { 0 };
        ring_search(snapped, fits, |point| ((point - tap).length_squared(), backward(point)))
    }

    pub fn troop_point(&self, tap: Point) -> Option<Point> {
        let (units, snapped) = (&self.battle.units, Tile::of(tap).centre());
        let in_the_way = units.sets.buildings - (UnitSet::TOWERS & units.sets.side[!self.side]);
        let building = self.building_over(in_the_way, Square::tile(snapped));
        if building.is_none() && !self.is_blocked(snapped) {
            let is_inside = |tower| units.position(tower).within(snapped, units.radius(tower));
            return (!units.towers().into_iter().any(is_inside)).then_some(snapped);
        }
        let [near_bank, far_bank] = self.tables.arena().banks;
        let off_river = |centre: Point| !(near_bank..far_bank).contains(&centre.y);
        let fits = |centre: Point| off_river(centre) && self.is_free(Square::tile(centre)) && !self.is_blocked(centre);
        let own = building.filter(|&building| units.side(building) == self.side);
        own.map(|building| self.beside_nearest_face(building, tap)).filter(|&centre| fits(centre)).or_else(|| {
            ring_search(snapped, fits, |centre| {
                let offset = centre - tap;
                // Of equally near tiles, the first met on turning from -y through -x and +y to +x.
                (offset.length_squared(), offset.x > 0, if offset.x > 0 { -offset.y } else { offset.y })
            })
        })
    }

    /// Whether one of the side's own areas keeps troops off this tile.
    fn is_blocked(&self, centre: Point) -> bool {
        self.battle.areas.iter().any(|area| {
            let blocks = self.battle.now < area.from + self.tables[area.kind].blocks_tile;
            blocks && area.actor.side() == self.side && area.centre.point() == centre
        })
    }

    fn beside_nearest_face(&self, building: Slot, tap: Point) -> Point {
        let (footprint, offset) = (self.footprint(building), tap - self.battle.units.position(building));
        let Point { x, y } = Tile::of(tap - Point::new(1, 1)).centre();
        match offset.longer_axis().0 {
            depth if depth == -offset.y => Point::new(x, footprint.low.y - TILE / 2),
            depth if depth == -offset.x => Point::new(footprint.low.x - TILE / 2, y),
            depth if depth == offset.y => Point::new(x, footprint.high.y + TILE / 2),
            _ => Point::new(footprint.high.x + TILE / 2, y),
        }
    }

    /// Whether a square is in the arena, on open ground, and clear of every footprint.
    fn is_free(&self, square: Square) -> bool {
        let arena = self.tables.arena();
        let inside = square.low.x >= 0 && square.low.y >= 0 && square.high.x <= ARENA.x && square.high.y <= ARENA.y;
        let (low, high) = (Cell::of(square.low), Cell::of(square.high - Point::new(1, 1)));
        inside
            && !arena.water.meets(low, high)
            && (self.anywhere || !arena.no_deploy.meets(low, high))
            && self.building_over(self.battle.units.sets.buildings, square).is_none()
    }

    fn building_over(&self, buildings: UnitSet, square: Square) -> Option<Slot> {
        buildings.into_iter().find(|&building| self.footprint(building).overlaps(square))
    }

    fn footprint(&self, building: Slot) -> Square {
        let units = &self.battle.units;
        let half_side = self.tables[units.identity[building].kind].footprint_half_side();
        Square::around(units.position(building), half_side).moved_down_to_tiles()
    }
}

/// In the first ring of tiles about `centre` that has a point that fits, the first such point of least rank.
pub fn ring_search<Rank: Ord>(
    centre: Point,
    fits: impl Fn(Point) -> bool,
    rank: impl Fn(Point) -> Rank,
) -> Option<Point> {
    let best_in_ring = |r: i32| {
        (0..2 * r)
            .flat_map(|i| [(i - r, -r), (-r, r - i), (r - i, r), (r, i - r)])
            .map(|(across, along)| centre + Point::new(across * TILE, along * TILE))
            .filter(|&point| fits(point))
            .min_by_key(|&point| rank(point))
    };
    fits(centre).then_some(centre).or_else(|| (1..=RINGS).find_map(best_in_ring))
}
