//! From a legal tap to the point where a troop or building is put.

use threecrown_cardgen::rows::UnitRow;
use threecrown_cardgen::{ARENA, Cell, Mt, Point, Tile};

use super::Ground;
use crate::state::Slot;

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
        let fits = |centre: Point| {
            self.behind_bank(centre.y) >= half_side.0 && self.is_free(Square::around(centre, half_side))
        };
        ring_search(snapped, fits, |point| (point - tap).length_squared())
    }

    pub fn troop_point(&self, tap: Point) -> Option<Point> {
        let snapped = Tile::of(tap).centre();
        let Some(building) = self.building_over(Square::tile(snapped)) else { return Some(snapped) };
        let [near_bank, far_bank] = self.tables.arena().banks;
        let fits = |centre: Point| !(near_bank..far_bank).contains(&centre.y) && self.is_free(Square::tile(centre));
        let own = self.battle.units.side(building) == self.side;
        own.then(|| self.beside_nearest_face(building, tap)).filter(|&centre| fits(centre)).or_else(|| {
            ring_search(snapped, fits, |centre| {
                let offset = centre - tap;
                // Of equally near tiles, the first met on turning from -y through -x and +y to +x.
                (offset.length_squared(), offset.x > 0, if offset.x > 0 { -offset.y } else { offset.y })
            })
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
            && !arena.no_deploy.meets(low, high)
            && self.building_over(square).is_none()
    }

    fn building_over(&self, square: Square) -> Option<Slot> {
        self.battle.units.sets.buildings.into_iter().find(|&building| self.footprint(building).overlaps(square))
    }

    fn footprint(&self, building: Slot) -> Square {
        let units = &self.battle.units;
        let half_side = self.tables[units.identity[building].kind].footprint_half_side();
        Square::around(units.position(building), half_side).moved_down_to_tiles()
    }
}

/// In the first ring of tiles about `centre` that has a point that fits, the first such point of least rank.
fn ring_search<Rank: Ord>(centre: Point, fits: impl Fn(Point) -> bool, rank: impl Fn(Point) -> Rank) -> Option<Point> {
    let best_in_ring = |r: i32| {
        (0..2 * r)
            .flat_map(|i| [(i - r, -r), (-r, r - i), (r - i, r), (r, i - r)])
            .map(|(across, along)| centre + Point::new(across * TILE, along * TILE))
            .filter(|&point| fits(point))
            .min_by_key(|&point| rank(point))
    };
    fits(centre).then_some(centre).or_else(|| (1..=RINGS).find_map(best_in_ring))
}
